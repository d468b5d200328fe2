"""Which cards a player may lead, when the choice is not free.

Jokers are then led only from a hand that holds nothing else.
"""

from nj_spec.engine.masks import SUITED, bit, lowest, of_rank
from nj_spec.engine.native import i64
from nj_spec.engine.ruleset import Ruleset


def opening_cards(ruleset: Ruleset, hand: i64) -> i64:
    if not hand & SUITED:
        return hand
    if ruleset.opens_lowest:
        return hand & of_rank(lowest(hand) >> 2)
    if ruleset.opens_longest:
        return hand & _longest_run_starts(_with_peers(ruleset, hand & SUITED))
    return hand


def opening_denies(ruleset: Ruleset, legal: i64) -> i64:
    """The cards that the opener shows they lack, by opening with one of these."""
    return passed_over(-1, legal) if ruleset.opens_lowest else i64(0)


def next_held(hand: i64, missing_rank: i64) -> i64:
    """The cards of the first rank held above the missing one, going on from king to ace."""
    above = hand & _from_rank(missing_rank + 1)
    return hand & of_rank(lowest(above if above else hand) >> 2)


def passed_over(missing_rank: i64, led: i64) -> i64:
    """The cards that `next_held` would have chosen before those led."""
    above, reached = _from_rank(missing_rank + 1), _from_rank(lowest(led) >> 2)
    return above ^ reached if led & above else above | (SUITED ^ reached)


def _from_rank(rank: i64) -> i64:
    return SUITED - (bit(4 * rank) - 1)


def _with_peers(ruleset: Ruleset, hand: i64) -> i64:
    cards: i64 = 0
    while hand:
        cards |= ruleset.peers(hand & -hand)
        hand &= ~cards
    return cards


def _longest_run_starts(cards: i64) -> i64:
    # Each pass keeps the cards that start a sequence one rank longer.
    while cards & (cards >> 4):
        cards &= cards >> 4
    return cards
