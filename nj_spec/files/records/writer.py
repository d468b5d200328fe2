"""Writes game records."""

from collections.abc import Iterator, Sequence

from nj_spec.files.records.record import FATES, Outcome, Record, RecordedRound, Step
from nj_spec.files.variants.writer import (
    custom_lines,
    instead_entries,
    rule_lines,
    yaml_mapping,
    yaml_text,
    yaml_words,
)
from nj_spec.files.yaml.reader import FORMAT
from nj_spec.language.safety import inert
from nj_spec.rules.resolved import DEFAULTS
from nj_spec.rules.variant import Variant


def inline_lines(variant: Variant) -> list[str]:
    """The variant's name, rules and customs, owing nothing to any other file."""
    customs = custom_lines(variant.notes, instead_entries(variant.instead, {}, ()))
    return [f"name: {yaml_words(variant.name)}", *rule_lines(variant.rules, DEFAULTS, {}), *customs]


def record_yaml(record: Record, comment: str = "") -> str:
    """The rules go inline, so that the record outlives changes to other files."""
    names = [yaml_text(name) for name in record.players]
    lines = [f"# {inert(line)}" for line in comment.splitlines()]
    lines += [f"format: {FORMAT}", "variant:"]
    lines += [f"  {line}" for line in inline_lines(record.scored_under or record.variant)]
    lines.append(f"players: [{', '.join(names[seat] for seat in record.starters)}]")
    lines.append(f"dealer: {names[record.dealer]}")
    if record.chips:
        lines.append(f"chips: {yaml_mapping((names[s], n) for s, n in record.chips.items())}")
    if record.pots:
        lines.append(f"pots: {yaml_mapping(record.pots.items())}")
    if record.ended:
        lines.append("ended: true")
    lines.append("rounds:" if record.rounds or record.steps else "rounds: []")
    seated = set(record.starters)
    for played in range(len(record.rounds) + 1):
        entries = [list(_step(step, names, seated)) for step in record.steps.get(played, ())]
        entries += [list(_round(each, names)) for each in record.rounds[played : played + 1]]
        for first, *others in entries:
            lines += [f"  - {first}", *(f"    {line}" for line in others)]
    return "\n".join(lines) + "\n"


def _round(round_: RecordedRound, names: Sequence[str]) -> Iterator[str]:
    if round_.dealer is not None:
        yield f"dealer: {names[round_.dealer]}"
    if round_.outcome:
        yield from _outcome(round_.outcome, names)
        return
    yield "hands:"
    yield from (f"  {names[seat]}: {' '.join(hand)}" for seat, hand in round_.hands.items())
    yield f"moves: {' '.join(map(str, round_.moves))}"


def _outcome(outcome: Outcome, names: Sequence[str]) -> Iterator[str]:
    yield f"winner: {names[outcome.winner]}"
    if outcome.grand_opera:
        yield "grand_opera: true"
    for fate in FATES:
        if seats := getattr(outcome, fate):
            yield f"{fate}: {yaml_mapping((card, names[seat]) for card, seat in seats.items())}"
    if outcome.runs:
        yield f"runs: {yaml_mapping((names[seat], n) for seat, n in outcome.runs.items())}"
    if outcome.payments:
        yield "payments:"
        yield from (f"  - {yaml_text(key)}: {names[seat]}" for key, seat in outcome.payments)
    yield "left:"
    for seat, hand in outcome.left.items():
        yield f"  {names[seat]}: {hand if isinstance(hand, int) else ' '.join(hand)}"


def _step(step: Step, names: Sequence[str], seated: set[int]) -> Iterator[str]:
    """Adds a newcomer to `seated`."""
    yield f"{step.kind}: {names[step.seat]}"
    if step.kind == "join" and step.seat not in seated:
        yield f"after: {names[max(seat for seat in seated if seat < step.seat)]}"
        seated.add(step.seat)
    if step.chips is not None:
        yield f"chips: {step.chips}"
    if step.to:
        yield f"to: [{', '.join(names[seat] for seat in step.to)}]"
    if step.box:
        yield f"box: {step.box}"
