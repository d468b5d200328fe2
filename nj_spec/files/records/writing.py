"""Writes game records."""

from nj_spec.files.dialect.reader import FORMAT
from nj_spec.files.records.record import Record
from nj_spec.files.variants.writing import rule_lines, yaml_text, yaml_words
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import DEFAULTS


def record_yaml(record: Record, comment: str = "") -> str:
    """The rules go inline, so that the record outlives changes to other files."""
    names = [yaml_text(name) for name in record.players]
    lines = [f"# {inert(line)}" for line in comment.splitlines()]
    lines += [f"format: {FORMAT}", "variant:", f"  name: {yaml_words(record.variant.name)}"]
    lines += [f"  {line}" for line in rule_lines(record.variant.rules, DEFAULTS, {})]
    lines += [f"players: [{', '.join(names)}]", f"dealer: {names[record.dealer]}"]
    if record.chips:
        lines.append(f"chips: {{{', '.join(f'{names[s]}: {n}' for s, n in record.chips.items())}}}")
    if record.pots:
        lines.append(f"pots: {{{', '.join(f'{card}: {n}' for card, n in record.pots.items())}}}")
    if record.ended:
        lines.append("ended: true")
    lines.append("rounds:" if record.rounds else "rounds: []")
    for round_ in record.rounds:
        if round_.dealer is None:
            lines.append("  - hands:")
        else:
            lines += [f"  - dealer: {names[round_.dealer]}", "    hands:"]
        lines += [f"      {names[seat]}: {' '.join(hand)}" for seat, hand in round_.hands.items()]
        lines.append(f"    moves: {' '.join(map(str, round_.moves))}")
    return "\n".join(lines) + "\n"
