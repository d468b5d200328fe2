"""Between the engine and people's programs: a seat's `Turn` goes out, and a move comes back."""

from typing import Any, Final

from nj_spec.cards import INDEX
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.native import i64
from nj_spec.engine.round import NO_CARD, Round
from nj_spec.files.records import record
from nj_spec.game.sight import Sight, names_of
from nj_spec.game.turn import Sighted, Turn, legal_moves

_CARDS: Final[dict[str, int]] = {card: 1 << number for card, number in INDEX.items()}
_CONTINUATIONS: Final[dict[int, Any]] = {}
_TURN: Final[Any] = Turn
_SIGHTED: Final[Any] = Sighted


def turn_of(round_: Round, seat: i64, chronicle: Chronicle) -> Turn:
    moves = _moves(round_.legal & round_.hands[seat].cards, round_.wanted)
    # A frozen dataclass is slow to fill, so it becomes one only afterwards.
    turn = _SIGHTED()
    turn._sight = Sight(round_, seat, chronicle)
    turn.moves = (*moves, record.PASS) if round_.may_pass and moves else moves
    turn.__class__ = _TURN
    made: Turn = turn
    return made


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
    """As `Round.play` takes it."""
    if isinstance(move, str):
        card: i64 = _CARDS.get(move, 0)
        if round_.legal & card:
            return card
        if move == record.PASS and round_.may_pass:
            return NO_CARD
    moves = ", ".join(legal_moves(round_))
    raise IllegalMoveError(f"{move!r} is not a legal move: choose among {moves}")
