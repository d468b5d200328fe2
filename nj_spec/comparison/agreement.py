"""The points that variants must settle, and what a choice on each of them comes to."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, permutations
from operator import index
from typing import Any

from nj_spec.comparison.comparison import compare
from nj_spec.comparison.nearest import is_set
from nj_spec.comparison.payments import PaymentDifference
from nj_spec.files.yaml.keys import INSTEAD, known_key, plain_key
from nj_spec.language import LANGUAGES, Phrase, Text, speak
from nj_spec.problems import bad_option, brief, refusal
from nj_spec.rules import checks
from nj_spec.rules.declarations import RULES
from nj_spec.rules.own_payments import OwnPayment
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant

NOTES = "notes"
Choices = Mapping[str, int]
"""By a point's key, the position of the variant that has its way."""


@dataclass(frozen=True)
class Point:
    key: str
    """A rule; or `payments.N`, `instead.RULE` or `note.N`."""
    whole: str
    """What `--take` calls it, along with any others of its kind."""
    values: tuple[Any, ...]
    """One for each variant."""
    entries: tuple[Any, ...] = ()
    payment: PaymentDifference | None = None

    @property
    def is_rule(self) -> bool:
        return self.key == self.whole

    @property
    def rule(self) -> str | None:
        """The one that it bears on."""
        if self.whole == INSTEAD:
            return self.key.removeprefix(f"{INSTEAD}.")
        return None if self.whole == NOTES else self.whole


@dataclass(frozen=True)
class Clash:
    conflict: checks.Conflict
    points: tuple[Point, ...]


class Agreement:
    def __init__(self, variants: Sequence[Variant]) -> None:
        self.comparison = compare(_told_apart(variants))
        self.variants = self.comparison.variants
        self.points = tuple(self._points())

    def _points(self) -> Iterator[Point]:
        for found in self.comparison.differences:
            for number, each in enumerate(found.payments):
                yield Point(f"{OWN}.{number}", OWN, each.titles, payment=each)
            if not found.payments:
                yield Point(found.rule, found.rule, found.values, found.entries)
        for key, customs in self.comparison.instead.items():
            yield Point(f"{INSTEAD}.{key}", INSTEAD, customs)
        for number, notes in enumerate(self.comparison.customs):
            yield Point(f"note.{number}", NOTES, notes)

    def taken(self, take: Sequence[tuple[str, int]], rest: int | None) -> dict[str, int]:
        """The choices that `--take` and `--rest` make. They count the variants from 1."""
        wholes: dict[str, int] = {}
        for word, number in take:
            whole, at = self._whole(word), self._position("take", number)
            if wholes.setdefault(whole, at) != at:
                raise refusal("taken-twice", key=whole)
        others = None if rest is None else self._position("rest", rest)
        chosen = {point.key: wholes.get(point.whole, others) for point in self.points}
        # Titles and the order of notes are no difference, but they too are somebody's.
        chosen |= {whole: wholes.get(whole, others) for whole in (OWN, NOTES)}
        return {key: at for key, at in chosen.items() if at is not None}

    def _whole(self, word: str) -> str:
        keys = (str(word), plain_key(str(word)), known_key(str(word)))
        if whole := next((key for key in keys if key in (*RULES, NOTES, INSTEAD)), None):
            return whole
        wholes = list(dict.fromkeys(point.whole for point in self.points))
        listed = {"options": [f"`{each}`" for each in wholes]}
        expected = Phrase(f"problems.expected.{'choice' if wholes else 'no-difference'}", listed)
        raise bad_option("take", brief(str(word)), expected)

    def _position(self, option: str, number: int) -> int:
        with suppress(TypeError):
            if 1 <= index(number) <= len(self.variants):
                return index(number) - 1
        expected = Phrase("problems.expected.between", {"low": 1, "high": len(self.variants)})
        raise bad_option(option, number, expected)

    def open_points(self, choices: Choices) -> list[Point]:
        return [point for point in self.points if point.key not in choices]

    def rules(self, choices: Choices) -> Rules:
        values = {p.key: p.values[choices[p.key]] for p in self.points if p.is_rule}
        return self.variants[0].rules.changed(values | {OWN: self._payments(choices)})

    def _payments(self, choices: Choices) -> dict[str, OwnPayment]:
        sides = [variant.rules.payments for variant in self.variants]
        picks = [(p.payment, choices[p.key]) for p in self.points if p.payment]
        # They come in the order of whoever's order was chosen, or else of the first to have a say.
        lenders = [at for each, at in picks if each.is_order] + [at for _, at in picks]
        home = lenders[0] if lenders else choices.get(OWN, 0)
        made = [(home, title) for title in sides[home]]
        for each, at in ((each, at) for each, at in picks if at != home and not each.is_order):
            theirs = [(at, title) for title in each.titles[at]]
            if each.titles[home]:
                place = made.index((home, each.titles[home][0]))
                made[place : place + 1] = theirs
            elif theirs:
                titles = list(sides[at])
                later = [_untitled(sides[at][t]) for t in titles[titles.index(theirs[0][1]) + 1 :]]
                places = (n for n, (s, t) in enumerate(made) if _untitled(sides[s][t]) in later)
                made.insert(next(places, len(made)), theirs[0])
        payments: dict[str, OwnPayment] = {}
        for at, title in made:
            free = (f"{title} ({n})" if n > 1 else title for n in count(1))
            payments[next(each for each in free if each not in payments)] = sides[at][title]
        return payments

    def instead(self, choices: Choices) -> dict[str, Text]:
        chosen = {p.rule or "": p.values[choices[p.key]] for p in self.points if p.whole == INSTEAD}
        customs = {**self.variants[0].instead, **chosen}
        return {key: text for key in RULES if (text := customs.get(key))}

    def notes(self, choices: Choices) -> list[Text]:
        points = [point for point in self.points if point.whole == NOTES]
        refused = {note for p in points if not p.values[choices[p.key]] for note in p.values}
        sides = (self.variants[choices.get(NOTES, 0)], *self.variants)
        notes = dict.fromkeys(note for variant in sides for note in variant.notes)
        return [note for note in notes if note not in refused]

    def decided(self) -> list[str]:
        """The rules that were chosen, or that every variant sets alike."""
        chosen = {point.key for point in self.points}
        return [k for k in RULES if k in chosen or all(is_set(v, k) for v in self.variants)]

    def clashes(self, choices: Choices) -> list[Clash]:
        """Those that hold whichever variant has its way on the points still open."""
        wholes = self._completions(choices)
        first, *others = (list(checks.errors(self.rules(whole))) for whole in wholes)
        sure = (c for c in first if all(c.code in [o.code for o in each] for each in others))
        made = [point for point in self.points if point.key in choices]
        return [
            Clash(conflict, tuple(p for p in made if self._has_a_part(p, conflict, wholes[0])))
            for conflict in sure
        ]

    def _has_a_part(self, point: Point, conflict: checks.Conflict, choices: Choices) -> bool:
        if point.is_rule and _is_named(point, choices, conflict):
            return True
        if point.payment and conflict.code == "too-many-payments":
            return bool(point.values[choices[point.key]]) and not point.payment.is_order
        others = (self.rules({**choices, point.key: at}) for at in range(len(self.variants)))
        same = (conflict.code, conflict.settings)
        return any(all((c.code, c.settings) != same for c in checks.errors(r)) for r in others)

    def idle(self, choices: Choices) -> dict[Point, str]:
        """The choices that the others leave without effect, each with the reason."""
        outcomes = [self.rules(whole) for whole in self._completions(choices)]
        found = {}
        for point in (p for p in self.points if p.key in choices):
            at = choices[point.key]
            reasons = [self._why_idle(point, at, rules) for rules in outcomes]
            if all(reasons):
                found[point] = reasons[0]
        return found

    def _why_idle(self, point: Point, at: int, rules: Rules) -> str:
        """Why no other way would play differently, though one would in its own variant."""
        if not point.is_rule:
            return ""
        rule, home = RULES[point.key], self.variants[at].rules
        others = dict.fromkeys(value for value in point.values if value != point.values[at])
        reasons = [rule.why_moot(rules, value) or "" for value in others]
        if not all(reasons) or all(rule.why_moot(home, value) for value in others):
            return ""
        return reasons[0]

    def warnings(self, choices: Choices) -> list[Clash]:
        """What `validate` will warn of, whatever is chosen next, and did not in any variant."""
        outcomes = [self.rules(whole) for whole in self._completions(choices)]
        first, *others = ([] if any(checks.errors(r)) else [*checks.warnings(r)] for r in outcomes)
        known = [each for variant in self.variants for each in checks.warnings(variant.rules)]
        new = (c for c in first if c not in known and all(c in each for each in others))
        made = [point for point in self.points if point.key in choices and point.whole in RULES]
        found = (Clash(c, tuple(p for p in made if _is_named(p, choices, c))) for c in new)
        return [each for each in found if each.points]

    def _completions(self, choices: Choices) -> list[Choices]:
        open_ = [point.key for point in self.open_points(choices)]
        sides = range(len(self.variants) if open_ else 1)
        return [{**choices, **dict.fromkeys(open_, at)} for at in sides]

    @cached_property
    def links(self) -> dict[Point, dict[Point, bool]]:
        """For each point, the earlier ones that it goes with, and whether the two can clash."""
        links: dict[Point, dict[Point, bool]] = {point: {} for point in self.points}
        rules = [point for point in self.points if point.is_rule]
        for home, lender in permutations(range(len(self.variants)), 2):
            for point in (p for p in rules if p.values[home] != p.values[lender]):
                mixed = self.variants[home].rules.changed({point.key: point.values[lender]})
                named = {key for each in checks.errors(mixed) for key, _ in each.settings}
                for other in (p for p in rules if p.values[home] != p.values[lender]):
                    clash = other.key in named
                    if other != point and (clash or self._why_idle(other, home, mixed)):
                        first, last = sorted((point, other), key=self.points.index)
                        links[last][first] = clash or links[last].get(first, False)
        return links

    def in_order(self) -> list[Point]:
        """Each just after one that it can clash with, or that it goes with in the same phase."""
        ordered: list[Point] = []
        for point in self.points:
            near = [
                ordered.index(other)
                for other, clash in self.links[point].items()
                if clash or RULES[other.key].phase == RULES[point.key].phase
            ]
            place = max(near, default=len(ordered) - 1) + 1
            while place < len(ordered) and self.links[ordered[place]].keys() & self.links[point]:
                place += 1
            ordered.insert(place, point)
        return ordered


def _is_named(point: Point, choices: Choices, conflict: checks.Conflict) -> bool:
    if point.payment:
        return any((OWN, title) in conflict.settings for title in point.values[choices[point.key]])
    return point.key in (key for key, _ in conflict.settings)


def _untitled(payment: OwnPayment) -> OwnPayment:
    return replace(payment, name=None)


def _told_apart(variants: Sequence[Variant]) -> list[Variant]:
    """Those that share a name are numbered."""

    def numbered(name: Text, n: int) -> Text:
        return Text(*(speak(c).say("questions.agree.nth", name=name, n=n) for c in LANGUAGES))

    names = [variant.name for variant in variants]
    return [
        replace(variant, name=numbered(variant.name, n))
        if names.count(variant.name) > 1
        else variant
        for n, variant in enumerate(variants, 1)
    ]
