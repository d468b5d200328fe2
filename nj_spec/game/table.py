"""The part of a `Game` that runs at every move, apart so that it can be compiled."""

from typing import Final

from nj_spec.engine.chance import Pack
from nj_spec.engine.dealing import deal_at_random, round_key
from nj_spec.engine.events import Event
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.logs import Chronicle
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round
from nj_spec.game.moves import engine_move, turn_of
from nj_spec.game.recording import named_dealer
from nj_spec.game.turn import Turn


class Played:
    """A finished round. Few are ever asked for, so it is not put into a record's words."""

    def __init__(self, round_: Round, chronicle: Chronicle) -> None:
        self.hands: Final = [int(hand.dealt) for hand in round_.hands]
        self.dealer: Final = named_dealer(round_)
        self.chronicle: Final = chronicle


class Table:
    def __init__(self, round_: Round, key: i64, chronicle: Chronicle) -> None:
        self.round: Final = round_
        self.played: Final[list[Played]] = []
        self.chronicle = chronicle
        round_.ledger.watcher = chronicle
        self._key: Final = key
        self._pack: Final = Pack()

    def copy(self) -> "Table":
        copy = Table(self.round.copy(), self._key, self.chronicle.copy())
        copy.played.extend(self.played)
        return copy

    def deal(self) -> None:
        deal_at_random(self.round, self._pack, round_key(self._key, 0, self.round.ledger.rounds))

    @property
    def over(self) -> bool:
        return self.round.ledger.over

    @property
    def turn(self) -> Turn:
        self._check_running()
        return turn_of(self.round, self.round.turn.seat, self.chronicle)

    def play(self, move: object, announced: object) -> tuple[Event, ...]:
        self._check_running()
        round_, start = self.round, len(self.chronicle.events)
        round_.apply(engine_move(round_, move), bool(announced))
        events = self.chronicle.events[start:]
        if round_.over:
            self.played.append(Played(round_, self.chronicle))
            if not self.over:
                self.chronicle = Chronicle()
                round_.ledger.watcher = self.chronicle
                self.deal()
                events += self.chronicle.events
        return tuple(events)

    def _check_running(self) -> None:
        if self.round.over:
            raise IllegalMoveError("the game is over")
