"""The search: waves of recipes, raced on shared deals, until the simplest good ones are known."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from nj_spec.rules.resolved import Rules
from nj_spec.tuning.bench import Bench, SpentError
from nj_spec.tuning.chips import Fit, usual_slope
from nj_spec.tuning.contenders import Entrant, distinct
from nj_spec.tuning.hands import Hands
from nj_spec.tuning.scout import Scout
from nj_spec.tuning.space import DEAL, FITTED, HANDS, Recipe, Space, idea, shaping, without

SHOWN = 3
_MOST_CHANGES = 8
_WAVES = 18
_PRICE_OF_A_PASSENGER = 0.25
_CLOSE = 0.2
"""A gap in rank that more games might yet close."""
_PATIENCE = 4
"""Waves that find nothing new, after which only a simpler answer is looked for."""
_PARENT_RUNG = 2
"""A sure miss is worth measuring this far, to build on it, and no further."""


class Search:
    def __init__(self, space: Space, bench: Bench, budget: int) -> None:
        self.entrants: dict[Recipe, Entrant] = {}
        self.ran_out = False
        """The budget stopped it with things left to try."""
        self._space = space
        self._bench = bench
        self._budget = budget
        self._slopes = {
            size: [usual_slope(wish.metric) for wish in bench.wishes_at(size)]
            for size in space.sizes
        }
        self._may_be_endless = True
        self._found: list[Entrant] = []
        self._waves_in_vain = 0
        # A rung takes a quarter of the entrants of the one below, so each costs about the same.
        cost = 1.5 * len(space.sizes) * bench.rungs[0] * len(bench.rungs)
        self._wave_size = max(12, min(100, int(budget / _WAVES / cost)))
        self._places = [0.0] * bench.top
        self._enough = max(1, bench.top - 1)
        """The rung on which those to be shown are compared."""

    def run(self) -> list[Entrant]:
        """The few to show, best first: none if the budget allowed nothing."""
        self._bench.limit = self._budget * 4 // 5  # the rest is kept for settling the answer
        try:
            self._begin()
            while any([self._wave(self._most_changes()), self._wave(self._fewer_changes())]):
                pass
        except SpentError:
            self.ran_out = True
        self._bench.limit = min(self._budget, self._bench.spent + self._budget // 2)
        try:
            while self._tidy() or self._decide() or self._polish():
                pass
        except SpentError:
            self.ran_out = True
        return self._shortlist()

    def _begin(self) -> None:
        """The start is measured well, and with other chips, since all else is compared with it."""
        start = self._climb(self._enter((), None))
        wishes = self._bench.wishes_at(self._space.sizes[0])
        wished = any(wish.name == "unfinished_rate" for wish in wishes)
        self._may_be_endless = wished or any(fit.trial.is_endless for fit in start.fits)
        if start.verdict != "met" and self._space.fits_chips and self._space.is_sound((FITTED,)):
            fitted = self._climb(self._enter((FITTED,), None))
            self._slopes = {fit.size: fit.lessons() for fit in fitted.fits}
        if start.verdict != "met":
            self._try_each_change()

    def _try_each_change(self) -> None:
        """Alone, as far as an eighth of the budget goes: no forecast knows what was never tried."""
        alone = [(change,) for change in self._space.changes if change != HANDS]
        room = self._budget // (8 * len(self._space.sizes) * self._bench.rungs[0])
        sound = islice(filter(self._space.is_sound, alone), room)
        self._race([self._enter(recipe, None) for recipe in sound], 0)

    def _climb(self, entrant: Entrant) -> Entrant:
        for rung in range(self._bench.top + 1):
            if rung <= _PARENT_RUNG or (entrant.verdict == "unsure" and entrant.looks_good):
                self._race([entrant], rung)
        return entrant

    def _enter(self, recipe: Recipe, parent: Entrant | None) -> Entrant:
        if recipe in self.entrants:
            return self.entrants[recipe]
        fitted = FITTED in recipe
        with_chips = self.entrants.get((FITTED,)) if fitted else None
        parent = parent or with_chips or self.entrants.get(())
        guide = parent if parent and fitted and FITTED in parent.recipe else with_chips
        rules, tables = self._space.rules(without(recipe, HANDS)), []
        for size in self._space.sizes:
            fit = partial(self._fit, rules, size, fitted)
            usual = rules.deal_cards[size]
            options = self._space.hands[size] if HANDS in recipe else [usual]
            chips = guide.chips[size] if guide else rules.chips_for(size)
            tables.append(Hands(fit, options, usual, chips))
            if parent and HANDS in recipe and HANDS in parent.recipe:
                plays_alike = shaping(parent.recipe) == shaping(recipe)
                tables[-1].begin_with(parent.hands[size], walks_from=int(plays_alike))
        return Entrant(self._space, recipe, parent, tables, self._may_be_endless)

    def _fit(self, rules: Rules, size: int, fitted: bool, cards: int, chips: int) -> Fit:
        dealt = rules.changed({DEAL: {**rules.deal_cards, size: cards}})
        return Fit(self._bench, dealt, size, chips, self._slopes[size] if fitted else None)

    def _race(self, entrants: list[Entrant], rung: int) -> None:
        """Brings them up to that rung side by side, so that there is work for every core."""
        under_way = [table.settle(rung) for each in entrants for table in each.tables]
        while asked := [order for steps in under_way for order in next(steps, ())]:
            self._bench.play(asked)
        for entrant in entrants:
            entrant.take_stock(rung)
            self.entrants[entrant.recipe] = entrant
        met = (entrant for entrant in self.entrants.values() if entrant.verdict == "met")
        self._found = list(distinct(sorted(met, key=lambda entrant: entrant.simplicity)))

    def _fewer_changes(self) -> int:
        return max(0, self._found[0].changes - 1) if self._found else 0

    def _most_changes(self) -> int:
        """Beyond which a recipe could not earn a place among those shown."""
        if not self._found:
            return _MOST_CHANGES
        fewest = self._found[0].changes
        if not fewest or self._waves_in_vain >= _PATIENCE:
            return self._fewer_changes()
        return fewest + 1 if len(self._found) < SHOWN else self._found[SHOWN - 1].changes - 1

    def _is_wanted(self, recipe: Recipe, most: int) -> bool:
        if len(recipe) > most:
            return False
        ours = idea(recipe) if self._found else frozenset()
        return not any(found.idea <= ours for found in self._found)

    def _wave(self, most: int) -> bool:
        """Of recipes with so many changes at most. False if there is nothing new to try."""
        if not most:
            return False
        before = self._found

        def is_new(recipe: Recipe) -> bool:
            return recipe not in self.entrants and self._is_wanted(recipe, most)

        scout = Scout(self._space, self._by_rank() or [self.entrants[()]], is_new)
        self._race([each for each in dict.fromkeys(scout.champions().values()) if not each.rung], 1)
        if not (chosen := scout.choose(self._found[:SHOWN], self._wave_size, most)):
            return False
        self._race([self._enter(recipe, parent) for recipe, parent in chosen.items()], 0)
        for rung in range(self._bench.top):
            self._promote(rung, min(most, self._most_changes()))
        in_vain = bool(before) and before == self._found
        self._waves_in_vain = self._waves_in_vain + 1 if in_vain else 0
        return True

    def _promote(self, rung: int, most: int) -> None:
        """The best on this rung go up, as far as the places saved up for it allow."""
        rungs = self._bench.rungs
        self._places[rung] += self._wave_size * rungs[0] / rungs[rung + 1]
        hopefuls = [
            entrant
            for entrant in self._queue()
            if entrant.rung == rung and self._is_wanted(entrant.recipe, most)
            if rung < _PARENT_RUNG or entrant.looks_good
        ][: int(self._places[rung])]
        self._places[rung] -= len(hopefuls)
        self._race(hopefuls, rung + 1)

    def _by_rank(self) -> list[Entrant]:
        playable = (entrant for entrant in self.entrants.values() if entrant.playable)
        return sorted(playable, key=lambda entrant: entrant.rank)

    def _queue(self) -> list[Entrant]:
        """The order in which they deserve more games."""
        return sorted(
            self._by_rank(),
            key=lambda each: (
                each.promise + _PRICE_OF_A_PASSENGER * each.has_passenger(self.entrants)
            ),
        )

    def _tidy(self) -> bool:
        """Measures those to be shown, and each with a change left out, which may do as well."""
        for shown in self._shortlist():
            recipes = dict.fromkeys(self._simpler(shown.recipe))
            simpler = [self._enter(recipe, shown) for recipe in recipes]
            if shown.verdict == "met":
                rivals = [each for each in simpler if each.verdict == "unsure"]
            elif shown.rung < self._enough:
                rivals = [shown]
            else:
                rivals = [e for e in simpler if e.rung < 1 or e.rank < shown.rank + _CLOSE]
            if behind := [each for each in rivals if each.playable and each.rung < self._enough]:
                rung = min(entrant.rung for entrant in behind)
                self._race([entrant for entrant in behind if entrant.rung == rung], rung + 1)
                return True
        return False

    def _simpler(self, recipe: Recipe) -> Iterator[Recipe]:
        """With one change less, and less again where the rest made sense only with it."""
        for rest in (without(recipe, change) for change in recipe):
            yield from [rest] if self._space.is_sound(rest) else self._simpler(rest)

    def _decide(self) -> bool:
        """Plays on with those that might still meet the goal, the most promising first."""
        self._waves_in_vain = 0
        most = self._most_changes()
        open_ = [
            entrant
            for entrant in self._queue()
            if entrant.verdict == "unsure" and entrant.rung < self._bench.top
            if self._is_wanted(entrant.recipe, most)
        ]
        if not open_:
            return False
        rung = open_[0].rung
        together = max(1, self._wave_size * self._bench.rungs[0] // self._bench.rungs[rung + 1])
        self._race([entrant for entrant in open_ if entrant.rung == rung][:together], rung + 1)
        return True

    def _polish(self) -> bool:
        """With rounds to spare, even a candidate that misses gets its chips aimed with care."""
        rough = [
            entrant
            for entrant in self._shortlist()
            if FITTED in entrant.recipe
            and entrant.verdict != "met"
            and entrant.rung < self._bench.top
        ]
        if rough:
            self._race(rough[:1], rough[0].rung + 1)
        return bool(rough)

    def _shortlist(self) -> list[Entrant]:
        """Those found; those that may be good; and, failing any found, the nearest."""
        ranked = self._by_rank()
        likely = [
            entrant
            for entrant in ranked
            if entrant.verdict == "unsure" and entrant.looks_good and entrant.rung >= self._enough
        ]
        if not self._found:
            known = {entrant.recipe: entrant for entrant in ranked if entrant.rung >= self._enough}
            measured = [entrant for entrant in ranked if entrant.rung > 0] or ranked
            nearest = (entrant for entrant in measured if not entrant.has_passenger(known))
            return list(islice(distinct(chain(likely, nearest)), SHOWN))
        best = self._found[0]
        others = [
            entrant
            for entrant in islice(distinct([*self._found, *likely]), 1, None)
            if entrant.changes <= best.changes + 1
        ]
        # A simpler one deserves its chance, even if it is not certain.
        others.sort(key=lambda entrant: entrant.changes)
        return sorted([best, *others[: SHOWN - 1]], key=lambda entrant: entrant.simplicity)
