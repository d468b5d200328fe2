"""Which differences are worth discussing, from each one played alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil, floor
from textwrap import shorten

from nj_spec.comparison.alone import LARGE, SLIGHT, Change, Impact, Ranking, stands_alone, why_idle
from nj_spec.comparison.comparison import Comparison
from nj_spec.documents.blocks import (
    Bar,
    Block,
    Chart,
    Charts,
    Items,
    Line,
    Paragraph,
    Row,
    Table,
    line,
    wide_row,
    words,
)
from nj_spec.documents.diff.choices import payment_name
from nj_spec.documents.phrases import changed_entries, rule_phrase
from nj_spec.documents.reports.figures import figure
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.payments import OWN
from nj_spec.rules.phrases import label
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.length import MinutesPerGame

_MOST_NAMED = 8
_LONGEST_NAME = 24
_LONGEST_LABEL = 54
_NOTABLE_LENGTH = 0.1


def ranked(comparison: Comparison, language: Language) -> Iterator[Block]:
    if comparison.ranking and comparison.ranking.changes:
        yield from _Telling(comparison, comparison.ranking, language).blocks()


class _Telling:
    def __init__(self, comparison: Comparison, ranking: Ranking, language: Language) -> None:
        self._variants, self._ranking, self._language = comparison.variants, ranking, language
        self._sides = [variant.rules for variant in comparison.variants]
        self._moot = {each.rule for each in comparison.differences if each.moot}
        # Payments that lean on one another are one point, and otherwise each is its own.
        parts = [each for each in ranking.changes if each.payment]
        apart = all(stands_alone(each, self._sides) for each in parts)
        self._changes = [c for c in ranking.changes if c.rule != OWN or bool(c.payment) == apart]
        self._played = [(c, c.impact) for c in self._changes if c.impact and self._is_ranked(c)]

    def _is_ranked(self, change: Change) -> bool:
        return change.impact is not None and change.impact.verdict != "none"

    def _say(self, key: str, **blanks: object) -> Line:
        return line(self._language, f"diff.each.{key}", **blanks)

    def blocks(self) -> Iterator[Block]:
        first, *rest = self._verdict()
        yield Paragraph(first, "lead")
        if rest:
            yield Items(rest)
        if self._played:
            games = [impact.measurement.games for _, impact in self._played]
            blanks = {"size": self._ranking.players, "fewest": min(games), "games": max(games)}
            key = "played" if len(set(games)) == 1 else "played-between"
            yield Paragraph(self._say(key, name=self._variants[0].name, **blanks))
            columns = ("change", "winner", "chips", "rounds")
            yield Table([self._say(f"column.{key}") for key in columns], [*self._rows()], "figures")
            yield from self._doubts(max(games))
            yield self._chart()
        if others := [*self._unranked()]:
            yield Items(others)
        if self._played:
            yield Paragraph(self._legend(), "small")

    def _standing(self, change: Change) -> str:
        """A verdict, or why there is none."""
        if RULES[change.rule].manners:
            return "manners"
        if change.impact is None:
            return "bound" if not change.is_valid else "elsewhere"
        if change.impact.verdict != "none":
            return change.impact.verdict
        if not why_idle(self._sides[0], change.rules):
            return "elsewhere"
        return "idle" if change.rule in self._moot else "waiting"

    def _verdict(self) -> Iterator[Line]:
        """A point on which several variants differ counts once, by its weightiest way."""
        points: dict[object, Change] = {}
        for change in self._changes:
            points.setdefault((change.rule, change.payment), change)
        groups: dict[str, list[str]] = {}
        for change in points.values():
            standing = self._standing(change)
            group = "untried" if standing in ("bound", "waiting") else standing
            groups.setdefault(group, []).append(self._quoted(change))
        if self._played and not {"large", "unsure"} & groups.keys():
            yield self._say("verdict.calm")
        elif not self._played and "untried" not in groups:
            yield self._say("verdict.nothing", size=self._ranking.players)
        for group in ("large", "middling", "unsure", "slight", "untried"):
            if names := groups.get(group):
                brief = group != "large" and len(names) > _MOST_NAMED
                listed = self._say("stop") if brief else self._say("these", names=names)
                yield self._say(f"verdict.{group}", n=len(names)) + listed

    def _legend(self) -> Line:
        percent, size = self._language.percent, self._ranking.players
        shares = {"large": percent(LARGE), "slight": percent(SLIGHT), "luck": percent(1 - 1 / size)}
        return self._say("legend", **shares)

    def _name(self, change: Change) -> str:
        if change.payment:
            return payment_name(self._language, change.payment, self._variants)
        return label(self._language, change.rule)

    def _quoted(self, change: Change) -> str:
        name = self._name(change)
        is_title = change.payment and not change.payment.is_order
        return name if is_title else self._language.say("words.quoted", text=name)

    def _way(self, change: Change) -> str:
        language, key, first = self._language, change.rule, self._sides[0]
        name = language.words(self._variants[change.variant].name)
        name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1].rstrip() + "…"
        if change.payment:
            ours, theirs = change.payment.among((0, change.variant)).titles
            how = "altered" if ours and theirs else "added" if theirs else "removed"
            way = language.say(f"diff.each.payment.{how}", name=name)
            if ours and theirs:
                return way
        else:
            entries = changed_entries(key, change.rules, first)
            way = rule_phrase(language, change.rules, key, entries)
        several = len(self._variants) > 2
        return language.say("diff.each.whose", way=way, name=name) if several else way

    def _rows(self) -> Iterator[Row]:
        for verdict, some in groupby(self._played, lambda each: each[1].verdict):
            yield wide_row(self._say(f"heading.{verdict}"), "heading")
            for change, impact in some:
                name = self._language.say("words.labelled", label=self._name(change), text="")
                about = [words(name, "strong") + words(self._way(change))]
                cells = [
                    self._cell(impact.changed_winner, share=True),
                    self._cell(impact.chips_moved, share=False),
                    self._cell(impact.changed_rounds, share=True),
                ]
                yield Row([[*about, *self._length(impact)], *cells], key=change.rule)

    def _cell(self, estimate: Estimate, *, share: bool) -> list[Line]:
        # A table has no use for less than a tenth of a point, or a hundredth of a chip.
        parts = 1000 if share else 100
        coarse = replace(
            estimate,
            value=round(estimate.value * parts) / parts,
            low=floor(estimate.low * parts) / parts,
            high=ceil(estimate.high * parts) / parts,
        )
        value, interval = figure(self._language, coarse, share=share)
        return [words(value, "strong"), words(f"({interval})", "quiet")]

    def _length(self, impact: Impact) -> list[Line]:
        """Only when it is sure, and enough to be felt."""
        length = impact.measurement.effects[MinutesPerGame.key]
        gap = length.difference.value
        if not length.detectable or abs(gap) < max(1, _NOTABLE_LENGTH * length.one.value):
            return []
        blanks = {"before": round(length.one.value), "after": round(length.other.value)}
        return [words(self._language.say("diff.each.length", **blanks), "quiet")]

    def _doubts(self, games: int) -> Iterator[Block]:
        impacts = [impact for _, impact in self._played]
        if any(each.verdict == "unsure" and not each.chips_moved.open_ended for each in impacts):
            yield Paragraph(self._say("more-games", games=max(4 * games, 500)), "warning")
        if any(each.chips_moved.open_ended for each in impacts):
            yield Paragraph(line(self._language, "report.doubt.runaway"), "warning")
        if cut := [self._quoted(c) for c, each in self._played if any(each.measurement.unfinished)]:
            yield Paragraph(self._say("unfinished", names=list(dict.fromkeys(cut))), "warning")

    def _chart(self) -> Charts:
        bars = [
            Bar(
                shorten(inert(self._name(change)), _LONGEST_LABEL, placeholder="…"),
                n.value,
                n.low,
                n.high,
                note,
            )
            for change, impact in self._played
            for n in [impact.changed_winner]
            for note, _ in [figure(self._language, n, share=True)]
        ]
        return Charts([Chart("differences", self._language.say("diff.each.chart"), bars)])

    def _unranked(self) -> Iterator[Line]:
        """Why each of the others has no figure."""
        rest = [each for each in self._changes if not self._is_ranked(each)]
        for standing in ("bound", "waiting", "idle"):
            told = (self._excuse(c, standing) for c in rest if self._standing(c) == standing)
            yield from dict.fromkeys(told)
        for standing in ("elsewhere", "manners"):
            if names := self._names([c for c in rest if self._standing(c) == standing]):
                yield self._say(standing, names=names, n=len(names), size=self._ranking.players)

    def _names(self, changes: Sequence[Change]) -> list[str]:
        return list(dict.fromkeys(map(self._quoted, changes)))

    def _excuse(self, change: Change, standing: str) -> Line:
        language, name = self._language, self._quoted(change)
        if standing != "bound":
            reason = Phrase(f"words.moot.{why_idle(self._sides[0], change.rules)}")
            return self._say(standing, name=name, reason=reason, first=self._variants[0].name)
        theirs = self._sides[change.variant].differences(self._sides[0])
        needs = [label(language, key) for key in change.needs if key in theirs]
        quoted = [language.say("words.quoted", text=each) for each in needs]
        return self._say("bound" if needs else "invalid", name=name, needs=quoted)
