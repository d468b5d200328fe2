"""A player's view in plain terms, for people's own bots and programs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from nj_spec.cards import INDEX, PACK, cards_in
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.game import Game
from nj_spec.engine.masks import count
from nj_spec.engine.round import PASS
from nj_spec.files.records import record
from nj_spec.rules.declarations import Rules


@dataclass(frozen=True)
class Turn:
    """All that the player to move can see. Seats count from 0, and cards are like `7D`."""

    rules: Rules
    seat: int
    hand: tuple[str, ...]
    moves: tuple[str, ...]
    """The legal cards, lowest first, then "pass" if holding back is allowed."""
    leads: bool
    """Whether the move starts a run."""
    laid: tuple[str, ...]
    """The cards laid so far in this round, lowest first."""
    last_card: str | None
    last_seat: int | None
    """The card laid last and who laid it; None before the round's first card."""
    hand_sizes: Mapping[int, int]
    """For each seat still in the game."""
    chips: tuple[int, ...]
    pots: Mapping[str, int]


UserBot = Callable[[Turn], str]


def legal_moves(game: Game) -> tuple[str, ...]:
    return cards_in(game.round.legal) + (record.PASS,) * game.round.may_pass


def chips_of(game: Game) -> tuple[int, ...]:
    return tuple(player.chips for player in game.table.seats)


def pots_of(game: Game) -> dict[str, int]:
    return {PACK[box.card]: box.pot for box in game.table.boxes}


def seats_in(seats: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(seats.bit_length()) if seats >> seat & 1)


def turn_of(game: Game) -> Turn:
    player = game.round.player
    return Turn(
        rules=game.ruleset.rules,
        seat=player.seat,
        hand=cards_in(player.hand),
        moves=legal_moves(game),
        leads=not game.round.wanted,
        laid=cards_in(game.round.laid),
        last_card=PACK[game.round.last_card] if game.round.laid else None,
        last_seat=game.round.last_player.seat if game.round.laid else None,
        hand_sizes={other.seat: count(other.hand) for other in game.table.players},
        chips=chips_of(game),
        pots=pots_of(game),
    )


def engine_move(game: Game, move: str) -> int:
    moves = legal_moves(game)
    if move not in moves:
        raise IllegalMoveError(f"{move!r} is not a legal move: choose among {', '.join(moves)}")
    return PASS if move == record.PASS else INDEX[move]
