"""What simulations find for a host's question: a quick estimate, or the command line's answer."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nj_spec.rules.checks import CONFLICTS
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import Limit
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.advice import estimate_chips, find_chips
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.intervals import quantile
from nj_spec.simulation.length import roughly
from nj_spec.simulation.workers import Progress

MINUTES = (15, 30, 45, 60, 90, 120, 180)
NO_LIMITS = {key: None for key in CONFLICTS["endless-credit"] if isinstance(RULES[key].kind, Limit)}
KNOWN = Path(__file__).with_name("findings.json")
"""Those of the bundled variants. In a site, also those of the others that it publishes."""
_SHARES = (0.1, 0.5, 0.9)


class Finding(NamedTuple):
    target: int
    """The rounds that fit the time."""
    lifted: bool
    """It supposes that the variant's limits are lifted."""
    obstacle: str | None
    chips: int | None
    games: int
    rounds: tuple[int, ...] = ()
    """A short game, the median, and a long one. An estimate has none."""
    minutes: tuple[int, ...] = ()
    stopped: int | None = None
    """The round at which games were stopped, which stands for longer ones."""

    @property
    def is_estimate(self) -> bool:
        return not self.rounds and not self.obstacle


def key_of(rules: Rules, size: int, minutes: int) -> str:
    return f"{rules.fingerprint} {size} {minutes}"


@cache
def known() -> dict[str, Finding]:
    rows = json.loads(KNOWN.read_bytes())
    return {
        key: Finding._make(tuple(each) if isinstance(each, list) else each for each in row)
        for key, row in rows.items()
    }


def written(findings: Mapping[str, Finding]) -> str:
    rows = (f'"{key}":{json.dumps(row, separators=(",", ":"))}' for key, row in findings.items())
    return "{\n" + ",\n".join(rows) + "\n}\n"


def find(
    rules: Rules,
    size: int,
    minutes: int,
    progress: Progress | None = None,
    within: int | None = None,
) -> Finding:
    """The command line's answer, or an estimate `within` about so many rounds of play."""
    experiment = Experiment(rules, size, Conditions())
    target, limit = experiment.rounds_in(minutes), experiment.usual_limit()
    if within and not rules.on_credit:
        chips, games = estimate_chips(experiment.under(rules.changed(NO_LIMITS)), target, within)
        return Finding(target, bool(limit and limit < target), None, chips, games)
    advice = find_chips(experiment, minutes, 1, progress, "minutes")
    if lifted := advice.obstacle == "limit":
        unlimited = experiment.under(rules.changed(NO_LIMITS))
        advice = find_chips(unlimited, minutes, 1, progress, "minutes")
    found = Finding(target, lifted, advice.obstacle, advice.chips, sum(advice.lengths.values()))
    if not found.games:
        return found
    return found._replace(
        rounds=tuple(int(quantile(advice.lengths, share).value) for share in _SHARES),
        minutes=tuple(roughly(quantile(advice.durations, share).value) for share in _SHARES),
        stopped=max(advice.lengths) if max(advice.durations) > 2 * minutes else None,
    )
