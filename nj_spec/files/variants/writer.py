"""Writes variants as YAML that nj-spec, and any other reader, reads back the same."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from nj_spec.cards import JOKERS, SYMBOLS, suit_of
from nj_spec.files.variants.layers.slips import (
    BOARD,
    KEEP,
    boxes_left_over,
    is_doubtful_club,
    may_mean_diamonds,
)
from nj_spec.files.yaml.cards import read_card
from nj_spec.files.yaml.keys import INSTEAD, OTHERS, PAYMENTS, known_key, plain_key
from nj_spec.files.yaml.reader import FORMAT
from nj_spec.files.yaml.vocabulary import means_none
from nj_spec.language import Text
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NONE, PLURALS, CardList, EntryTable, TableSizes
from nj_spec.rules.own_payments import OwnPayment, PaymentTable
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Setting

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
        return yaml_mapping(payment_entries(value, base or {}))
    if isinstance(kind, EntryTable):
        base = base or {}
        entries = {entry: NONE for entry in base if entry not in value}
        entries |= {entry: n for entry, n in value.items() if base.get(entry) != n}
        # A card in clubs gets its symbol wherever a C would draw a warning.
        if key == BOARD:
            clubs = [
                card for card in entries if base and card not in base and is_doubtful_club(card)
            ]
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


def payment_entries(
    payments: Mapping[str, OwnPayment], base: Mapping[str, OwnPayment], *, afresh: bool = False
) -> list[tuple[str, str]]:
    """The titles and values that turn `base` into these payments, in their order."""
    removed = [title for title in base if title not in payments]
    merged = [title for title in {**base, **payments} if title in payments]
    entries = [(yaml_text(title), NONE) for title in removed]
    if afresh or merged != list(payments) or any(map(_could_be_key, removed)):
        others = OTHERS
        while others in payments or (others != OTHERS and others in base):
            others += "_"  # which is not read, and keeps it apart from a title
        entries, base = [(others, NONE)], {}
    changed = (title for title in payments if payments[title] != base.get(title))
    return entries + [(yaml_text(title), yaml_payment(payments[title])) for title in changed]


def _could_be_key(title: str) -> bool:
    """Before `none`, under a heading that also names the `scoring` section."""
    entry = title.rpartition(".")[2]
    return bool(plain_key(title) == OTHERS or known_key(title, "scoring") or read_card(entry))


def yaml_payment(payment: OwnPayment) -> str:
    def written(key: str, value: Any) -> object:
        if key == "name" and payment.name:
            return yaml_words(payment.name)
        return f"[{', '.join(_in_few_words(value))}]" if isinstance(value, list) else value

    said = payment.plain().items()
    return yaml_mapping(
        (key, written(key, value)) for key, value in said if key == "name" or value != "player"
    )


def _in_few_words(cards: Sequence[str]) -> list[str]:
    left, plurals = set(cards), []
    for name, named in sorted(PLURALS.items(), key=lambda plural: -len(plural[1])):
        if left.intersection(named) and set(named) <= set(cards):
            plurals.append(name)
            left -= set(named)
    alone = (card for card in cards if card in left)
    return plurals + [_with_symbol(c) if may_mean_diamonds(c, cards) else c for c in alone]


def _with_symbol(card: str) -> str:
    return card[:-1] + SYMBOLS[suit_of(card)]


def keys_to_write(rules: Rules, base: Rules, restated: Collection[Setting] = ()) -> list[str]:
    """`restated` are to be said even where `base` says the same."""
    said = {key for key, entry in restated if not RULES[key].kind.merges or entry in rules[key]}
    changed = {*rules.differences(base), *(said - {PAYMENTS})}
    return [key for key in RULES if key in changed or _jokers_may_shift(key, rules, base)]


def _jokers_may_shift(key: str, rules: Rules, base: Rules) -> bool:
    """The base may have said `joker`, which names other cards once their number changes."""
    return rules.deal_jokers != base.deal_jokers and JOKERS[0] in base.cards_named(key)


def rule_lines(
    rules: Rules, base: Rules, comments: Mapping[str, str], restated: Collection[Setting] = ()
) -> Iterator[str]:
    """Only what differs from `base`, nested by section."""
    section = ""
    for key in keys_to_write(rules, base, restated):
        rule = RULES[key]
        if rule.section != section:
            section = rule.section
            yield from [f"{section}:"] * bool(section)
        indent = "  " * bool(section)
        yield from (f"{indent}# {inert(line)}" for line in comments.get(key, "").splitlines())
        afresh = rule.kind.merges and _jokers_may_shift(key, rules, base)
        if key == PAYMENTS:
            entries = payment_entries(rules.payments, base.payments, afresh=afresh)
            yield from (f"{key}:", *(f"  {title}: {payment}" for title, payment in entries))
            continue
        known = base.whole(key)
        if isinstance(rule.kind, EntryTable):
            known = {
                e: n for e, n in known.items() if (key, e) not in restated or e not in rules[key]
            }
        value = yaml_value(key, rules.whole(key), None if afresh else known)
        if afresh:
            value = f"{{{OTHERS}: {NONE}, {value[1:]}".replace(", }", "}")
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
    confirms: Sequence[str] = (),
    restated: Collection[Setting] = (),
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
    lines += rule_lines(rules, base, comments, restated)
    lines += [f"confirms: [{', '.join(confirms)}]"] * bool(confirms)
    customs = instead_entries(
        instead or {}, base_instead or {}, keys_to_write(rules, base, restated)
    )
    lines += custom_lines(notes, customs)
    return "\n".join(lines) + "\n"
