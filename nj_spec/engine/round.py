"""The play of the cards: `turn` must lay one of `legal`, or pass if `may_pass`.

The numbered comments are the steps of "A round" in docs/game.md.
"""

from typing import Final

from nj_spec.engine.chance import Pack
from nj_spec.engine.faults import ConservationError, IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.masks import ALL_CARDS, MOST_CARDS, SUITED, bit, count, lowest, rank_above
from nj_spec.engine.native import i64
from nj_spec.engine.opening import next_held, opening_cards, opening_denies, passed_over
from nj_spec.engine.purses import Account

PASS: Final[i64] = -1
NO_CARD: Final[i64] = 0


class Hand:
    def __init__(self, seat: i64) -> None:
        self.seat: Final = seat
        self.dealt: i64 = 0
        self.cards: i64 = 0
        self.denied: i64 = 0
        """The cards to which its player has said "sans", whether lacking them or holding back."""
        self.lacks: i64 = 0
        """The cards that it would have had to lead, had it held them."""
        self.came_in_after: i64 = 0
        """The cards laid before its first, once it has laid one."""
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
        self.top: i64 = 0
        """The last card laid, as a set of one."""
        self.over = True
        self.grand_opera = False
        self.held_back = False
        """Someone has passed, who held a card that was wanted."""
        self._seated: list[Account] = []
        """Those whose hands are linked by `next`."""
        self._players: i64 = 0
        self._first: i64 = 0
        self._talon: i64 = 0
        self._in_a_row: i64 = 0
        self._to_ask: i64 = 0
        self._ranks_missed: i64 = 0
        self._waiting: i64 = 0
        """This card claims if its run ends on it, and `_announced` is how."""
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
            hand.lacks, hand.came_in_after = twin.lacks, twin.came_in_after
        self._link()
        self.turn, self.last = self.hands[other.turn.seat], self.hands[other.last.seat]
        self.dealer, self.opener, self._talon = other.dealer, other.opener, other._talon
        self.legal, self.wanted, self.laid = other.legal, other.wanted, other.laid
        self.top, self._first, self._waiting = other.top, other._first, other._waiting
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
        return not self.laid or opening_cards(self.ruleset, dealt) & self._first != 0

    def deal(self, hands: list[int]) -> None:
        """These hands, one for each player still in. Their sizes are the caller's to check."""
        for hand in self.hands:
            hand.dealt = 0
        for account, cards in zip(self.ledger.playing, hands, strict=True):
            self.hands[account.seat].dealt = cards
        self._start()

    def deal_from(self, pack: Pack) -> None:
        ledger = self.ledger
        staying, size = ledger.staying(), ledger.even_hand_size()
        for hand in self.hands:
            is_in = staying & bit(hand.seat)
            hand.dealt = pack.draw(size or ledger.hand_size(hand.seat)) if is_in else NO_CARD
        self._start()

    def _start(self) -> None:
        # 1. Stakes go on the board, hands are dealt, and the opener leads.
        ledger = self.ledger
        ledger.open_round()
        talon = self.ruleset.pack
        for hand in self.hands:
            if hand.dealt & ~talon:
                raise ConservationError("cards")
            talon ^= hand.dealt
            hand.cards, hand.denied, hand.lacks, hand.came_in_after = hand.dealt, 0, 0, ALL_CARDS
        self._link()
        self.dealer, self.opener, self._talon = ledger.dealer, ledger.opener(), talon
        self.over = self.grand_opera = self.held_back = False
        self.laid, self._waiting, self._stopped_after, self._blocked_after = 0, 0, 0, 0
        self.last, self._in_a_row = self.hands[self.opener], 0
        self._lead(opening_cards(self.ruleset, self.last.cards))
        self.last.lacks = opening_denies(self.ruleset, self.legal)

    def _link(self) -> None:
        if self._seated is not self.ledger.playing:
            self._seated, self._players = self.ledger.playing, len(self.ledger.playing)
            for hand in self.hands:
                hand.next = self.hands[self.ledger.after(hand.seat)]

    @property
    def last_card(self) -> i64:
        return lowest(self.top)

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
        if not PASS <= move < MOST_CARDS:
            raise IllegalMoveError
        self.play(NO_CARD if move == PASS else bit(move), announced)

    def play(self, card: i64, announced: bool) -> None:
        """The same, with the card as a set of one, or NO_CARD. Bots never need its number."""
        if not card & self.legal or card & (card - 1):
            self._pass(card)
            return
        before, laid = self.top, self.laid
        if not laid:
            self._first = card
        self.turn.came_in_after = min(self.turn.came_in_after, laid)
        self.turn.cards ^= card
        self.top, self.laid = card, laid | card
        if card & self.ledger.cards_heard:
            self._announce(card, announced, before)
        self.last = self.turn
        # A wild card takes the rank of the card wanted, and is itself for all else.
        rank = self.wanted or self.ruleset.peers(card)
        if not self.turn.cards:
            # 2. An empty hand wins the round.
            self._finish()
        elif card & self.ruleset.stops | rank & self.ruleset.last_ranks:
            # 3. A stop card or a king ends the run, and so does a joker that is led.
            self._stopped_after = self.laid
            is_stop = card & self.ruleset.stops
            self._end_run("stop" if is_stop else "king" if rank & SUITED else "joker")
        else:
            self._ranks_missed = 0
            self._want(rank_above(rank))
            if not self._can_follow():
                self._ask_on()

    def _pass(self, card: i64) -> None:
        if card or not self.may_pass:
            raise IllegalMoveError
        self.held_back |= self.legal & self.wanted != 0
        if self.ledger.chronicle is not None:
            self.ledger.chronicle.passed(self.turn.seat)
        self._ask_on()

    def _announce(self, card: i64, announced: bool, before: i64) -> None:
        """Tells the card, and settles its claim and whatever else is paid for it."""
        seat, leads = self.turn.seat, not self.wanted
        if self.ledger.chronicle is not None:
            self.ledger.chronicle.laid(seat, card, self.wanted, announced)
        if card & self.ruleset.board_cards:
            if self.ruleset.claims(leads, False):
                self.ledger.claim(seat, lowest(card), announced)
            elif self.ruleset.claims(leads, True):
                self._waiting, self._announced = card, announced
        goes_on = not leads and self.turn is self.last
        self._in_a_row = self._in_a_row + 1 if goes_on else i64(1)
        if card & self.ruleset.paid_cards | bit(self._in_a_row) & self.ruleset.paid_rows:
            self.ledger.lay(seat, card, before if goes_on else NO_CARD, self._in_a_row)

    def _want(self, cards: i64) -> None:
        # 4. The next rank is asked once of each player, in playing order.
        self.wanted, self._to_ask = cards, self._players
        if self.ruleset.asks_next_first:
            self.turn = self.turn.next

    def _can_follow(self) -> bool:
        self.legal = self.turn.cards & (self.wanted | self.ruleset.wild)
        return self.legal != 0

    def _ask_on(self) -> None:
        """`turn` says "sans", and so on until someone has a decision to make."""
        while True:
            self.turn.denied |= self.wanted
            if self.ledger.hears_sans:
                self.ledger.deny(self.turn.seat, self.wanted, self.turn is self.last)
            self.turn = self.turn.next
            self._to_ask -= 1
            if not self._to_ask:
                self._block()
            if not self.wanted or self._can_follow():
                return

    def _block(self) -> None:
        # 5. Nobody lays it: the run skips that rank, or ends.
        missing = self.wanted
        if self.ledger.chronicle is not None:
            self.ledger.chronicle.blocked(lowest(missing) >> 2)
        self._blocked_after = self.laid
        self._ranks_missed += 1
        if above := self.ruleset.skipped_to(missing, self._ranks_missed):
            self.turn = self.last
            self._want(above)
            return
        self._end_run("blocked")
        if self.ruleset.leads_next_held:
            self.legal = next_held(self.legal, lowest(missing) >> 2)
            self.last.lacks |= passed_over(lowest(missing) >> 2, self.legal)

    def _end_run(self, cause: str) -> None:
        # 6. The last card's claim comes first, then the run bonus. Its player then leads.
        if self.ledger.chronicle is not None:
            self.ledger.chronicle.run_ended(self.last.seat, cause)
        self._claim_if_waiting()
        self.ledger.end_run(self.last.seat, self.top)
        self._lead(self.last.cards)

    def _lead(self, legal: i64) -> None:
        self.turn, self.wanted, self.legal = self.last, 0, legal

    def _claim_if_waiting(self) -> None:
        if self._waiting == self.top:
            self.ledger.claim(self.last.seat, self.last_card, self._announced)

    def _finish(self) -> None:
        ruleset, ledger, winner = self.ruleset, self.ledger, self.turn
        self._claim_if_waiting()
        self.stop()
        self.grand_opera = self._is_grand_opera(winner)
        # Sets overlap exactly when their sum and their union differ.
        total, union = self._talon + self.laid, self._talon | self.laid
        for hand in self.hands:
            total += hand.cards
            union |= hand.cards
            worth = ruleset.worth(hand.cards, self.grand_opera)
            ledger.show(hand.seat, worth, hand.cards, hand.cards == hand.dealt)
        if total != ruleset.pack or union != ruleset.pack:
            raise ConservationError("cards")
        ledger.close_round(winner.seat, self.grand_opera, self.top, count(self.laid))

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
