"""Which cards a player may lead, when the choice is not free."""

from nj_spec.engine.masks import ALL_CARDS, lowest, of_rank
from nj_spec.engine.native import i64
from nj_spec.engine.ruleset import Ruleset


def opening_cards(ruleset: Ruleset, hand: i64) -> i64:
    if ruleset.opens_lowest:
        return hand & of_rank(lowest(hand) >> 2)
    if ruleset.opens_longest:
        return hand & _longest_run_starts(_with_peers(ruleset, hand))
    return hand


def next_held(hand: i64, missing_rank: i64) -> i64:
    """The cards of the first rank held above the missing one, going on from king to ace."""
    above = hand & (ALL_CARDS - (of_rank(missing_rank + 1) // 15 - 1))
    return hand & of_rank(lowest(above if above else hand) >> 2)


def _with_peers(ruleset: Ruleset, hand: i64) -> i64:
    cards: i64 = 0
    while hand:
        cards |= ruleset.peers(lowest(hand))
        hand &= ~cards
    return cards


def _longest_run_starts(cards: i64) -> i64:
    # Each pass keeps the cards that start a sequence one rank longer.
    while cards & (cards >> 4):
        cards &= cards >> 4
    return cards
