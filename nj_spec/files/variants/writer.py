"""Writes variants as YAML that nj-spec, and any other reader, reads back the same."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from nj_spec.cards import INDEX, SYMBOLS, suit_of
from nj_spec.files.variants.layers.slips import BOARD, KEEP, boxes_left_over, may_mean_diamonds
from nj_spec.files.yaml.keys import INSTEAD, OTHERS
from nj_spec.files.yaml.reader import FORMAT
from nj_spec.files.yaml.vocabulary import means_none
from nj_spec.language import Text
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NONE, CardList, EntryTable, TableSizes
from nj_spec.rules.own_payments import PaymentTable
from nj_spec.rules.resolved import Rules

_BARE = re.compile(r"[^\W\d_](?:[\w '’./-]*[\w.])?")
_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
# Python does not count the no-break spaces of French as printable.
_ESCAPED = re.compile(r'["\\]|[^\x20-\x7e\xa0\u202f]')


def yaml_text(text: str) -> str:
    if _BARE.fullmatch(text) and text.lower() not in _KEYWORDS:
        return text
    return f'"{_ESCAPED.sub(_escape, text)}"'


def _escape(found: re.Match[str]) -> str:
    char = found[0]
    if char in '"\\':
        return "\\" + char
    return char if char.isprintable() else f"\\U{ord(char):08x}"


def yaml_words(text: Text) -> str:
    return yaml_text(text.fr) if text.fr == text.en else _both(text)


def _both(text: Text) -> str:
    return f"{{fr: {yaml_text(text.fr)}, en: {yaml_text(text.en)}}}"


def yaml_mapping(pairs: Iterable[tuple[object, object]]) -> str:
    return "{" + ", ".join(f"{key}: {value}" for key, value in pairs) + "}"


def yaml_value(key: str, value: Any, base: Any = None) -> str:
    """A rule's value on one line. For a table, only what turns `base` into it."""
    kind = RULES[key].kind
    if isinstance(kind, PaymentTable):
        emptied = {OTHERS: NONE} if base else {}
        return _flow(emptied | kind.plain(value))
    if isinstance(kind, EntryTable):
        base = base or {}
        entries = {entry: NONE for entry in base if entry not in value}
        entries |= {entry: n for entry, n in value.items() if base.get(entry) != n}
        # A card in clubs gets its symbol wherever a C would draw a warning.
        if key == BOARD:
            clubs = [card for card in entries if base and card not in base and suit_of(card) == "C"]
        else:
            clubs = [card for card in entries if kind.by_card and may_mean_diamonds(card, value)]
        names = {card: _with_symbol(card) for card in clubs}
        if key == BOARD and boxes_left_over(base, entries):
            entries[OTHERS] = KEEP
        return yaml_mapping((names.get(entry, entry), n) for entry, n in entries.items())
    if isinstance(value, Mapping):
        return yaml_mapping(value.items())
    if isinstance(kind, TableSizes) and len(value) == value[-1] - value[0] + 1:
        return "-".join(map(str, dict.fromkeys((value[0], value[-1]))))
    if isinstance(kind, CardList):
        value = tuple(_with_symbol(c) if may_mean_diamonds(c, value) else c for c in value)
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    return NONE if value is None else str(value).lower()


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{yaml_text(key)}: {_flow(v)}" for key, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(value)}]"
    return str(value) if isinstance(value, int) or value in INDEX else yaml_text(value)


def _with_symbol(card: str) -> str:
    return card[:-1] + SYMBOLS[suit_of(card)]


def rule_lines(rules: Rules, base: Rules, comments: Mapping[str, str]) -> Iterator[str]:
    """Only what differs from `base`, nested by section."""
    section = ""
    for key in rules.differences(base):
        rule = RULES[key]
        if rule.section != section:
            section = rule.section
            yield from [f"{section}:"] * bool(section)
        indent = "  " * bool(section)
        if key in comments:
            yield f"{indent}# {inert(comments[key])}"
        value = yaml_value(key, rules.whole(key), base.whole(key))
        yield f"{indent}{key.rpartition('.')[2]}: {value}"


def instead_entries(
    instead: Mapping[str, Text], inherited: Mapping[str, Text], rules_set: Collection[str]
) -> dict[str, str]:
    """What a file that sets `rules_set` must write under `instead`, for these to be its customs."""
    kept = {key: text for key, text in inherited.items() if key not in rules_set}
    changed = (key for key in RULES if instead.get(key) != kept.get(key))
    return {key: _custom(instead[key]) if key in instead else NONE for key in changed}


def _custom(text: Text) -> str:
    """By itself, a word such as "rien" would remove the entry."""
    return _both(text) if means_none(text.fr) else yaml_words(text)


def custom_lines(notes: Sequence[Text], instead: Mapping[str, str]) -> Iterator[str]:
    """`instead` is as `instead_entries` gives it."""
    if instead:
        yield f"{INSTEAD}:"
        yield from (f"  {key}: {text}" for key, text in instead.items())
    if notes:
        yield "notes:"
        yield from (f"  - {yaml_words(note)}" for note in notes)


def variant_yaml(
    name: Text,
    parent: str | Sequence[str],
    rules: Rules,
    base: Rules,
    notes: Sequence[Text] = (),
    comments: Mapping[str, str] | None = None,
    instead: Mapping[str, Text] | None = None,
    base_instead: Mapping[str, Text] | None = None,
) -> str:
    """`comments` go above the rules that they are keyed by; the one keyed "" heads the file.

    `instead` is all that the variant is to have, and `base_instead` what its parents have.
    """
    comments = comments or {}
    lines = [f"# {inert(line)}" for line in comments.get("", "").splitlines()]
    lines += [f"format: {FORMAT}", f"name: {yaml_words(name)}"]
    named = [parent] if isinstance(parent, str) else parent
    if parents := [yaml_text(each) for each in named if each]:
        lines.append("extends: " + (f"[{', '.join(parents)}]" if parents[1:] else parents[0]))
    lines += rule_lines(rules, base, comments)
    customs = instead_entries(instead or {}, base_instead or {}, rules.differences(base))
    lines += custom_lines(notes, customs)
    return "\n".join(lines) + "\n"
