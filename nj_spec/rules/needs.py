"""The needs and gists that several rules share, and what they rest on."""

from functools import lru_cache
from typing import TYPE_CHECKING

from nj_spec.cards import PACK
from nj_spec.rules.rule import Gist, Need

if TYPE_CHECKING:
    from nj_spec.rules.declarations import Rules


def can_fail_to_skip(rules: "Rules") -> bool:
    """Whether a run that skips ranks, round and round, can find no taker at all."""
    return rules.play_holding_back == "allowed" or rules.play_suits == "followed"


def runs_get_blocked(rules: "Rules") -> bool:
    """Whether a run can end because nobody goes on."""
    endless = rules.play_blocked == "skip-rank" and rules.play_king == "wrap"
    return not endless or can_fail_to_skip(rules)


@lru_cache(maxsize=64)
def longest_opera(rules: "Rules") -> int:
    """An upper bound on the size of a hand that can make a Grand Opéra."""
    restarts = rules.grand_opera_restarts
    if restarts == "any" or (restarts == "after-king" and rules.run_enders):
        return len(PACK)
    return _longest_single_run(tuple(map(rules.continuations, PACK)))


@lru_cache(maxsize=64)
def _longest_single_run(continuations: tuple[tuple[str, ...], ...]) -> int:
    """Cached apart, since few rules bear on it and a search changes many."""
    after = dict(zip(PACK, continuations, strict=True))
    return max(_longest_run(after, card) for card in PACK)


def _longest_run(after: dict[str, tuple[str, ...]], card: str) -> int:
    laid = {card}
    while wanted := [each for each in after[card] if each not in laid]:
        # A card that ends the run is laid only for want of another.
        card = min(wanted, key=lambda each: not after[each])
        laid.add(card)
    return len(laid)


def sizes_without_opera(rules: "Rules") -> list[int]:
    """The table sizes whose hands are too long for a Grand Opéra."""
    longest = longest_opera(rules)
    return [size for size in rules.round_sizes if min(rules.hands(size), default=0) > longest]


def has_opera(rules: "Rules") -> bool:
    possible = len(sizes_without_opera(rules)) < len(rules.round_sizes)
    return rules.grand_opera_condition != "none" and possible


def scores_per_card(rules: "Rules") -> bool:
    return all(rules.price(card) == 1 for card in PACK)


def opera_pays_less(rules: "Rules") -> bool:
    """Whether the average hand pays the winner less, with no sweep to make up for it."""
    usual = sum(map(rules.price, PACK))
    scale = len(PACK) if rules.grand_opera_scale == "per-card" else usual
    return not rules.grand_opera_sweep and scale * rules.grand_opera_multiplier < usual


OPERA_POSSIBLE = Need("no-opera", has_opera)
OPERA = (
    Need("no-opera", lambda rules: rules.grand_opera_condition != "none", "one-without-opera"),
    OPERA_POSSIBLE,
)
PENALTY = Need("no-penalty", lambda rules: rules.scoring_held_penalty != "none")
PRICES = Gist("same-prices", lambda rules: [rules.price(card) for card in PACK])
