"""Bots playing numbered games. A game depends on its number and the key, and on no other game."""

from typing import Any, Final

from nj_spec.bots.simple import Bot, LowestBot, play_lowest
from nj_spec.engine.chance import Pack, Stream, derive
from nj_spec.engine.dealing import BOTS, FORGETTING, deal_at_random
from nj_spec.engine.masks import count
from nj_spec.engine.native import i64
from nj_spec.engine.view import View
from nj_spec.game.moves import engine_move
from nj_spec.game.pace import Pace
from nj_spec.game.table import Table
from nj_spec.game.turn import UserBot

CERTAINTY: Final = 1 << 30
"""The chance of forgetting a call is given out of this."""


class _Chair:
    def __init__(self, bot: Bot, view: View) -> None:
        self.bot = bot
        self.view: Final = view


class UsersBot(Bot):
    def __init__(self, function: UserBot, table: Table) -> None:
        self._function: Final[Any] = function
        self._table: Final = table

    def choose(self, view: View, chance: Stream) -> i64:
        return engine_move(self._table.round, self._function(self._table.turn))

    def sees_every_turn(self) -> bool:
        return True


class Autoplay:
    def __init__(self, table: Table, bots: list[Bot], forget: i64, pace: Pace, logs: bool):
        """Only a record or a user's bot needs the log, and without it a round makes no object."""
        self.table: Final = table
        self.round: Final = table.round
        self.ledger: Final = table.ledger
        self.pace: Final = pace
        # So far in this game.
        self.cards_laid: i64 = 0
        self.operas: i64 = 0
        self.first_opener: i64 = 0
        self._leaders: i64 = 0
        self._logs: Final = logs
        self._bots: Final = bots
        self._always_asks: Final = any(bot.sees_every_turn() for bot in bots)
        self._all_lowest: Final = all(isinstance(bot, LowestBot) for bot in bots)
        self._shift: i64 = 0
        self._chairs: Final = [_Chair(bot, View(self.round, s)) for s, bot in enumerate(bots)]
        self._forget: Final = forget
        self._pack: Final = Pack(count(self.round.ruleset.pack))
        self._chance: Final = Stream(0)

    def start(self, number: i64, shift: i64 = 0) -> None:
        """`shift` moves the bots round by so many seats, and leaves the cards where they are."""
        self._shift, self.cards_laid, self.operas, self._leaders = shift, 0, 0, 0
        self.table.restart(number)
        for seat, chair in enumerate(self._chairs):
            chair.bot = self._bots[self.bot_at(seat)]

    def bot_at(self, seat: i64) -> i64:
        """Bots move round one seat a game."""
        return (seat + self.table.number + self._shift) % len(self._bots)

    def leaders(self) -> i64:
        """Once the game has stopped. Several metrics ask."""
        self._leaders = self._leaders or self.ledger.leaders()
        return self._leaders

    def running(self) -> bool:
        return not self.ledger.over and not self.ledger.is_capped()

    def play_round(self) -> None:
        round_, key = self.round, self.table.round_key()
        forgotten = self._forgotten(derive(key, FORGETTING))
        if self._logs:
            self.table.deal()
        else:
            deal_at_random(round_, self._pack, key)
        if not self.ledger.rounds:
            self.first_opener = round_.opener
        if self._all_lowest:
            play_lowest(round_, forgotten)
        else:
            self._chance.restart(derive(key, BOTS))
            self._ask_bots(forgotten)
        self.cards_laid += count(round_.laid)
        self.operas += i64(round_.grand_opera)

    def _ask_bots(self, forgotten: i64) -> None:
        round_, chairs, chance = self.round, self._chairs, self._chance
        always = self._always_asks or round_.ruleset.may_hold_back or round_.ruleset.wild != 0
        while move := round_.legal:
            if always or move & (move - 1):
                chair = chairs[round_.turn.seat]
                move = chair.bot.choose(chair.view, chance)
            round_.play(move, not move & forgotten)

    def _forgotten(self, key: i64) -> i64:
        """Drawn for each card, so that two variants forget the same calls."""
        cards: i64 = 0
        for box in self.ledger.boxes:
            cards |= box.mask * i64(derive(key, box.card) >> 32 < self._forget)
        return cards
