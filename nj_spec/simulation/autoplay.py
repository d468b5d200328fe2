"""Bots playing numbered games. A game depends on its number and the key, and on no other game."""

from typing import Final

from nj_spec.bots.simple import Bot
from nj_spec.engine.chance import Pack, Stream, derive
from nj_spec.engine.dealing import BOTS, FORGETTING, deal_at_random, round_key
from nj_spec.engine.logs import Chronicle
from nj_spec.engine.masks import bit, count
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS, Round
from nj_spec.engine.view import View
from nj_spec.engine.watching import Both
from nj_spec.game.pace import ROUND_CAP, Pace

CERTAINTY: Final = 1 << 30
"""The chance of forgetting a call is given out of this."""


class _Chair:
    def __init__(self, bot: Bot, view: View) -> None:
        self.bot = bot
        self.view: Final = view


class Autoplay:
    def __init__(self, round_: Round, bots: list[Bot], key: i64, forget: i64, pace: Pace) -> None:
        self.round: Final = round_
        self.ledger: Final = round_.ledger
        self.pace: Final = pace
        self.number: i64 = 0
        # So far in this game, with time in the pace's ticks.
        self.elapsed: i64 = 0
        self.cards_laid: i64 = 0
        self.operas: i64 = 0
        self._time_limit: Final[i64] = pace.ticks(round_.ruleset.rules.game_minutes or 0)
        self._per_round: Final[i64] = pace.per_round
        self._per_player: Final[i64] = pace.per_player
        self._per_card: Final[i64] = pace.per_card
        self.chronicle: Chronicle | None = None
        """Kept for each round, if a user's bot is there to read it."""
        self._bots: Final = bots
        self._shift: i64 = 0
        self._chairs: Final = [_Chair(bot, View(round_, seat)) for seat, bot in enumerate(bots)]
        self._key: Final = key
        self._forget: Final = forget
        self._pack: Final = Pack()
        self._chance: Final = Stream(0)

    def start(self, number: i64, shift: i64 = 0) -> None:
        """`shift` moves the bots round by so many seats, and leaves the cards where they are."""
        self.number, self._shift = number, shift
        self.elapsed = self.cards_laid = self.operas = 0
        self.ledger.start_game()
        for seat, chair in enumerate(self._chairs):
            chair.bot = self._bots[self.bot_at(seat)]

    def bot_at(self, seat: i64) -> i64:
        """Bots move round one seat a game."""
        return (seat + self.number + self._shift) % len(self._bots)

    def out_of_time(self) -> bool:
        return self._time_limit != 0 and self.elapsed >= self._time_limit

    def finished(self) -> bool:
        return self.ledger.over or self.out_of_time()

    def running(self) -> bool:
        capped = not self.ledger.round_limit and self.ledger.rounds >= ROUND_CAP
        return not self.finished() and not capped

    def play_round(self) -> None:
        if self.chronicle is None:
            self._play_round()
            return
        watcher = self.ledger.watcher
        self.chronicle.clear()
        self.ledger.watcher = Both(watcher, self.chronicle)
        self._play_round()
        self.ledger.watcher = watcher

    def _play_round(self) -> None:
        round_, chairs, chance = self.round, self._chairs, self._chance
        key = round_key(self._key, self.number, self.ledger.rounds)
        chance.restart(derive(key, BOTS))
        forgetting = derive(key, FORGETTING)
        board_cards = round_.ruleset.board_cards
        deal_at_random(round_, self._pack, key)
        while not round_.over:
            chair = chairs[round_.turn.seat]
            move = chair.bot.choose(chair.view, chance)
            # Drawn for each card, so that two variants forget the same calls.
            on_board = move != PASS and bit(move) & board_cards != 0
            round_.apply(move, not on_board or derive(forgetting, move) >> 32 >= self._forget)
        self._note_round()

    def _note_round(self) -> None:
        cards = count(self.round.laid)
        players: i64 = len(self.ledger.last_playing)
        self.cards_laid += cards
        self.elapsed += self._per_round + players * self._per_player + cards * self._per_card
        if self.round.grand_opera:
            self.operas += 1
