"""Between the engine and people's programs: a seat's `Turn` goes out, and a move comes back."""

from typing import Any, Final

from nj_spec.cards import INDEX
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.masks import MOST_CARDS, bit
from nj_spec.engine.native import i64
from nj_spec.engine.round import NO_CARD, Round
from nj_spec.files.records import record
from nj_spec.game.sight import Backdrop, look
from nj_spec.game.turn import Turn, legal_moves

_INDEX: Final[dict[str, int]] = INDEX
_TURN: Final[tuple[Any, ...]] = (Turn,)
_new: Final[Any] = Turn.__new__


def turn_of(round_: Round, seat: i64, backdrop: Backdrop) -> Turn:
    turn: Turn = _new(*_TURN)
    look(turn, round_, seat, backdrop)
    return turn


def engine_move(round_: Round, move: object) -> i64:
    """As `Round.play` takes it."""
    if isinstance(move, str):
        card = bit(_INDEX.get(move, MOST_CARDS))
        if round_.legal & card:
            return card
        if move == record.PASS and round_.may_pass:
            return NO_CARD
    moves = ", ".join(legal_moves(round_))
    raise IllegalMoveError(f"{move!r} is not a legal move: choose among {moves}")
