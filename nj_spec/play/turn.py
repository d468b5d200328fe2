"""A seat's view in plain terms, for people's own bots and programs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from nj_spec.cards import INDEX, PACK, cards_in
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.masks import count
from nj_spec.engine.round import PASS, Round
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


def legal_moves(round_: Round) -> tuple[str, ...]:
    return cards_in(round_.legal) + (record.PASS,) * round_.may_pass


def chips_of(ledger: Ledger) -> tuple[int, ...]:
    return tuple(account.chips for account in ledger.accounts)


def pots_of(ledger: Ledger) -> dict[str, int]:
    return {PACK[box.card]: box.pot for box in ledger.boxes}


def seats_in(seats: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(seats.bit_length()) if seats >> seat & 1)


def turn_of(round_: Round) -> Turn:
    ledger = round_.ledger
    return Turn(
        rules=round_.ruleset.rules,
        seat=round_.turn.seat,
        hand=cards_in(round_.turn.cards),
        moves=legal_moves(round_),
        leads=not round_.wanted,
        laid=cards_in(round_.laid),
        last_card=PACK[round_.last_card] if round_.laid else None,
        last_seat=round_.last.seat if round_.laid else None,
        hand_sizes={each.seat: count(round_.hands[each.seat].cards) for each in ledger.playing},
        chips=chips_of(ledger),
        pots=pots_of(ledger),
    )


def engine_move(round_: Round, move: str) -> int:
    moves = legal_moves(round_)
    if move not in moves:
        raise IllegalMoveError(f"{move!r} is not a legal move: choose among {', '.join(moves)}")
    return PASS if move == record.PASS else INDEX[move]
