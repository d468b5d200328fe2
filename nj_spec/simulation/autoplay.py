"""Bots playing numbered games. A game depends on its number and the key, and on no other game."""

from typing import Final

from nj_spec.bots.simple import Bot
from nj_spec.engine.chance import DEALS, Pack, Stream, derive, round_key
from nj_spec.engine.game import Game
from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS
from nj_spec.engine.view import View

ROUND_CAP: Final = 1000
CERTAINTY: Final = 1 << 30
"""The chance of forgetting a call is given out of this."""

# Each round has three streams, so that neither bots nor forgetting disturb the deals.
_BOTS: Final[i64] = 1
_FORGETTING: Final[i64] = 2


class Autoplay:
    def __init__(self, game: Game, bots: list[Bot], key: i64, forget: i64, clock: i64) -> None:
        """`clock` is the round in which time runs out, or 0."""
        self.game: Final = game
        self.clock: Final = clock
        self.number: i64 = 0
        self._bots: Final = bots
        self._seated: Final = list(bots)
        self._key: Final = key
        self._forget: Final = forget
        self._view: Final = View(game.round)
        self._pack: Final = Pack()
        self._chance: Final = Stream(0)

    def start(self, number: i64) -> None:
        size: i64 = len(self._bots)
        self.number = number
        self.game.reset(size - 1)
        for seat in range(size):
            self._seated[seat] = self._bots[self.bot_at(seat)]

    def bot_at(self, seat: i64) -> i64:
        """Bots move round one seat a game."""
        return (seat + self.number) % len(self._bots)

    def finished(self) -> bool:
        return self.game.over or (self.clock != 0 and self.game.rounds >= self.clock)

    def running(self) -> bool:
        capped = not self.game.ruleset.round_limit and self.game.rounds >= ROUND_CAP
        return not self.finished() and not capped

    def play_round(self) -> None:
        game = self.game
        round_ = game.round
        key = round_key(self._key, self.number, game.rounds)
        self._pack.shuffle(derive(key, DEALS))
        self._chance.restart(derive(key, _BOTS))
        forgetting = derive(key, _FORGETTING)
        board_cards = game.ruleset.board_cards
        game.deal_from(self._pack)
        while not round_.over:
            card = self._seated[round_.player.seat].choose(self._view, self._chance)
            if card == PASS:
                round_.hold_back()
            else:
                # Drawn per card, so that two variants forget the same calls.
                forgotten = (
                    bit(card) & board_cards != 0 and derive(forgetting, card) >> 32 < self._forget
                )
                round_.lay(card, not forgotten)
        game.close_round()
