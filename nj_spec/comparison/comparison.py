"""A comparison of variants: what differs, a witness for each rule, and by how much."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nj_spec.comparison.alone import Change, Ranking, rank
from nj_spec.comparison.differences import Difference, differences, opposed
from nj_spec.comparison.measurement import Measurement, measure
from nj_spec.comparison.witnesses import Witness, find_witness, find_witnesses
from nj_spec.language import Text
from nj_spec.problems import brief
from nj_spec.rows import Cell, Row, Tabular, of_variant, told_apart
from nj_spec.rules.declarations import RULES
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Conditions
from nj_spec.simulation.workers import Progress


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """What `diff` returns."""

    variants: tuple[Variant, ...]
    differences: tuple[Difference, ...]
    witnesses: Mapping[str, Witness] = field(default_factory=dict)
    """By rule, when asked for."""
    measurements: tuple[Measurement, ...] = ()
    """The first variant against each of the others, when asked for."""
    ranking: Ranking | None = None
    """Each difference played alone on the first variant, when asked for."""

    def __repr__(self) -> str:
        names = brief(", ".join(repr(variant.name.en) for variant in self.variants))
        state = f"{len(self.differences)} differences" + ", measured" * bool(self.measurements)
        return f"<Comparison of {names}: {state}>"

    def rows(self, lang: str = "en") -> list[Row]:
        """The figures of the measurements. The first variant's are given once."""
        first, *others = self._names(lang)
        rows: dict[tuple[Any, ...], Row] = {}
        for other, measurement in zip(others, self.measurements, strict=False):
            for row in measurement.rows(first, other):
                rows.setdefault((row["variant"], row["players"], row["metric"]), row)
        alone = (
            of_variant(
                f"{first} + {_subject(change)} ({others[change.variant - 1]})", impact.rows()
            )
            for change in (self.ranking.changes if self.ranking else ())
            if (impact := change.impact)
        )
        return [*rows.values(), *(row for some in alone for row in some)]

    def _names(self, lang: str) -> list[str]:
        return told_apart([variant.name.get(lang) for variant in self.variants])

    def _cells(self) -> Iterator[Cell]:
        if self.measurements or self.ranking:
            return super()._cells()
        return (
            (found.rule, name, variant.rules.plain(found.rule))
            for found in self.differences
            for name, variant in zip(self._names("en"), self.variants, strict=True)
        )

    @property
    def customs(self) -> tuple[tuple[Text | None, ...], ...]:
        """Each note that not all the variants have: for each of them, that note or None."""
        return tuple(
            tuple(note if at in keepers else None for at in range(len(self.variants)))
            for note, keepers in self.keepers().items()
        )

    def keepers(self) -> dict[Text, list[int]]:
        """The same notes, each with the positions of the variants that have it."""
        found: dict[Text, list[int]] = {}
        for at, variant in enumerate(self.variants):
            for note in dict.fromkeys(variant.notes):
                found.setdefault(note, []).append(at)
        return {note: some for note, some in found.items() if len(some) < len(self.variants)}

    @property
    def instead(self) -> dict[str, tuple[Text | None, ...]]:
        """By rule, where they differ: the custom that each variant has in its place, or None."""
        customs = {key: tuple(each.instead.get(key) for each in self.variants) for key in RULES}
        return {key: texts for key, texts in customs.items() if len(set(texts)) > 1}

    @property
    def examples(self) -> dict[str, Witness]:
        """The witnesses found, by a name fit for a file: `payments`, `payments-2`, and so on."""
        return {
            f"{key}-{number}" if number > 1 else key: each
            for key, witness in self.witnesses.items()
            for number, each in enumerate((w for w in witness.each if w.record), 1)
        }

    @property
    def custom_count(self) -> int:
        return len(self.keepers()) + len(self.instead)

    def as_json(self) -> dict[str, Any]:
        found = [difference.as_json() for difference in self.differences]
        for entry in found:
            if witness := self.witnesses.get(entry["rule"]):
                entry |= self._witness_json(witness)
                for payment, part in zip(entry.get("payments", ()), witness.parts, strict=True):
                    payment |= self._witness_json(part)
        fingerprints = [variant.fingerprint for variant in self.variants]
        result: dict[str, Any] = {"fingerprints": fingerprints, "differences": found}
        customs = [{**vars(note), "in": some} for note, some in self.keepers().items()]
        customs += (
            {**vars(text), "in": [at for at, t in enumerate(texts) if t == text], "instead": key}
            for key, texts in self.instead.items()
            for text in dict.fromkeys(filter(None, texts))
        )
        if customs:
            result["customs"] = customs
        if self.ranking:
            result["each"] = self.ranking.as_json()
            for entry, difference in zip(found, self.differences, strict=True):
                entry["alone"] = self.ranking.alone_json(difference.rule)
                for payment, each in zip(
                    entry.get("payments", ()), difference.payments, strict=True
                ):
                    payment["alone"] = self.ranking.alone_json(difference.rule, each)
        if self.measurements:
            result["measurements"] = [measurement.as_json() for measurement in self.measurements]
        return result

    def _witness_json(self, witness: Witness) -> dict[str, Any]:
        return {
            "witness_status": witness.status,
            "witness_sides": [position(self, side) for side in witness.sides],
            "witness_isolated": witness.isolated,
        }


def _subject(change: Change) -> str:
    titles = (title for some in change.payment.titles for title in some) if change.payment else ()
    return ".".join([change.rule, *dict.fromkeys(titles)])


def position(comparison: Comparison, side: Variant) -> int:
    return next(at for at, variant in enumerate(comparison.variants) if variant is side)


def compare(variants: Sequence[Variant]) -> Comparison:
    return Comparison(tuple(variants), differences(variants))


def with_measurements(
    comparison: Comparison,
    conditions: Conditions,
    size: int | None,
    games: int | None,
    jobs: int,
    progress: Progress | None,
) -> Comparison:
    first, *others = (variant.rules for variant in comparison.variants)
    measurements = tuple(
        measure(first, other, conditions, size=size, games=games, jobs=jobs, progress=progress)
        for other in others
    )
    return replace(comparison, measurements=measurements)


def with_ranking(
    comparison: Comparison,
    conditions: Conditions,
    size: int | None,
    games: int | None,
    jobs: int,
    progress: Progress | None,
) -> Comparison:
    sides, found = [variant.rules for variant in comparison.variants], comparison.differences
    ranking = rank(sides, found, conditions, size=size, games=games, jobs=jobs, progress=progress)
    return replace(comparison, ranking=ranking)


def with_witnesses(
    comparison: Comparison, seed: int = 1, progress: Progress | None = None
) -> Comparison:
    """Each rule is tried between the first two variants for which it can matter."""
    witnesses, variants = {}, comparison.variants
    for done, difference in enumerate(comparison.differences):
        if progress:
            progress(done, len(comparison.differences))
        key = difference.rule
        if difference.payments:
            witnesses[key] = find_witnesses(difference.payments, variants, seed)
            continue
        pairs, rule = opposed(key, variants), RULES[key]
        pair = next((p for p in pairs if not rule.moot_between(p[0].rules, p[1].rules)), pairs[0])
        witnesses[key] = find_witness(key, *pair, seed)
    return replace(comparison, witnesses=witnesses)
