"""The entry `others`, by which a table says what becomes of the entries that it does not list."""

from collections.abc import Mapping
from typing import Any

from nj_spec.rules.kinds import NONE

OTHERS = "others"
KEEP = "keep"
FATES = (NONE, KEEP)
BOARD = "board.stakes"


def boxes_left_over(board: Mapping[str, int], entries: Mapping[str, Any]) -> list[str]:
    """The boxes that stay unnamed, when `entries` look like a whole board and yet enlarge it."""
    listed = [card for card, stake in entries.items() if stake != NONE]
    unnamed = [card for card in board if card not in entries]
    most_of_a_board = len(listed) > max(2, len(board) // 2)
    return unnamed if most_of_a_board and len(listed) + len(unnamed) > len(board) else []
