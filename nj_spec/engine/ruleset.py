"""A variant's rules, compiled once into the flags and masks that the engine reads."""

from functools import lru_cache
from typing import Final

from nj_spec.cards import CARDS, INDEX, JOKERS, KING, mask_of
from nj_spec.engine.dues import ANY_ROW, Due
from nj_spec.engine.masks import ALL_CARDS, KINGS, bit, count, rank_above, whole_rank
from nj_spec.engine.native import i64
from nj_spec.rules.payments import Payment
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
        self.pack: Final[i64] = mask_of(rules.pack)
        self.wild: Final[i64] = mask_of(rules.wild_cards)
        self.stakes: Final = list(rules.stakes.items())
        self.stake_total: Final[i64] = rules.stake_total
        self.board_cards: Final[i64] = mask_of(rules.board_stakes)
        order = list(rules.stakes)
        self._places: Final = bytes([*order, card].index(card) for card in CARDS)
        self._chips: Final = [rules.chips_for(size) for size in _SIZES]
        self._round_limits: Final = [rules.round_limit(size) or 0 for size in _SIZES]
        self.dealer_by_lot: Final = rules.deal_next_dealer == "lot"
        hands = [rules.hands(size) for size in _SIZES]
        self._longest_hands: Final = bytes(max(each, default=0) for each in hands)
        self._long_hands: Final = bytes(each.count(max(each, default=0)) for each in hands)

        self.dealer_opens: Final = rules.play_opener == "dealer"
        self.opens_lowest: Final = rules.play_opening == "lowest"
        self.opens_longest: Final = rules.play_opening == "longest-run"
        self._follows_suit: Final = rules.play_suits == "followed"
        self.run_enders: Final[i64] = mask_of(rules.run_enders)
        self.wraps: Final = rules.play_king == "wrap"
        self.last_ranks: Final[i64] = mask_of(JOKERS) | (0 if self.wraps else KINGS)
        """No card follows these."""
        self.stops: Final[i64] = mask_of(rules.stop_cards)
        self.asks_next_first: Final = rules.play_asked_first == "next-player"
        self.may_hold_back: Final = rules.play_holding_back == "allowed"
        self.skips_rank: Final = rules.play_blocked == "skip-rank"
        self.leads_next_held: Final = rules.play_blocked == "next-held"

        self._claims_at_run_end: Final = rules.claim_when == "ends-run"
        self._leads_claim: Final = rules.claim_when != "unless-led"
        self.forgetting_forfeits: Final = rules.claim_forgotten != "no-effect"
        self.claims_by_call: Final = rules.claim_by == "call"

        prices = {card: rules.price(card) for card in rules.pack}
        self._prices: Final = [
            Price(mask_of([card for card in prices if prices[card] == chips]), chips)
            for chips in sorted(set(prices.values()))
        ]
        self.overridden: Final[i64] = mask_of(rules.scoring_overrides)
        paid_for = mask_of(card for each in rules.all_payments for card in each.cards + each.after)
        self._named: Final[i64] = paid_for | self.stops | self.overridden | self.wild

        self.has_opera: Final = rules.grand_opera_condition != "none"
        self.opera_alone: Final = rules.grand_opera_condition == "alone"
        self.opera_outlasts_stop: Final = rules.grand_opera_restarts != "none"
        self.opera_outlasts_block: Final = rules.grand_opera_restarts == "any"
        self._opera_per_card: Final = rules.grand_opera_scale == "per-card"
        self.opera_multiplier: Final[i64] = rules.grand_opera_multiplier

        self.has_kitty: Final = rules.has_kitty
        self.shares_leftover: Final = rules.game_leftover == "shared"
        self.gives_leftover: Final = rules.game_leftover != "nobody"
        self.on_credit: Final = rules.game_ruin == "credit"
        self.ruined_at_zero: Final = rules.game_ruined_when == "no-chips"
        self.eliminates: Final = rules.game_ruin == "eliminates"

        board, payments = tuple(rules.stakes), rules.all_payments
        self.tabs: Final = [each.key for each in payments if each.rule]
        dues = [
            (each, Due(each, number, board, self.tabs.index(each.key) if each.rule else -1))
            for number, each in enumerate(payments)
        ]
        self.noted: Final = {each.note: due for each, due in dues if each.is_noted}
        self.at_opening: Final = _falling(dues, "round-starts deals")
        self.on_claim: Final = _falling(dues, "claims")
        self.on_forgetting: Final = _falling(dues, "forgets")
        self.on_lay: Final = _falling(dues, "lays")
        self.on_pass: Final = _falling(dues, "passes")
        self.on_sans: Final = _falling(dues, "passes says-sans")
        self.on_bonus: Final = _falling(dues, "earns-bonus")
        self.on_run_end: Final = _falling(dues, "ends-run")
        self.on_loss: Final = _falling(dues, "loses")
        self.on_opera_loss: Final = _falling(dues, "loses", True)
        self.at_closing: Final = _falling(dues, "goes-out left-with laid-nothing")
        self.at_opera_closing: Final = _falling(
            dues, "grand-opera goes-out left-with laid-nothing", True
        )
        self.pays_runs: Final = bool(self.on_bonus or self.on_run_end)
        self.paid_cards: i64 = 0
        self.paid_rows: i64 = 0
        """A payment for laying falls only on one of these cards, or at one of these places."""
        for due in self.on_lay:
            if due.rows == ANY_ROW:
                self.paid_cards |= due.cards or ALL_CARDS
            else:
                self.paid_rows |= due.rows
        self.paying_cards: Final = (
            ALL_CARDS if self.paid_rows else self.board_cards | self.paid_cards
        )
        """Laying any other can neither move a chip nor count towards it."""

    def place(self, card: i64) -> i64:
        """In board order. Past the end, for a card with no box."""
        return self._places[card]

    def chips_start(self, starters: i64) -> i64:
        return self._chips[starters]

    def round_limit(self, starters: i64) -> i64:
        """0 for none."""
        return self._round_limits[starters]

    def hand_size(self, players: i64, place: i64) -> i64:
        """`place` is 0 for the player after the dealer. With no deal for so many, 0 or less."""
        cards: i64 = self._longest_hands[players]
        return cards if place < self._long_hands[players] else cards - 1

    def deals_evenly(self, players: i64) -> bool:
        return self._long_hands[players] == players

    def peers(self, card: i64) -> i64:
        """The cards that would do in a run in place of this set of one."""
        return card if self._follows_suit else whole_rank(card)

    def alike(self, card: i64) -> i64:
        """This set of one card, and those that no rule tells from it."""
        return card if card & self._named else self.peers(card) & ~self._named

    def unlike(self, cards: i64) -> i64:
        """Of cards that are alike, only the first."""
        kept: i64 = 0
        while cards:
            kept |= cards & -cards
            cards &= ~self.alike(cards & -cards)
        return kept

    def skipped_to(self, wanted: i64, ranks_missed: i64) -> i64:
        """The cards wanted once nobody has laid these; none if the run ends there."""
        if not self.skips_rank or wanted & self.last_ranks or ranks_missed > KING:
            return 0
        return rank_above(wanted)

    def claims(self, leads: bool, ends_run: bool) -> bool:
        """Whether a board card, laid at that point of a run, has a claim to make."""
        return (ends_run or not self._claims_at_run_end) and (self._leads_claim or not leads)

    def may_claim(self, card: str, leads: bool) -> bool:
        """Whether a card may win its box, before it is known whether it will end its run."""
        return bit(INDEX[card]) & self.board_cards != 0 and self.claims(leads, True)

    def allows_opera(self, hand_size: int, others_laid: bool) -> bool:
        """As far as can be told without the order of the cards."""
        fits = self.has_opera and hand_size <= self.rules.longest_opera
        return fits and not (others_laid and self.opera_alone)

    def worth(self, hand: i64, grand_opera: bool) -> i64:
        """On the scale in force for the round, before any multiplier."""
        if grand_opera and self._opera_per_card:
            return count(hand)
        total: i64 = 0
        for price in self._prices:
            total += price.chips * count(hand & price.cards)
        return total

    def held_penalty(self, card: i64, pot: i64, stake: i64) -> i64:
        """What a loser would pay for this card, beyond its price."""
        total: i64 = 0
        for due in self.on_loss:
            if due.cards & bit(card):
                total += due.for_box(pot, stake)
        return total


def _falling(dues: list[tuple[Payment, Due]], moments: str, opera: bool = False) -> list[Due]:
    return [
        due for each, due in dues if each.when in moments.split() and each.opera in (None, opera)
    ]


ruleset_of: Final = lru_cache(maxsize=64)(Ruleset)
