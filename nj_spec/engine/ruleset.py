"""A variant's rules, compiled once into the flags and masks that the engine reads."""

from typing import Final

from nj_spec.cards import INDEX, PACK, mask_of
from nj_spec.engine.masks import KINGS, count
from nj_spec.engine.native import i64
from nj_spec.rules.declarations import Rules

# What came between two cards of one player, from the least to the most disturbing.
NO_RESTART: Final[i64] = 0
AFTER_KING: Final[i64] = 1
AFTER_BLOCK: Final[i64] = 2


class Price:
    """The cards that cost the same when left in hand."""

    def __init__(self, cards: i64, chips: i64) -> None:
        self.cards: Final = cards
        self.chips: Final = chips


class Ruleset:
    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.chips_start: Final[i64] = rules.chips_start
        self.stakes: Final = [(INDEX[card], stake) for card, stake in rules.stakes.items()]
        self.stake_total: Final[i64] = rules.stake_total
        self.board_cards: Final[i64] = mask_of(rules.board_stakes)
        self.dealer_stakes: Final = rules.board_staked_by == "dealer"
        self.hand_sizes: Final = bytes(rules.deal_cards.get(size, 0) for size in range(13))

        self.dealer_opens: Final = rules.play_opener == "dealer"
        self.opens_lowest: Final = rules.play_opening == "lowest"
        self.opens_longest: Final = rules.play_opening == "longest-run"
        self.follows_suit: Final = rules.play_suits == "followed"
        self.may_hold_back: Final = rules.play_holding_back == "allowed"
        self.wraps: Final = rules.play_king == "wrap"
        self.stops: Final[i64] = mask_of(rules.play_stops)
        self.run_enders: Final[i64] = self.stops if self.wraps else self.stops | KINGS
        self.skips_rank: Final = rules.play_blocked == "skip-rank"
        self.leads_next_held: Final = rules.play_blocked == "next-held"
        self.run_bonus: Final[i64] = rules.play_run_bonus

        self.claims_at_run_end: Final = rules.claim_when == "ends-run"
        self.forgetting_forfeits: Final = rules.claim_forgotten != "no-effect"
        self.forgotten_matches_pot: Final = rules.claim_forgotten == "match-pot"
        self.forgotten_matches_stake: Final = rules.claim_forgotten == "match-stake"

        self.prices: Final = [
            Price(mask_of([card for card in PACK if rules.price(card) == chips]), chips)
            for chips in sorted({rules.price(card) for card in PACK})
        ]
        self.overridden: Final[i64] = mask_of(rules.scoring_overrides)
        self.penalises_held: Final = rules.scoring_held_penalty != "none"
        self.held_matches_pot: Final = rules.scoring_held_penalty == "match-pot"

        restarts = {"none": NO_RESTART, "after-king": AFTER_KING, "any": AFTER_BLOCK}
        self.has_opera: Final = rules.grand_opera_condition != "none"
        self.opera_alone: Final = rules.grand_opera_condition == "alone"
        self.opera_restarts: Final[i64] = restarts[rules.grand_opera_restarts]
        self.opera_sweeps: Final = rules.grand_opera_sweep
        self.opera_per_card: Final = rules.grand_opera_scale == "per-card"
        self.opera_multiplier: Final[i64] = rules.grand_opera_multiplier
        self.opera_sweeps_penalties: Final = rules.grand_opera_penalty_chips == "swept"
        self.opera_waives_penalties: Final = rules.grand_opera_penalty_chips == "waived"

        self.on_credit: Final = rules.game_ruin == "credit"
        self.eliminates: Final = rules.game_ruin == "eliminates"
        self.round_limit: Final[i64] = rules.game_rounds or 0

    def price_of(self, hand: i64) -> i64:
        total: i64 = 0
        for price in self.prices:
            total += price.chips * count(hand & price.cards)
        return total
