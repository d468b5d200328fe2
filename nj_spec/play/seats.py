"""Between the engine and people's programs: a seat's `Turn` goes out, and a move comes back."""

from typing import Any, Final

from nj_spec.bots.simple import Bot
from nj_spec.cards import INDEX, PACK
from nj_spec.engine.chance import Stream
from nj_spec.engine.events import Event
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.logs import Chronicle
from nj_spec.engine.masks import bit, count, lowest
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS, Round
from nj_spec.engine.view import View
from nj_spec.files.records import record
from nj_spec.play.turn import Turn, UserBot, legal_moves

_CARDS: Final[list[Any]] = list(PACK)
_new: Final[Any] = object.__new__


def _names(cards: i64) -> Any:
    names = []
    while cards:
        names.append(_CARDS[lowest(cards)])
        cards &= cards - 1
    return tuple(names)


def turn_of(round_: Round, seat: i64, chronicle: Chronicle) -> Turn:
    ledger, hand = round_.ledger, round_.hands[seat]
    moves = _names(round_.legal & hand.cards)
    # A frozen dataclass's own `__init__` takes longer than all the rest.
    turn = _new(Turn)
    turn.__dict__.update(
        {
            "rules": round_.ruleset.rules,
            "seat": seat,
            "hand": _names(hand.cards),
            "moves": (*moves, record.PASS) if moves and round_.may_pass else moves,
            "leads": not round_.wanted,
            "laid": _names(round_.laid),
            "last_card": _CARDS[round_.last_card] if round_.laid else None,
            "last_seat": round_.last.seat if round_.laid else None,
            "hand_sizes": {
                each.seat: count(round_.hands[each.seat].cards) for each in ledger.playing
            },
            "chips": tuple([account.chips for account in ledger.accounts]),
            "pots": {_CARDS[box.card]: box.pot for box in ledger.boxes},
            "round": ledger.rounds if round_.over else ledger.rounds + 1,
            "dealer": round_.dealer,
            "wanted": _names(round_.wanted),
            "history": tuple(chronicle.history),
        }
    )
    return turn  # type: ignore[no-any-return]


def engine_move(round_: Round, move: object) -> i64:
    if isinstance(move, str):
        card: i64 = INDEX.get(move, PASS)
        if card != PASS and round_.legal & bit(card):
            return card
        if move == record.PASS and round_.may_pass:
            return PASS
    moves = ", ".join(legal_moves(round_))
    raise IllegalMoveError(f"{move!r} is not a legal move: choose among {moves}")


def make_move(
    round_: Round, move: object, announced: bool, chronicle: Chronicle
) -> tuple[Event, ...]:
    """Returns the events that follow."""
    start = len(chronicle.events)
    round_.apply(engine_move(round_, move), announced)
    return tuple(chronicle.events[start:])


class UsersBot(Bot):
    def __init__(self, function: UserBot, round_: Round, chronicle: Chronicle) -> None:
        self._function: Final[Any] = function
        self._round: Final = round_
        self._chronicle: Final = chronicle

    def choose(self, view: View, chance: Stream) -> i64:
        turn = turn_of(self._round, view.seat(), self._chronicle)
        return engine_move(self._round, self._function(turn))
