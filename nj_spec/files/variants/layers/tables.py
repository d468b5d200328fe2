"""When a rule's cards look like a slip. The reader warns of it, and the writer avoids it."""

from collections.abc import Collection, Mapping
from typing import Any

from nj_spec.cards import suit_of
from nj_spec.rules.kinds import NONE
from nj_spec.rules.resolved import DEFAULTS

KEEP = "keep"
FATES = (NONE, KEEP)
BOARD = "board.stakes"


def boxes_left_over(board: Mapping[str, int], entries: Mapping[str, Any]) -> list[str]:
    """The boxes that stay unnamed, when `entries` look like a whole board and yet enlarge it."""
    listed = [card for card, stake in entries.items() if stake != NONE]
    unnamed = [card for card in board if card not in entries]
    most_of_a_board = len(listed) > max(2, len(board) // 2)
    return unnamed if most_of_a_board and len(listed) + len(unnamed) > len(board) else []


def may_mean_diamonds(card: str, beside: Collection[str]) -> bool:
    """Outside the board, for a card written with a C, which also starts carreau and cœur."""
    usual = card in DEFAULTS.board_stakes
    return suit_of(card) == "C" and not usual and card[:-1] + "D" not in beside
