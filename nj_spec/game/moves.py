"""Between the engine and people's programs: a seat's `Turn` goes out, and a move comes back."""

from typing import Any, Final

from nj_spec.cards import INDEX
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS, Round
from nj_spec.files.records import record
from nj_spec.game.sight import Sight, names_of
from nj_spec.game.turn import Turn, legal_moves

_INDEX: Final[dict[str, int]] = INDEX
_CONTINUATIONS: Final[dict[int, Any]] = {}
_TURN: Final[Any] = Turn
_new: Final[Any] = object.__new__
_set: Final[Any] = object.__setattr__


def turn_of(round_: Round, seat: i64, chronicle: Chronicle) -> Turn:
    moves = _moves(round_.legal & round_.hands[seat].cards, round_.wanted)
    turn: Turn = _new(_TURN)
    _set(turn, "_sight", Sight(round_, seat, chronicle))
    _set(turn, "moves", (*moves, record.PASS) if round_.may_pass and moves else moves)
    return turn


def _moves(legal: i64, wanted: i64) -> Any:
    if legal & ~wanted:
        return names_of(legal)
    # Cards of one rank make few sets.
    key = int(legal)
    moves = _CONTINUATIONS.get(key)
    if moves is None:
        moves = _CONTINUATIONS[key] = names_of(legal)
    return moves


def engine_move(round_: Round, move: object) -> i64:
    if isinstance(move, str):
        card: i64 = _INDEX.get(move, PASS)
        if card != PASS and round_.legal & bit(card):
            return card
        if move == record.PASS and round_.may_pass:
            return PASS
    moves = ", ".join(legal_moves(round_))
    raise IllegalMoveError(f"{move!r} is not a legal move: choose among {moves}")
