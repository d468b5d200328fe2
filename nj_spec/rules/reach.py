"""What a set of rules makes impossible, and so which of its values cannot matter."""

from typing import Any

from nj_spec.cards import KING, PACK, RANKS, SUITS, rank_of
from nj_spec.rules.declarations import RULES, Rules


def longest_opera(rules: Rules) -> int:
    """An upper bound on the size of a hand that can make a Grand Opéra."""
    run_can_end = rules.play_king == "new-run" or bool(rules.play_stops)
    restarts = rules.grand_opera_restarts
    if restarts == "any" or (restarts == "after-king" and run_can_end):
        return len(PACK)
    suit_groups = list(SUITS) if rules.play_suits == "followed" else ["".join(SUITS)]
    return max(_longest_run(rules, rank, suits) for rank in range(13) for suits in suit_groups)


def _longest_run(rules: Rules, rank: int, suits: str) -> int:
    # Stop cards are laid only for want of another, since they end the run.
    left = [[name + suit in rules.play_stops for suit in suits] for name in RANKS]
    length = 0
    while left[rank]:
        length += 1
        if all(left[rank]) or (rank == KING and rules.play_king == "new-run"):
            break
        left[rank].remove(False)
        rank = (rank + 1) % 13
    return length


def sizes_without_opera(rules: Rules) -> list[int]:
    """The table sizes whose hands are too long for a Grand Opéra."""
    longest = longest_opera(rules)
    return [size for size in rules.round_sizes if rules.deal_cards.get(size, 0) > longest]


def has_opera(rules: Rules) -> bool:
    possible = len(sizes_without_opera(rules)) < len(rules.round_sizes)
    return rules.grand_opera_condition != "none" and possible


def is_opera_detail(key: str) -> bool:
    return RULES[key].section == "grand_opera" and key != "grand_opera.condition"


def scores_per_card(rules: Rules) -> bool:
    return all(rules.price(card) == 1 for card in PACK)


def why_moot(rules: Rules, key: str, value: Any) -> str | None:
    """Why giving this rule that other value would change no game, if that is certain."""
    rule, other = RULES[key], rules.changed({key: value})
    pair = {rules[key], other[key]}
    if rule.manners:
        return "manners"
    if rule.section == "grand_opera" and not has_opera(rules) and not has_opera(other):
        return "no-opera"
    match key:
        case "grand_opera.scale" if scores_per_card(rules):
            return "per-card-anyway"
        case "grand_opera.penalty_chips" if rules.scoring_held_penalty == "none":
            return "no-penalty"
        case "grand_opera.penalty_chips" if "waived" not in pair and not rules.grand_opera_sweep:
            return "no-sweep"
        case "grand_opera.restarts" if (
            "any" not in pair and rules.play_king == "wrap" and not rules.play_stops
        ):
            return "no-restart"
        case "play.stops" if rules.play_king == "new-run" and all(
            rank_of(card) == KING for card in set(rules.play_stops) ^ set(other.play_stops)
        ):
            return "kings-stop-anyway"
        case "scoring.cards" | "scoring.overrides" if all(
            rules.price(card) == other.price(card) for card in PACK
        ):
            return "same-prices"
        case "deal.cards" if all(
            rules.deal_cards.get(size) == other.deal_cards.get(size)
            for size in {*rules.round_sizes, *other.round_sizes}
        ):
            return "unused-row"
    return None
