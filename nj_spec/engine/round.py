"""The play of the cards: `turn` must lay one of `legal`, or pass if `may_pass`.

The numbered comments are the steps of "A round" in docs/game.md.
"""

from typing import Final

from nj_spec.engine.chance import Pack
from nj_spec.engine.faults import ConservationError, IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.masks import KINGS, MOST_CARDS, SUITED, bit, count, lowest, rank_above
from nj_spec.engine.native import i64
from nj_spec.engine.opening import next_held, opening_cards, opening_denies, passed_over

PASS: Final[i64] = -1


class Hand:
    def __init__(self, seat: i64) -> None:
        self.seat: Final = seat
        self.dealt: i64 = 0
        self.cards: i64 = 0
        self.denied: i64 = 0
        """The cards to which its player has said "sans", whether lacking them or holding back."""
        self.lacks: i64 = 0
        """The cards that it would have had to lead, had it held them."""
        self.first: i64 = 0
        self.came_in_after: i64 = 0
        """The first card that it laid, and the cards laid before that one."""
        self.next = self
        """The hand that plays after it."""


class Round:
    """Deal, then `apply` moves until it is `over`. It can then be dealt again."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger: Final = ledger
        self.ruleset: Final = ledger.ruleset
        self.hands: Final = [Hand(account.seat) for account in ledger.accounts]
        """By seat. Those who have left the game hold nothing."""
        self.dealer: i64 = 0
        self.opener: i64 = 0
        self.turn: Hand = self.hands[0]
        """Whose decision it is; the winner, once the round is over."""
        self.legal: i64 = 0
        self.wanted: i64 = 0
        """The cards that would continue the run; none when a run is to be led."""
        self.laid: i64 = 0
        self.last: Hand = self.turn
        self.last_card: i64 = 0
        self.over = True
        self.grand_opera = False
        self.held_back = False
        """Someone has passed, who held a card that was wanted."""
        self._talon: i64 = 0
        self._in_a_row: i64 = 0
        self._to_ask: i64 = 0
        self._ranks_missed: i64 = 0
        self._claim_waits = False
        """The last card will claim if it ends its run, and `_announced` is how."""
        self._announced = True
        # For the Grand Opéra: the cards laid when a run last stopped, and was last blocked.
        self._stopped_after: i64 = 0
        self._blocked_after: i64 = 0

    def copy(self) -> "Round":
        """With a ledger of its own, which has no chronicle."""
        copy = Round(self.ledger.copy())
        copy.take_over(self)
        return copy

    def take_over(self, other: "Round") -> None:
        """Become like another round at the same table, chips included."""
        self.ledger.take_over(other.ledger)
        for hand in self.hands:
            twin = other.hands[hand.seat]
            hand.dealt, hand.cards, hand.denied = twin.dealt, twin.cards, twin.denied
            hand.lacks, hand.first, hand.came_in_after = twin.lacks, twin.first, twin.came_in_after
            hand.next = self.hands[twin.next.seat]
        self.turn, self.last = self.hands[other.turn.seat], self.hands[other.last.seat]
        self.dealer, self.opener, self._talon = other.dealer, other.opener, other._talon
        self.legal, self.wanted, self.laid = other.legal, other.wanted, other.laid
        self.last_card, self._claim_waits = other.last_card, other._claim_waits
        self._announced, self._in_a_row = other._announced, other._in_a_row
        self.over, self.grand_opera = other.over, other.grand_opera
        self._to_ask, self._ranks_missed = other._to_ask, other._ranks_missed
        self._stopped_after, self._blocked_after = other._stopped_after, other._blocked_after

    def stop(self) -> None:
        self.over, self.legal, self.wanted = True, 0, 0

    def suppose(self, seat: i64, cards: i64) -> None:
        """A waiting player holds these instead. The talon holds whatever no hand does."""
        hand = self.hands[seat]
        change = hand.cards ^ cards
        hand.cards, hand.dealt, self._talon = cards, hand.dealt ^ change, self._talon ^ change

    def could_have_opened(self, cards: i64) -> bool:
        """Whether the round's first card was legal, if the opener holds these now."""
        hand = self.hands[self.opener]
        dealt = hand.dealt ^ hand.cards ^ cards
        return not self.laid or opening_cards(self.ruleset, dealt) & hand.first != 0

    def deal(self, hands: list[int]) -> None:
        """These hands, one for each player still in. Their sizes are the caller's to check."""
        for hand in self.hands:
            hand.dealt = 0
        for account, cards in zip(self.ledger.playing, hands, strict=True):
            self.hands[account.seat].dealt = cards
        self._start()

    def deal_from(self, pack: Pack) -> None:
        ledger = self.ledger
        for hand in self.hands:
            hand.dealt = 0
        for account in ledger.playing:
            self.hands[account.seat].dealt = pack.draw(ledger.hand_size(account.seat))
        self._start()

    def _start(self) -> None:
        # 1. Stakes go on the board, hands are dealt, and the opener leads.
        ledger = self.ledger
        ledger.open_round()
        self._talon = self.ruleset.pack
        for hand in self.hands:
            if hand.dealt & ~self._talon:
                raise ConservationError("cards")
            self._talon ^= hand.dealt
            hand.cards, hand.denied, hand.lacks = hand.dealt, 0, 0
            hand.next = self.hands[ledger.after(hand.seat)]
        self.dealer, self.opener = ledger.dealer, ledger.opener()
        self.over = self.grand_opera = self.held_back = False
        self.laid, self._stopped_after, self._blocked_after = 0, 0, 0
        self.last = self.hands[self.opener]
        self._lead(opening_cards(self.ruleset, self.last.cards))
        self.last.lacks = opening_denies(self.ruleset, self.legal)

    @property
    def may_pass(self) -> bool:
        """Nobody has to lay a wild card."""
        return self.wanted != 0 and (self.ruleset.may_hold_back or not self.legal & self.wanted)

    @property
    def was_blocked(self) -> bool:
        return self._blocked_after != 0

    def in_hands(self) -> i64:
        return self.ruleset.pack ^ self._talon ^ self.laid

    def apply(self, move: i64, announced: bool = True) -> None:
        """Lay a card, with or without remembering its claim, or PASS."""
        if move == PASS and self.may_pass:
            self.held_back |= self.legal & self.wanted != 0
            if self.ledger.chronicle is not None:
                self.ledger.chronicle.passed(self.turn.seat)
            self._deny(self.turn)
            self._ask(self.turn.next, self._to_ask)
        elif 0 <= move < MOST_CARDS and self.legal & bit(move):
            self._lay(move, announced)
        else:
            raise IllegalMoveError

    def _lay(self, card: i64, announced: bool) -> None:
        mask, before = bit(card), self.last_card
        goes_on = self.wanted != 0 and self.turn is self.last
        self._put_down(card, mask, announced)
        if mask & self.ruleset.board_cards:
            self._claim(card, announced)
        if self.ruleset.pays_lays:
            self._in_a_row = self._in_a_row + 1 if goes_on else i64(1)
            self.ledger.lay(
                self.turn.seat, card, bit(before) if goes_on else i64(0), self._in_a_row
            )
        if not self.turn.cards:
            # 2. An empty hand wins the round.
            self._finish()
        elif self.wanted and not mask & self.wanted:
            self._stand_in(mask)
        elif mask & self.ruleset.run_enders:
            self._stop_run(
                "stop" if mask & self.ruleset.stops else "king" if mask & SUITED else "joker"
            )
        else:
            self._ranks_missed = 0
            self._want(self.ruleset.continuations(card))

    def _stand_in(self, mask: i64) -> None:
        """A wild card takes the rank of the card wanted, and is itself for all else."""
        if mask & self.ruleset.stops:
            self._stop_run("stop")
        elif self.wanted & KINGS and not self.ruleset.wraps:
            self._stop_run("king")
        else:
            self._ranks_missed = 0
            self._want(rank_above(self.wanted))

    def _stop_run(self, cause: str) -> None:
        # 3. A stop card or a king ends the run, and so does a joker that is led.
        self._stopped_after = self.laid
        self._end_run(cause)
        self._lead(self.last.cards)

    def _put_down(self, card: i64, mask: i64, announced: bool) -> None:
        hand = self.last = self.turn
        if hand.cards == hand.dealt:
            hand.first, hand.came_in_after = mask, self.laid
        hand.cards ^= mask
        self.laid |= mask
        self.last_card, self._claim_waits = card, False
        chronicle = self.ledger.chronicle
        if chronicle is None:
            return
        if self.wanted and not mask & self.wanted:
            chronicle.laid_wild(hand.seat, card, announced, self.wanted)
        else:
            chronicle.laid(hand.seat, card, not self.wanted, announced)

    def _want(self, cards: i64) -> None:
        # 4. The next rank is asked once of each player, in playing order.
        self.wanted = cards
        self._ask(
            self.last.next if self.ruleset.asks_next_first else self.last,
            len(self.ledger.playing),
        )

    def _ask(self, hand: Hand, players: i64) -> None:
        fitting = self.wanted | self.ruleset.wild
        while players:
            players -= 1
            if hand.cards & fitting:
                self.turn, self.legal, self._to_ask = hand, hand.cards & fitting, players
                return
            self._deny(hand)
            hand = hand.next
        self._block()

    def _deny(self, hand: Hand) -> None:
        hand.denied |= self.wanted
        if self.ledger.chronicle is not None:
            self.ledger.chronicle.denied(hand.seat, self.wanted)
        if self.ruleset.pays_passes:
            self.ledger.deny(hand.seat, hand is self.last)

    def _block(self) -> None:
        # 5. Nobody lays it: the run skips that rank, or ends.
        ruleset, missing = self.ruleset, lowest(self.wanted) >> 2
        if self.ledger.chronicle is not None:
            self.ledger.chronicle.blocked(missing)
        self._blocked_after = self.laid
        self._ranks_missed += 1
        if above := ruleset.skipped_to(self.wanted, self._ranks_missed):
            self._want(above)
            return
        self._end_run("blocked")
        self._lead(self.last.cards)
        if ruleset.leads_next_held:
            self.legal = next_held(self.legal, missing)
            self.last.lacks |= passed_over(missing, self.legal)

    def _end_run(self, cause: str) -> None:
        # 6. The last card's claim comes first, then the run bonus.
        if self.ledger.chronicle is not None:
            self.ledger.chronicle.run_ended(self.last.seat, cause)
        self._claim_if_waiting()
        self.ledger.end_run(self.last.seat, self.last_card)

    def _lead(self, legal: i64) -> None:
        self.turn, self.wanted, self.legal = self.last, 0, legal

    def _claim(self, card: i64, announced: bool) -> None:
        leads = not self.wanted
        if self.ruleset.claims(leads, False):
            self.ledger.claim(self.last.seat, card, announced)
        else:
            self._claim_waits, self._announced = self.ruleset.claims(leads, True), announced

    def _claim_if_waiting(self) -> None:
        if self._claim_waits:
            self.ledger.claim(self.last.seat, self.last_card, self._announced)

    def _finish(self) -> None:
        ruleset, ledger, winner = self.ruleset, self.ledger, self.turn
        self._claim_if_waiting()
        self.stop()
        self.grand_opera = self._is_grand_opera(winner)
        self._check_cards()
        for hand in self.hands:
            worth = ruleset.worth(hand.cards, self.grand_opera)
            ledger.show(hand.seat, worth, hand.cards, hand.cards == hand.dealt)
        ledger.close_round(winner.seat, self.grand_opera, bit(self.last_card), count(self.laid))

    def _is_grand_opera(self, winner: Hand) -> bool:
        ruleset, before = self.ruleset, winner.came_in_after
        # `laid` only grows, so the larger of two is the later.
        return (
            ruleset.has_opera
            and self.laid == before | winner.dealt
            and (not before or not ruleset.opera_alone)
            and (self._stopped_after <= before or ruleset.opera_outlasts_stop)
            and (self._blocked_after <= before or ruleset.opera_outlasts_block)
        )

    def _check_cards(self) -> None:
        # Sets overlap exactly when their sum and their union differ.
        total, union = self._talon + self.laid, self._talon | self.laid
        for hand in self.hands:
            total += hand.cards
            union |= hand.cards
        if total != self.ruleset.pack or union != self.ruleset.pack:
            raise ConservationError("cards")
