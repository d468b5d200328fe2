"""Guesses how an untried plan will do, by adding up what its changes did in other plans.

It only chooses what to try next, so a wrong guess costs time and never a wrong result.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum, sqrt

from nj_spec.tuning.contenders import PRICE_OF_A_CHANGE, Contender, rank
from nj_spec.tuning.scale import Reading, miss
from nj_spec.tuning.settings import declared
from nj_spec.tuning.space import FIT_CHIPS, FIT_HANDS, Change, Plan, with_changes

_SWEEPS = 8
_SCEPTICISM = 4.0
"""The weight of the belief that a change does nothing, against one over a squared noise."""
_NOT_ADDITIVE = 0.04
"""However well it is measured, a change does not do quite the same in another plan."""
_DOUBT = 0.04
_MENDED = 0.9
"""The share of what a change spoils that other hands, or chips not yet tried, may put right."""
_CURIOSITY = 2.5 * PRICE_OF_A_CHANGE

Cause = tuple[Change, bool, bool]
"""A change, and whether chips and hands were fitted to it, which undoes much of it."""


def _causes(changes: Iterable[Change], plan: Plan) -> list[Cause]:
    chips, hands = FIT_CHIPS in plan, FIT_HANDS in plan
    return [(change, chips, hands and declared(change[0]).shapes_play) for change in changes]


def _between(parent: Plan, child: Plan) -> Iterator[tuple[Cause, int]]:
    """The causes that the child gains, with 1, and those that it loses, with -1."""
    theirs, ours = _causes(parent, parent), _causes(child, child)
    yield from ((cause, 1) for cause in ours if cause not in theirs)
    yield from ((cause, -1) for cause in theirs if cause not in ours)


class Forecast:
    def __init__(self, contenders: Sequence[Contender], sizes: Sequence[int]) -> None:
        children = [each for each in contenders if each.parent and each.parent.playable]
        errors = [0.0] * len(children)
        self._effects = {size: _effects(children, at, errors) for at, size in enumerate(sizes)}
        self._known = self._effects[sizes[0]].keys()
        self._elsewhere = {cause[0]: cause for cause in self._known}
        self.surprises = [
            children[at] for at in sorted(range(len(errors)), key=lambda at: -errors[at])
        ]
        """The contenders, from the one that adding up explains worst: its changes act together."""

    def rank(self, plan: Plan, parent: Contender) -> float:
        """Starting from what a plan much like it was seen to do."""
        misses = []
        steps = list(_between(parent.plan, plan))
        # A value never tried is taken to do as the one that it replaces.
        unknown = {cause[0][0] for cause, _ in steps if cause[0] not in self._elsewhere}
        is_new = any(cause not in self._known for cause, _ in steps)
        steps = [(self._like(cause), sign) for cause, sign in steps if cause[0][0] not in unknown]
        mended = _MENDED * (FIT_HANDS in plan or (is_new and FIT_CHIPS in plan))
        for fit in parent.fits:
            centres = [seen.centre for seen in fit.readings]
            for cause, sign in steps:
                pairs = zip(centres, self._effects[fit.size][cause], strict=True)
                centres = [centre + sign * effect.centre for centre, effect in pairs]
            for at, (name, target) in enumerate(zip(fit.names, fit.targets, strict=True)):
                before = miss(target.margin(fit.readings[at].centre), _DOUBT)
                after = miss(target.margin(centres[at]), _DOUBT)
                misses.append((name, after - mended * max(0, after - before)))
        return rank(misses, len(plan)) - _CURIOSITY * is_new

    def _like(self, cause: Cause) -> Cause:
        """Itself if it was measured; or else the same change, fitted in another way."""
        return cause if cause in self._known else self._elsewhere.get(cause[0], cause)

    def impact(self, change: Change, leader: Contender) -> float | None:
        """How far it surely moves, either way, the figures that the leader has yet to meet.

        None if it was never tried.
        """
        by_wish: dict[str, list[Reading]] = {}
        unmet = set()
        [cause] = _causes([change], with_changes(leader.plan, [change]))
        for fit in leader.fits:
            effects = self._effects[fit.size].get(self._like(cause))
            for name, effect in zip(fit.names, effects or (), strict=False):
                by_wish.setdefault(name, []).append(effect)
            for name, target, seen in zip(fit.names, fit.targets, fit.readings, strict=True):
                unmet |= {name} if target.margin(seen.centre) < seen.noise else set()
        if not by_wish:
            return None
        return fsum(_surely(each) for name, each in by_wish.items() if name in unmet or not unmet)


def _surely(effects: Sequence[Reading]) -> float:
    """What is left of their mean beyond noise."""
    total = fsum(effect.centre for effect in effects)
    noise = sqrt(fsum(effect.noise * effect.noise for effect in effects))
    return max(0, abs(total) - 2 * noise) / len(effects)


def _effects(
    children: Sequence[Contender], table: int, errors: list[float]
) -> dict[Cause, list[Reading]]:
    """At one table, what each cause adds to each wished figure. It adds to each child's error.

    Each contender is set against its parent at a stage that both played, so on the same deals.
    """
    rows: dict[Cause, list[tuple[int, int]]] = {}
    gaps: list[list[Reading]] = []
    for child in children:
        parent = child.parent or child
        for cause, sign in _between(parent.plan, child.plan):
            rows.setdefault(cause, []).append((len(gaps), sign))
        stage = min(child.stage, parent.stage)
        pairs = zip(parent.history[stage][table], child.history[stage][table], strict=True)
        gaps.append([_gap(*pair) for pair in pairs])
    solved = [_solve(by_wish, list(rows.values()), errors) for by_wish in zip(*gaps, strict=True)]
    return {cause: [effects[at] for effects in solved] for at, cause in enumerate(rows)}


def _gap(before: Reading, after: Reading) -> Reading:
    squares = (noise * noise for noise in (before.noise, after.noise, _NOT_ADDITIVE))
    return Reading(after.centre - before.centre, sqrt(fsum(squares)))


def _solve(
    gaps: Sequence[Reading], causes: Sequence[list[tuple[int, int]]], errors: list[float]
) -> list[Reading]:
    """Weighted least squares, a cause at a time. Each lists its gaps, with its sign in them."""
    left = [gap.centre for gap in gaps]
    weights = [1 / (gap.noise * gap.noise) for gap in gaps]
    totals = [fsum(weights[row] for row, _ in rows) + _SCEPTICISM for rows in causes]
    effects = [0.0] * len(causes)
    for at, rows in [*enumerate(causes)] * _SWEEPS:
        pull = fsum([sign * weights[row] * left[row] for row, sign in rows])
        step = (pull - _SCEPTICISM * effects[at]) / totals[at]
        effects[at] += step
        for row, sign in rows:
            left[row] -= sign * step
    for row, gap in enumerate(gaps):
        errors[row] += max(0, abs(left[row]) - 2 * gap.noise)
    return [Reading(n, 1 / sqrt(total)) for n, total in zip(effects, totals, strict=True)]
