"""Whether the chips would end most games within two rounds, and an amount that would not."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from nj_spec.files.records.record import Record
from nj_spec.game.prospects import SOON, finished, lasts
from nj_spec.language import Language
from nj_spec.rules.declarations import MOST_CHIPS_AT_START
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import usual_size
from nj_spec.rules.variant import USUAL_GAME
from nj_spec.simulation.advice import round_number

_WANTED = 5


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
    size = usual_size(rules.players)
    wanted, chips = min(_WANTED, rules.round_limit(size) or _WANTED), rules.chips_for(size)

    def start(chips: int) -> Record:
        return Record.start(USUAL_GAME.with_rules(rules.changed({"chips.start": chips})), size)

    if wanted <= SOON or (yield from lasts(start(chips), SOON + 1)):
        return None
    while (chips := round_number(max(chips * 3 // 2, chips + 5))) <= MOST_CHIPS_AT_START:
        if (yield from lasts(start(chips), wanted)):
            return ShortGames(rules, size, chips, wanted)
    return None


def short_games(rules: Rules) -> ShortGames | None:
    return finished(search(rules))
