"""One plan at one table: its games, and the starting chips that suit that table best.

More chips make a longer game, nearly in proportion. So the chips are aimed rather than swept: a
measurement and a slope say where to measure next, and each new measurement corrects the slope.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import sqrt

from nj_spec.rules.declarations import MOST_CHIPS_AT_START
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.advice import round_number
from nj_spec.simulation.metrics.base import Metric
from nj_spec.tuning.scale import Reading, Target, log, miss
from nj_spec.tuning.trials import Order, Trial, TrialRunner
from nj_spec.tuning.wishes import Verdict, worst

CAUTION = 1.5
"""The search stretches intervals to three standard errors, since it looks at thousands."""
_FEWEST_GAMES = 30
_MOST_STEPS = 5
_LONGEST_STEP = 2
_PROBE = 3
_PROBING_STAGE = 2
_LEAST_GAIN = 0.15
"""The slope under which piling up chips is not worth it, for a wish that stays out of reach."""
_MOST_STAKES = 100
"""Nobody counts out more chips than would stake this many rounds."""


def usual_slope(metric: Metric) -> float:
    """How a metric grows with the chips, on the search's scale, until games show otherwise."""
    return 1.2 if metric.grows or metric.percentile else 0


class ChipsFit:
    def __init__(
        self,
        runner: TrialRunner,
        rules: Rules,
        size: int,
        chips: int,
        slopes: Sequence[float] | None,
    ) -> None:
        """With no `slopes`, the chips stay as they are."""
        self.size = size
        self._runner = runner
        self._rules = rules
        self._rows = rules.at(size).deal_cards
        self._wishes = runner.wishes_at(size)
        self.names = [wish.name for wish in self._wishes]
        self.targets = [Target(wish) for wish in self._wishes]
        self._slopes = slopes
        self._most = min(
            max(_MOST_STAKES * rules.stake_total, 4 * rules.chips_for(size)), MOST_CHIPS_AT_START
        )
        self.chips = chips if slopes is None else min(max(chips, rules.stake_total), self._most)
        """The best as far as is known. The last games may have had a few more or fewer."""
        self._played_with = self.chips
        self._seen: dict[int, Trial] = {}
        self._probed = 0
        """The last stage at which quite other chips were tried, or 0."""
        self.trial = self._trial(self.chips)
        self.readings: list[Reading] = []
        """With `chips`."""
        self.verdict: Verdict = "unsure"

    def _trial(self, chips: int) -> Trial:
        if chips not in self._seen:
            narrowed = {"players": [self.size], "chips.start": chips, "deal.cards": self._rows}
            self._seen[chips] = self._runner.trial(self._rules.changed(narrowed))
        return self._seen[chips]

    def settle(self, stage: int) -> Iterator[list[Order]]:
        """Yields what must be played before it goes on."""
        for _ in range(_MOST_STEPS if self.verdict != "met" else 0):
            yield [(self._trial(self.chips), stage)]
            self.trial, self._played_with = self._trial(self.chips), self.chips
            self.readings, self.verdict = self.trial.readings, self._measured()
            if self._slopes is None or self.verdict == "met" or self.trial.overflowed:
                return
            self.verdict = "unsure"
            self._take_aim()
            due = stage > self._probed and stage >= min(_PROBING_STAGE, self._runner.top)
            if due and not self._must_move() and self.misses_by(0):
                # Before a wish is given up, see whether quite other chips would move it.
                probes = map(self._trial, self._span(self._played_with, _PROBE))
                yield [(probe, stage - 1) for probe in probes]
                self._probed = stage
                self._take_aim()
            if not self._must_move():
                break
        if self._probed and self.misses_by(2 * CAUTION) and self.verdict != "met":
            self.verdict = "missed"

    def _measured(self) -> Verdict:
        pairs = zip(self._wishes, self.trial.estimates, strict=True)
        verdict = worst(wish.verdict(estimate, CAUTION) for wish, estimate in pairs)
        too_few = self.trial.games < _FEWEST_GAMES and self.trial.stage < self._runner.top
        return "unsure" if verdict == "met" and too_few else verdict

    def misses_by(self, noises: float) -> bool:
        pairs = zip(self.targets, self.readings, strict=True)
        return any(target.margin(each.centre) < -noises * each.noise for target, each in pairs)

    def _must_move(self) -> bool:
        """Whether the chips aimed at are too far from those played for the slopes to be trusted."""
        pairs = zip(self.readings, self.trial.readings, strict=True)
        shifts = any(abs(aimed.centre - seen.centre) > 2.5 * seen.noise for aimed, seen in pairs)
        return shifts or abs(log(self.chips / self._played_with)) > 0.35

    def _span(self, chips: int, times: int) -> tuple[int, int]:
        fewest = max(round_number(chips // times), self._rules.stake_total)
        return fewest, min(round_number(chips * times), self._most)

    def _take_aim(self) -> None:
        here, seen = self._played_with, self.trial.readings
        down, up = self._slopes_around()
        fewest, most = self._span(here, _LONGEST_STEP)
        steps = {n: _log(n) - _log(here) for n in (here, *_amounts(fewest, most))}
        moved = [at for at in range(len(seen)) if down[at] or up[at]]

        def centre(at: int, chips: int) -> float:
            shift = steps[chips] * (up if chips > here else down)[at]
            # Piling up chips cannot make rarer what already never happens.
            lowest = seen[at].centre if seen[at].never_seen else self.targets[at].never
            return max(seen[at].centre + shift, lowest)

        margins = {at: {n: self.targets[at].margin(centre(at, n)) for n in steps} for at in moved}
        # What will be left of each noise in the last measurement.
        left = sqrt(min(1, self.trial.rounds / self._runner.stages[-1]))
        options, out_of_reach = list(steps), []
        # Where wishes pull apart, meeting some beats missing all by a little. The first one wins.
        for at in moved:
            best = max(margins[at][n] for n in options)
            if best <= 0:
                out_of_reach.append(at)
                continue
            enough = min(0.6 * best, max(4 * left, 1.5) * seen[at].noise)
            options = [n for n in options if margins[at][n] >= enough]

        def merit(chips: int) -> tuple[float, ...]:
            comfort = (margins[at][chips] / (left * seen[at].noise) for at in moved)
            nearness = (margins[at][chips] - _LEAST_GAIN * abs(steps[chips]) for at in out_of_reach)
            return (*nearness, min([*comfort, 12]), -abs(steps[chips]))

        self.chips = max(options, key=merit)
        self.readings = [r._replace(centre=centre(at, self.chips)) for at, r in enumerate(seen)]

    def _slopes_around(self) -> tuple[list[float], list[float]]:
        """Towards fewer chips, and towards more."""
        here = self._played_with
        known = [n for n, trial in self._seen.items() if trial.readings and not trial.overflowed]
        below = max((n for n in known if 1.3 * n < here), default=None)
        above = min((n for n in known if n > 1.3 * here), default=None)
        # More chips lengthen only the games that ruin ends, and not those that reach a limit.
        ruined = self.trial.ruin_rate if self.trial.experiment.limits else 1
        sides = ((below, max(ruined, 0.5)), (above, ruined))
        down, up = (self._slopes_towards(*side, self._slopes or ()) for side in sides)
        # Where one side shows no slope, perhaps for want of games, the other's is worth a try.
        either = [one or other for one, other in zip(down, up, strict=True)]
        pairs = zip(self._slopes or (), either, strict=True)
        guesses = [usual or seen for usual, seen in pairs]
        down, up = (self._slopes_towards(*side, guesses) for side in sides)
        return down, up

    def _slopes_towards(
        self, chips: int | None, ruined: float, guesses: Sequence[float]
    ) -> list[float]:
        """Each guess stands unless the games with these chips show a slope, or belie it."""
        pairs = zip(self._wishes, guesses, strict=True)
        slopes = [slope * ruined if usual_slope(wish.metric) else slope for wish, slope in pairs]
        if chips is None:
            return slopes
        run = _log(chips) - _log(self._played_with)
        for at, here in enumerate(self.trial.readings):
            there = self._seen[chips].readings[at]
            rise = there.centre - here.centre
            doubt = 2 * sqrt(here.noise * here.noise + there.noise * there.noise)
            surprise = rise - slopes[at] * run
            is_vague = abs(surprise) <= doubt and abs(rise) <= CAUTION * doubt
            # What was never seen may be any amount rarer than it reads.
            if is_vague or (there.never_seen and surprise > 0):
                continue
            if usual_slope(self._wishes[at].metric):
                slopes[at] = max(rise / run, slopes[at] / 2)
            else:
                slopes[at] = rise / run if abs(rise) > doubt else 0
        return slopes

    def misses(self, luck: float = 0) -> Iterator[float]:
        """By wish, supposing each figure to be `luck` standard errors better than it looks.

        Noise hardly counts against the one wish that the chips can always put right.
        """
        slopes = self._slopes or ()
        steered = next((at for at, slope in enumerate(slopes) if slope), None)
        for at, (target, seen) in enumerate(zip(self.targets, self.readings, strict=True)):
            doubt = 0 if luck else seen.noise / (4 if at == steered else 1)
            yield miss(target.margin(seen.centre) + luck * seen.noise, doubt)

    def learnt_slopes(self) -> list[float]:
        """The slopes to expect of other candidates at this table."""
        usual = list(self._slopes or ())
        if not self.trial.readings or self.trial.overflowed:
            return usual
        return [
            guess or down or up
            for guess, down, up in zip(usual, *self._slopes_around(), strict=True)
        ]


_log = cache(log)


def _amounts(fewest: int, most: int) -> list[int]:
    """Those that a host can count out."""
    step = 1 if fewest < 50 else max(5, 10 ** (len(str(fewest)) - 2) // 2)
    rounded = {round_number(chips) for chips in range(fewest, most + 1, step)}
    return sorted(chips for chips in rounded if fewest <= chips <= most)
