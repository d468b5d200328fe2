"""The search: waves of plans, raced on shared deals, until the simplest good ones are known."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

from nj_spec.rules.resolved import Rules
from nj_spec.tuning.chips import ChipsFit, usual_slope
from nj_spec.tuning.contenders import Contender, distinct
from nj_spec.tuning.hands import HandsFit
from nj_spec.tuning.planner import Planner
from nj_spec.tuning.space import DEAL, FIT_CHIPS, FIT_HANDS, Plan, Space, idea, shaping, without
from nj_spec.tuning.trials import OverBudgetError, TrialRunner

SHOWN = 3
_MOST_CHANGES = 8
_WAVES = 18
_PRICE_OF_AN_IDLE_CHANGE = 0.25
_CLOSE = 0.2
"""A gap in rank that more games might yet close."""
_PATIENCE = 4
"""Waves that find nothing new, after which only a simpler answer is looked for."""
_PARENT_STAGE = 2
"""A sure miss is worth measuring this far, to build on it, and no further."""


class Search:
    def __init__(self, space: Space, runner: TrialRunner, budget: int) -> None:
        self.contenders: dict[Plan, Contender] = {}
        self.ran_out = False
        """The budget stopped it with things left to try."""
        self._space = space
        self._runner = runner
        self._stages, self._top = runner.stages, runner.top
        self._budget = budget
        self._slopes = {
            size: [usual_slope(wish.metric) for wish in runner.wishes_at(size)]
            for size in space.sizes
        }
        self._may_be_endless = True
        self._found: list[Contender] = []
        self._waves_in_vain = 0
        # A stage takes a quarter of the contenders of the one below, so each costs about the same.
        cost = 1.5 * len(space.sizes) * runner.stages[0] * len(runner.stages)
        self._wave_size = max(12, min(100, int(budget / _WAVES / cost)))
        self._places = [0.0] * runner.top
        self._enough = max(1, runner.top - 1)
        """The stage at which those to be shown are compared."""

    def run(self) -> list[Contender]:
        """The few to show, best first: none if the budget allowed nothing."""
        self._runner.limit = self._budget * 4 // 5  # the rest is kept for settling the answer
        try:
            self._begin()
            while any([self._wave(self._most_changes()), self._wave(self._fewer_changes())]):
                pass
        except OverBudgetError:
            self.ran_out = True
        self._runner.limit = min(self._budget, self._runner.spent + self._budget // 2)
        try:
            while self._tidy() or self._decide() or self._polish():
                pass
        except OverBudgetError:
            self.ran_out = True
        return self._shortlist()

    def runners_up(self, shown: Sequence[Contender]) -> list[Contender]:
        """Others that meet the goal with as few changes. They may yet disturb the game less."""
        equals = (each for each in self._found if each.changes == self._found[0].changes)
        return [each for each in equals if each not in shown][:SHOWN]

    def _begin(self) -> None:
        """The start is measured well, and with other chips, since all else is compared with it."""
        start = self._climb(self._enter((), None))
        wishes = self._runner.wishes_at(self._space.sizes[0])
        wished = any(wish.name == "unfinished_rate" for wish in wishes)
        self._may_be_endless = wished or any(fit.trial.is_endless for fit in start.fits)
        if start.verdict != "met" and self._space.fits_chips and self._space.is_sound((FIT_CHIPS,)):
            fitted = self._climb(self._enter((FIT_CHIPS,), None))
            self._slopes = {fit.size: fit.learnt_slopes() for fit in fitted.fits}
        if start.verdict != "met":
            self._try_each_change()

    def _try_each_change(self) -> None:
        """Alone, as far as an eighth of the budget goes: no forecast knows what was never tried."""
        alone = [(change,) for change in self._space.changes if change != FIT_HANDS]
        room = self._budget // (8 * len(self._space.sizes) * self._stages[0])
        sound = islice(filter(self._space.is_sound, alone), room)
        self._race([self._enter(plan, None) for plan in sound], 0)

    def _climb(self, contender: Contender) -> Contender:
        for stage in range(self._top + 1):
            if stage <= _PARENT_STAGE or (contender.verdict == "unsure" and contender.looks_good):
                self._race([contender], stage)
        return contender

    def _enter(self, plan: Plan, parent: Contender | None) -> Contender:
        if plan in self.contenders:
            return self.contenders[plan]
        fitted = FIT_CHIPS in plan
        with_chips = self.contenders.get((FIT_CHIPS,)) if fitted else None
        parent = parent or with_chips or self.contenders.get(())
        guide = parent if parent and fitted and FIT_CHIPS in parent.plan else with_chips
        rules, tables = self._space.rules(without(plan, FIT_HANDS)), []
        for size in self._space.sizes:
            fit = partial(self._fit, rules, size, fitted)
            usual = rules.deal_cards[size]
            options = self._space.hands[size] if FIT_HANDS in plan else [usual]
            chips = guide.chips[size] if guide else rules.chips_for(size)
            tables.append(HandsFit(fit, options, usual, chips))
            if parent and FIT_HANDS in plan and FIT_HANDS in parent.plan:
                plays_alike = shaping(parent.plan) == shaping(plan)
                tables[-1].begin_with(parent.hands[size], walks_from=int(plays_alike))
        return Contender(self._space, plan, parent, tables, self._may_be_endless)

    def _fit(self, rules: Rules, size: int, fitted: bool, cards: int, chips: int) -> ChipsFit:
        dealt = rules.changed({DEAL: {**rules.deal_cards, size: cards}})
        return ChipsFit(self._runner, dealt, size, chips, self._slopes[size] if fitted else None)

    def _race(self, contenders: list[Contender], stage: int) -> None:
        """Brings them up to that stage side by side, so that there is work for every core."""
        under_way = [table.settle(stage) for each in contenders for table in each.tables]
        while asked := [order for steps in under_way for order in next(steps, ())]:
            self._runner.play(asked)
        for contender in contenders:
            contender.take_stock(stage)
            self.contenders[contender.plan] = contender
        met = (each for each in self.contenders.values() if each.verdict == "met")
        self._found = list(distinct(sorted(met, key=lambda each: each.simplicity)))

    def _fewer_changes(self) -> int:
        return max(0, self._found[0].changes - 1) if self._found else 0

    def _most_changes(self) -> int:
        """Beyond which a plan could not earn a place among those shown."""
        if not self._found:
            return _MOST_CHANGES
        fewest = self._found[0].changes
        if not fewest or self._waves_in_vain >= _PATIENCE:
            return self._fewer_changes()
        return fewest + 1 if len(self._found) < SHOWN else self._found[SHOWN - 1].changes - 1

    def _is_wanted(self, plan: Plan, most: int) -> bool:
        if len(plan) > most:
            return False
        ours = idea(plan) if self._found else frozenset()
        return not any(found.idea <= ours for found in self._found)

    def _wave(self, most: int) -> bool:
        """Of plans with so many changes at most. False if there is nothing new to try."""
        if not most:
            return False
        before = self._found

        def is_new(plan: Plan) -> bool:
            return plan not in self.contenders and self._is_wanted(plan, most)

        planner = Planner(self._space, self._by_rank() or [self.contenders[()]], is_new)
        champions = dict.fromkeys(planner.champions().values())
        self._race([each for each in champions if not each.stage], 1)
        if not (chosen := planner.choose(self._found[:SHOWN], self._wave_size, most)):
            return False
        self._race([self._enter(plan, parent) for plan, parent in chosen.items()], 0)
        for stage in range(self._top):
            self._promote(stage, min(most, self._most_changes()))
        in_vain = bool(before) and before == self._found
        self._waves_in_vain = self._waves_in_vain + 1 if in_vain else 0
        return True

    def _promote(self, stage: int, most: int) -> None:
        """The best at this stage go on, as far as the places saved up for it allow."""
        self._places[stage] += self._wave_size * self._stages[0] / self._stages[stage + 1]
        hopefuls = [
            each
            for each in self._queue()
            if each.stage == stage and self._is_wanted(each.plan, most)
            if stage < _PARENT_STAGE or each.looks_good
        ][: int(self._places[stage])]
        self._places[stage] -= len(hopefuls)
        self._race(hopefuls, stage + 1)

    def _by_rank(self) -> list[Contender]:
        playable = (each for each in self.contenders.values() if each.playable)
        return sorted(playable, key=lambda each: each.rank)

    def _queue(self) -> list[Contender]:
        """The order in which they deserve more games."""
        return sorted(
            self._by_rank(),
            key=lambda each: (
                each.promise + _PRICE_OF_AN_IDLE_CHANGE * each.has_idle_change(self.contenders)
            ),
        )

    def _tidy(self) -> bool:
        """Measures those to be shown, and each with a change left out, which may do as well."""
        for shown in self._shortlist():
            plans = dict.fromkeys(self._simpler(shown.plan))
            simpler = [self._enter(plan, shown) for plan in plans]
            if shown.verdict == "met":
                rivals = [each for each in simpler if each.verdict == "unsure"]
            elif shown.stage < self._enough:
                rivals = [shown]
            else:
                rivals = [e for e in simpler if e.stage < 1 or e.rank < shown.rank + _CLOSE]
            if behind := [each for each in rivals if each.playable and each.stage < self._enough]:
                stage = min(each.stage for each in behind)
                self._race([each for each in behind if each.stage == stage], stage + 1)
                return True
        return False

    def _simpler(self, plan: Plan) -> Iterator[Plan]:
        """With one change less, and less again where the rest made sense only with it."""
        for rest in (without(plan, change) for change in plan):
            yield from [rest] if self._space.is_sound(rest) else self._simpler(rest)

    def _decide(self) -> bool:
        """Plays on with those that might still meet the goal, the most promising first."""
        self._waves_in_vain = 0
        most = self._most_changes()
        open_ = [
            each
            for each in self._queue()
            if each.verdict == "unsure" and each.stage < self._top
            if self._is_wanted(each.plan, most)
        ]
        if not open_:
            return False
        stage = open_[0].stage
        together = max(1, self._wave_size * self._stages[0] // self._stages[stage + 1])
        self._race([each for each in open_ if each.stage == stage][:together], stage + 1)
        return True

    def _polish(self) -> bool:
        """With rounds to spare, even a plan that misses gets its chips aimed with care."""
        rough = [
            each
            for each in self._shortlist()
            if FIT_CHIPS in each.plan and each.verdict != "met" and each.stage < self._top
        ]
        if rough:
            self._race(rough[:1], rough[0].stage + 1)
        return bool(rough)

    def _shortlist(self) -> list[Contender]:
        """Those found; those that may be good; and, failing any found, the nearest."""
        ranked = self._by_rank()
        likely = [
            each
            for each in ranked
            if each.verdict == "unsure" and each.looks_good and each.stage >= self._enough
        ]
        if not self._found:
            known = {each.plan: each for each in ranked if each.stage >= self._enough}
            measured = [each for each in ranked if each.stage > 0] or ranked
            nearest = (each for each in measured if not each.has_idle_change(known))
            return list(islice(distinct(chain(likely, nearest)), SHOWN))
        best = self._found[0]
        others = [
            each
            for each in islice(distinct([*self._found, *likely]), 1, None)
            if each.changes <= best.changes + 1
        ]
        # A simpler one deserves its chance, even if it is not certain.
        others.sort(key=lambda each: each.changes)
        return sorted([best, *others[: SHOWN - 1]], key=lambda each: each.simplicity)
