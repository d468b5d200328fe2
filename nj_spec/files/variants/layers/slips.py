"""Cards that are valid and yet look like a slip. A merge warns of them; the writer avoids them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from nj_spec.cards import suit_of
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.problems import Place, Problem
from nj_spec.rules.kinds import NONE
from nj_spec.rules.resolved import Rules

KEEP = "keep"
FATES = (NONE, KEEP)
BOARD = "board.stakes"


def boxes_left_over(board: Mapping[str, int], entries: Mapping[str, Any]) -> list[str]:
    """The boxes that stay unnamed, when `entries` look like a whole board and yet enlarge it."""
    listed = [card for card, stake in entries.items() if stake != NONE]
    unnamed = [card for card in board if card not in entries]
    most_of_a_board = len(listed) > max(2, len(board) // 2)
    return unnamed if most_of_a_board and len(listed) + len(unnamed) > len(board) else []


def is_doubtful_club(card: str) -> bool:
    """Whoever writes J, Q or K before the C is writing English."""
    return suit_of(card) == "C" and card[0] not in "JQK"


def may_mean_diamonds(card: str, beside: Collection[str]) -> bool:
    """Outside the board, for a card written with a C, which also starts carreau and cœur."""
    return is_doubtful_club(card) and card[:-1] + "D" not in beside


def table_slips(layer: Layer, key: str, before: Mapping[Any, int]) -> Iterator[Problem]:
    """`before` is the table that the layer's entries are about to change."""
    entries = layer.values[key]
    if key == BOARD and key not in layer.others and (kept := boxes_left_over(before, entries)):
        boxes = len(kept) + sum(stake != NONE for stake in entries.values())
        blanks = {"cards": kept, "boxes": boxes}
        yield Problem("boxes-kept", layer.places[key, None], blanks, "warning", rule=key)
    for entry in (entry for entry in entries if entry not in before):
        if entries[entry] == NONE:
            yield _problem("nothing-to-remove", layer.places[key, entry], key, entry)
        elif key == BOARD and (key, entry) in layer.clubs_by_letter:
            yield _problem("clubs-box", layer.places[key, entry], key, entry)


def card_slips(layer: Layer, rules: Rules) -> Iterator[Problem]:
    for (key, card), place in layer.clubs_by_letter.items():
        named = rules.cards_named(key)
        if card in named and card not in rules.board_stakes and may_mean_diamonds(card, named):
            yield _problem("clubs-card", place, key, card)


def _problem(code: str, place: Place, key: str, entry: Any) -> Problem:
    blanks = {"key": key, "entry": entry, "rank": str(entry)[:-1]}
    return Problem(code, place, blanks, "warning", rule=key)
