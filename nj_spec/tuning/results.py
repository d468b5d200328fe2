"""What a search comes back with: candidates, and what each changes besides what was wished."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import Any

from nj_spec.language import speak
from nj_spec.problems import brief
from nj_spec.rows import Row, Tabular, of_variant
from nj_spec.rules.payments import OWN
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Conditions
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.simulation import Simulation, TableReport, payments_json, reported_metrics
from nj_spec.tuning.scale import scaled
from nj_spec.tuning.wishes import Verdict, Wish, worst

_LARGE = {"share": 0.4, "edge": 0.1}
_USUALLY_LARGE = 0.22
"""On the search's scale: a quarter more, or half as much again on a share's odds."""


@dataclass(frozen=True)
class SideEffect:
    """A figure that surely moved at one table: its two intervals do not meet."""

    metric: str
    players: int
    before: Estimate
    after: Estimate
    size: float = field(repr=False)
    """From 1 up, it is large."""
    declared: Metric = field(compare=False, repr=False)

    def as_json(self) -> dict[str, Any]:
        figures = {"before": self.before.as_json(), "after": self.after.as_json()}
        return {"metric": self.metric, "players": self.players, **figures}


def sure_effects(before: Simulation, after: Simulation, wishes: Sequence[Wish]) -> list[SideEffect]:
    """The largest first."""
    return sorted(_sure_effects(before, after, wishes), key=lambda effect: -effect.size)


def _sure_effects(
    before: Simulation, after: Simulation, wishes: Sequence[Wish]
) -> Iterator[SideEffect]:
    wished = {wish.metric.topic for wish in wishes}
    for old, new in zip(before.tables, after.tables, strict=False):
        for name, metric in reported_metrics(after.experiment(new.players)).items():
            one, other = old.metrics.get(name), new.metrics.get(name)
            if metric.watched and metric.topic not in wished and one and other:
                lower, higher = sorted((one, other), key=lambda each: each.value)
                if lower.high < higher.low and not lower.open_ended:
                    distance = scaled(metric, higher.value) - scaled(metric, lower.value)
                    size = distance / _LARGE.get(metric.unit, _USUALLY_LARGE)
                    yield SideEffect(name, new.players, one, other, size, metric)


def disturbance(effects: Sequence[SideEffect]) -> float:
    """Figures that tell the same thing at one table count once."""
    sizes = {(each.declared.topic, each.players): each.size for each in reversed(effects)}
    return fsum(sizes.values())


@dataclass(frozen=True, repr=False)
class Candidate(Tabular):
    """The start with a few changes, as measured on deals that the search never saw."""

    variant: Variant
    changes: Mapping[str, Any]
    tables: tuple[TableReport, ...]
    verdicts: Mapping[str, Mapping[int, Verdict]]
    """By wished metric, then by table size."""
    amounts: Mapping[str, int] = field(default_factory=dict)
    """By payment, those that changed. In `changes` they are all one, under `payments`."""

    side_effects: tuple[SideEffect, ...] = ()
    """Those that are large and sure, the largest first."""
    disturbance: float = 0.0
    """How far all that was not wished for has surely moved. It only ranks candidates."""

    def __repr__(self) -> str:
        effects = f"{len(self.side_effects)} side effects"
        return f"<Candidate: {self.verdict}, changes {list(self.settings)}, {effects}>"

    def rows(self) -> list[Row]:
        return [row for table in self.tables for row in table.rows()]

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update({"amounts": {}, **state})  # an older pickle lacks it

    @property
    def settings(self) -> dict[str, Any]:
        """`changes`, with each amount as one of them."""
        return {key: value for key, value in self.changes.items() if key != OWN} | {**self.amounts}

    @property
    def verdict(self) -> Verdict:
        return worst(each for by_size in self.verdicts.values() for each in by_size.values())

    @property
    def meets(self) -> bool:
        """Every wished interval lies within its range, at every table."""
        return self.verdict == "met"

    def as_json(self) -> dict[str, Any]:
        return {
            "changes": {key: self.variant.rules.plain(key) for key in self.changes},
            "meets": self.meets,
            "verdict": self.verdict,
            "verdicts": {
                name: {str(size): verdict for size, verdict in by_size.items()}
                for name, by_size in self.verdicts.items()
            },
            "fingerprint": self.variant.fingerprint,
            "tables": [table.as_json() for table in self.tables],
            "side_effects": [effect.as_json() for effect in self.side_effects],
            "disturbance": self.disturbance,
        } | ({"amounts": dict(self.amounts)} if self.amounts else {})


@dataclass(frozen=True, repr=False)
class Tuning(Tabular):
    """What `tune` returns. There is always a candidate, and the first is the best."""

    variant: Variant
    conditions: Conditions
    wishes: tuple[Wish, ...]
    candidates: tuple[Candidate, ...]
    budget: int
    rounds: int
    """Played by the search, which never passes `budget`."""
    games: int
    tried: int
    ran_out: bool
    left_out: tuple[tuple[str, Any], ...]
    """The values that were asked for by name, and could only make an invalid or idle rule."""
    before: tuple[TableReport, ...] = ()
    """The start, measured as the candidates are. Nothing if its pots overflow."""

    def __repr__(self) -> str:
        name, best = brief(self.variant.name.en), self.candidates[0]
        found = f"candidate 1 of {len(self.candidates)} {best.verdict}"
        return f"<Tuning of {name!r}: {found}, changes: {len(best.settings)}>"

    def rows(self, lang: str = "en") -> list[Row]:
        """The start under its own name, then each candidate under that name and its number."""
        name = self.variant.name.get(lang)
        rows = of_variant(name, (row for table in self.before for row in table.rows()))
        for number, candidate in enumerate(self.candidates, 1):
            rows += of_variant(
                speak(lang).say("tune.numbered", name=name, n=number), candidate.rows()
            )
        return rows

    @property
    def simulation(self) -> Simulation:
        """The first candidate's measurement, as `simulate` would return it."""
        best = self.candidates[0]
        return Simulation(best.variant, self.conditions, best.tables)

    def as_json(self) -> dict[str, Any]:
        return {
            "fingerprint": self.variant.fingerprint,
            **self.conditions.as_json(),
            "want": {wish.name: [wish.low, wish.high] for wish in self.wishes},
            "budget": self.budget,
            "rounds": self.rounds,
            "games": self.games,
            "tried": self.tried,
            "before": [table.as_json() for table in self.before],
            "candidates": [candidate.as_json() for candidate in self.candidates],
            "advice_line": self.simulation.advice_line,
        } | payments_json(self.variant.rules)
