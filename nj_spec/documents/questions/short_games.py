"""Whether the chips would end most games within two rounds, and an amount that would not."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from nj_spec.language import Language
from nj_spec.rules.declarations import MOST_CHIPS_AT_START
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import usual_size
from nj_spec.simulation.advice import round_number
from nj_spec.simulation.experiment import Conditions, Experiment

_SHORT = 2
_WANTED = 5
_GAMES = 101
_BATCH = 5


@dataclass(frozen=True)
class ShortGames:
    rules: Rules
    size: int
    chips: int
    rounds: int
    """With those chips, most games last at least so long."""

    @property
    def value(self) -> Any:
        """For `chips.start`."""
        by_size = self.rules.chips_by_size
        return {**by_size, self.size: self.chips} if by_size else self.chips

    def warning(self, language: Language) -> str:
        blanks = {"now": self.rules.chips_for(self.size), "size": self.size}
        return language.say("questions.short", chips=self.chips, rounds=self.rounds, **blanks)


def search(rules: Rules) -> Generator[None, None, ShortGames | None]:
    """It pauses every few games, so that a page can go on answering meanwhile."""
    size = usual_size(rules.players)
    wanted, chips = min(_WANTED, rules.round_limit(size) or _WANTED), rules.chips_for(size)
    if rules.on_credit or wanted <= _SHORT or (yield from _lasts(rules, size, chips, _SHORT + 1)):
        return None
    while (chips := round_number(max(chips * 3 // 2, chips + 5))) <= MOST_CHIPS_AT_START:
        if (yield from _lasts(rules, size, chips, wanted)):
            return ShortGames(rules, size, chips, wanted)
    return None


def short_games(rules: Rules) -> ShortGames | None:
    steps = search(rules)
    try:
        while True:
            next(steps)
    except StopIteration as done:
        found: ShortGames | None = done.value
        return found


def _lasts(rules: Rules, size: int, chips: int, rounds: int) -> Generator[None, None, bool]:
    """Whether most games reach that round. It stops as soon as the lead is beyond chance."""
    limits = {"game.rounds": rounds, "game.deals_each": None, "game.minutes": None}
    experiment = Experiment(rules.changed({"chips.start": chips, **limits}), size, Conditions())
    lead = 0
    for first in range(0, _GAMES, _BATCH):
        last = min(first + _BATCH, _GAMES)
        lengths = experiment.play(first, last).lengths
        lead += sum(games if length >= rounds else -games for length, games in lengths.items())
        if lead * lead > 9 * last:
            break
        yield
    return lead > 0
