"""Chooses the plans that enter the race next."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, islice

from nj_spec.tuning.contenders import Contender, distinct
from nj_spec.tuning.forecast import Forecast
from nj_spec.tuning.settings import declared
from nj_spec.tuning.space import FIT_CHIPS, Change, Plan, Space, idea, with_changes

_LEADERS = 4
_LEAPERS = 2
_LEAN = 8
_THRIFT = 0.2
_LEAST_IMPACT = 0.04
_CHAMPIONS = 16
_SURPRISES = 8
_MOST_LEVERS = 30
_MOST_EXAMINED = 3000


class Planner:
    """For one wave. It looks in several places, so that no one blind spot hides the answer.

    A lever is a change to how the cards fall, or one that was seen to move a wished figure. Its
    champion is the best contender that has it. Champions are built on even when far behind:
    a change that spoils one wish may be just what another change was waiting for.
    """

    def __init__(
        self, space: Space, ranked: Sequence[Contender], is_wanted: Callable[[Plan], bool]
    ) -> None:
        self._space = space
        self._ranked = ranked
        self._is_wanted = is_wanted
        self._forecast = Forecast(ranked, space.sizes)
        self._leader = next((each for each in ranked if each.stage), ranked[0])
        impacts = {change: self._forecast.impact(change, self._leader) for change in space.changes}
        self._changes = sorted(
            space.changes,
            key=lambda change: (-(impacts[change] or 0), not declared(change[0]).shapes_play),
        )
        self._untried = [change for change in self._changes if impacts[change] is None]
        self._levers = [
            change
            for change in self._changes
            if (impacts[change] or 0) > _LEAST_IMPACT or declared(change[0]).shapes_play
        ]
        self._parents: dict[Plan, Contender] = {}

    def champions(self) -> dict[Change, Contender]:
        ideas = dict.fromkeys(each for lever in self._levers for each in idea((lever,)))
        best = ((each, next((e for e in self._ranked if each in e.idea), None)) for each in ideas)
        return dict(
            islice(((each, contender) for each, contender in best if contender), _CHAMPIONS)
        )

    def choose(
        self, found: Sequence[Contender], count: int, most: int
    ) -> dict[Plan, Contender | None]:
        """Plans of `most` changes at most, each with the contender that it comes from, if any."""
        chosen: dict[Plan, None] = {}

        def take(plans: Iterable[Plan], room: int) -> None:
            sound = (r for r in plans if r not in chosen and self._space.is_sound(r))
            for plan in islice(sound, max(0, room)):
                chosen[plan] = None

        leaders, champions = [*found, *self._leaders(most)], self.champions()
        ahead = self._around(
            leaders, list(dict.fromkeys(self._levers + self._untried)), leaps=_LEAPERS
        )
        surprises = self._forecast.surprises[:_SURPRISES]
        behind = self._around([*champions.values(), self._leader, *surprises], self._levers)
        take(ahead, count // 4)
        take(self._around(self._lean(most), self._levers, thrift=_THRIFT), count * 3 // 8)
        for lever in list(champions)[: count // 4]:
            take((plan for plan in behind if lever in idea(plan)), 1)
        take(self._around(leaders[:1], self._changes), count // 16)
        take(ahead, count * 15 // 16 - len(chosen))
        # Every plan in turn, which is how a small space gets searched whole.
        every = self._space.everything(
            self._changes, most, chips_first=FIT_CHIPS in self._leader.plan
        )
        take(islice(filter(self._is_wanted, every), _MOST_EXAMINED), max(1, count - len(chosen)))
        return {plan: self._parents.get(plan) for plan in chosen}

    def _around(
        self,
        parents: Sequence[Contender],
        changes: Sequence[Change],
        *,
        leaps: int = 0,
        thrift: float = 0,
    ) -> list[Plan]:
        """Their neighbours by these changes, the most promising first.

        The first `leaps` parents also try two levers at once: one may make up for the other.
        `thrift` adds to the price of each change.
        """
        guesses: dict[Plan, tuple[float, Contender]] = {}
        for at, parent in enumerate(dict.fromkeys(parents)):
            pairs = combinations(self._levers[:_MOST_LEVERS] if at < leaps else (), 2)
            further = (with_changes(parent.plan, pair) for pair in pairs)
            around = dict.fromkeys((*self._space.neighbours(parent.plan, changes), *further))
            for plan in filter(self._is_wanted, around):
                guess = self._forecast.rank(plan, parent) + thrift * len(plan)
                if plan not in guesses or guess < guesses[plan][0]:
                    guesses[plan] = guess, parent
        self._parents = {plan: guess[1] for plan, guess in guesses.items()} | self._parents
        return sorted(guesses, key=lambda plan: guesses[plan][0])

    def _lean(self, most: int) -> list[Contender]:
        """Short plans that do well. The fewest changes lie near these, not near the leaders."""
        return sorted(self._known(most), key=lambda e: e.rank + _THRIFT * e.changes)[:_LEAN]

    def _known(self, most: int) -> list[Contender]:
        """Those worth building on, best first."""
        contenders = {each.plan: each for each in self._ranked}
        known = (each for each in self._ranked if each.stage and each.changes <= most + 1)
        return [each for each in known if not each.has_idle_change(contenders)]

    def _leaders(self, most: int) -> list[Contender]:
        """The best, less those that only add to a better one; and the best of each length."""
        known = self._known(most)
        by_changes = {each.changes: each for each in reversed(known)}
        return [*islice(distinct(known), _LEADERS), *by_changes.values()]
