"""What a search comes back with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nj_spec.rules.payments import OWN
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Conditions
from nj_spec.simulation.simulation import Simulation, TableReport, payments_json
from nj_spec.tuning.wishes import Verdict, Wish, worst


@dataclass(frozen=True)
class Candidate:
    """The start with a few changes, as measured on deals that the search never saw."""

    variant: Variant
    changes: Mapping[str, Any]
    tables: tuple[TableReport, ...]
    verdicts: Mapping[str, Mapping[int, Verdict]]
    """By wished metric, then by table size."""
    amounts: Mapping[str, int] = field(default_factory=dict)
    """By payment, those that changed. In `changes` they are all one, under `payments`."""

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
        } | ({"amounts": dict(self.amounts)} if self.amounts else {})


@dataclass(frozen=True)
class Tuning:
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
            "candidates": [candidate.as_json() for candidate in self.candidates],
            "advice_line": self.simulation.advice_line,
        } | payments_json(self.variant.rules)
