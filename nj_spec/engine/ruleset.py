"""A variant's rules, compiled once into the flags and masks that the engine reads."""

from functools import lru_cache
from typing import Final

from nj_spec.cards import INDEX, KING, PACK, mask_of
from nj_spec.engine.masks import KINGS, bit, count, lowest, rank_above
from nj_spec.engine.native import i64
from nj_spec.rules.resolved import Rules

_SIZES: Final = range(13)


class Price:
    """The cards that cost the same when left in hand."""

    def __init__(self, cards: i64, chips: i64) -> None:
        self.cards: Final = cards
        self.chips: Final = chips


class Ruleset:
    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.stakes: Final = [(INDEX[card], stake) for card, stake in rules.stakes.items()]
        self.stake_total: Final[i64] = rules.stake_total
        self.board_cards: Final[i64] = mask_of(rules.board_stakes)
        self.dealer_stakes: Final = rules.board_staked_by == "dealer"
        self.dealer_by_lot: Final = rules.deal_next_dealer == "lot"
        hands = [rules.hands(size) for size in _SIZES]
        self._longest_hands: Final = bytes(max(each, default=0) for each in hands)
        self._long_hands: Final = bytes(each.count(max(each, default=0)) for each in hands)

        self.dealer_opens: Final = rules.play_opener == "dealer"
        self.opens_lowest: Final = rules.play_opening == "lowest"
        self.opens_longest: Final = rules.play_opening == "longest-run"
        # Peers sit side by side in a mask, so each set of them is one pattern, shifted.
        self._peer_pattern: Final[i64] = mask_of(rules.peers(PACK[0]))
        self._first_peers: Final = bytes(INDEX[rules.peers(card)[0]] for card in PACK)
        self._first_above: Final = bytes(INDEX[(rules.continuations(c) or PACK)[0]] for c in PACK)
        self.run_enders: Final[i64] = mask_of(rules.run_enders)
        self._wraps: Final = rules.play_king == "wrap"
        self.stops: Final[i64] = mask_of(rules.stop_cards)
        self.asks_next_first: Final = rules.play_asked_first == "next-player"
        self.may_hold_back: Final = rules.play_holding_back == "allowed"
        self.skips_rank: Final = rules.play_blocked == "skip-rank"
        self.leads_next_held: Final = rules.play_blocked == "next-held"
        self.run_bonus: Final[i64] = rules.play_run_bonus

        self._claims_at_run_end: Final = rules.claim_when == "ends-run"
        self._leads_claim: Final = rules.claim_when != "unless-led"
        self.forgetting_forfeits: Final = rules.claim_forgotten != "no-effect"
        self.forgotten_matches_pot: Final = rules.claim_forgotten == "match-pot"
        self.forgotten_matches_stake: Final = rules.claim_forgotten == "match-stake"

        prices = {card: rules.price(card) for card in PACK}
        self._prices: Final = [
            Price(mask_of([card for card in PACK if prices[card] == chips]), chips)
            for chips in sorted(set(prices.values()))
        ]
        self.overridden: Final[i64] = mask_of(rules.scoring_overrides)
        self._named: Final[i64] = self.board_cards | self.stops | self.overridden
        self.penalises_held: Final = rules.scoring_held_penalty != "none"
        self._held_matches_pot: Final = rules.scoring_held_penalty == "match-pot"
        self.held_to_winner: Final = rules.scoring_held_paid_to == "winner"
        self.penalties_first: Final = rules.scoring_order == "penalties-first"
        self._held_multiplier: Final[i64] = rules.scoring_held_multiplier

        self.has_opera: Final = rules.grand_opera_condition != "none"
        self.opera_alone: Final = rules.grand_opera_condition == "alone"
        self.opera_outlasts_stop: Final = rules.grand_opera_restarts != "none"
        self.opera_outlasts_block: Final = rules.grand_opera_restarts == "any"
        self.opera_sweeps: Final = rules.grand_opera_sweep
        self._opera_per_card: Final = rules.grand_opera_scale == "per-card"
        self.opera_multiplier: Final[i64] = rules.grand_opera_multiplier
        self.opera_sweeps_penalties: Final = rules.grand_opera_penalty_chips == "swept"
        self.opera_waives_penalties: Final = rules.grand_opera_penalty_chips == "waived"

        self.on_credit: Final = rules.game_ruin == "credit"
        self.ruined_at_zero: Final = rules.game_ruined_when == "no-chips"
        self.eliminates: Final = rules.game_ruin == "eliminates"

    def hand_size(self, players: i64, place: i64) -> i64:
        """`place` is 0 for the player after the dealer. With no deal for so many, 0 or less."""
        cards: i64 = self._longest_hands[players]
        return cards if place < self._long_hands[players] else cards - 1

    def deals_evenly(self, players: i64) -> bool:
        return self._long_hands[players] == players

    def peers(self, card: i64) -> i64:
        return self._peer_pattern << self._first_peers[card]

    def alike(self, card: i64) -> i64:
        """This card, and those that no rule tells from it."""
        return bit(card) if bit(card) & self._named else self.peers(card) & ~self._named

    def unlike(self, cards: i64) -> i64:
        """Of cards that are alike, only the first."""
        kept: i64 = 0
        while cards:
            kept |= cards & -cards
            cards &= ~self.alike(lowest(cards))
        return kept

    def continuations(self, card: i64) -> i64:
        """For a card that is not among `run_enders`."""
        return self._peer_pattern << self._first_above[card]

    def skipped_to(self, wanted: i64, ranks_missed: i64) -> i64:
        """The cards wanted once nobody has laid these; none if the run ends there."""
        exhausted = ranks_missed > KING if self._wraps else wanted & KINGS != 0
        return rank_above(wanted) if self.skips_rank and not exhausted else i64(0)

    def claims(self, leads: bool, ends_run: bool) -> bool:
        """Whether a board card, laid at that point of a run, has a claim to make."""
        return (ends_run or not self._claims_at_run_end) and (self._leads_claim or not leads)

    def worth(self, hand: i64, grand_opera: bool) -> i64:
        """On the scale in force for the round, before any multiplier."""
        if grand_opera and self._opera_per_card:
            return count(hand)
        total: i64 = 0
        for price in self._prices:
            total += price.chips * count(hand & price.cards)
        return total

    def held_penalty(self, pot: i64, stake: i64) -> i64:
        if not self.penalises_held:
            return 0
        return self._held_multiplier * (pot if self._held_matches_pot else stake)


ruleset_of: Final = lru_cache(maxsize=64)(Ruleset)
