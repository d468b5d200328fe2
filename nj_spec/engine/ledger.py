"""A game's chips. The ledger alone moves them, by the rules' payments, and it never sees a move.

A round is `open_round`, whatever happens in play, `show` for each loser, then `close_round`.
Card play makes those calls, and so does a round known only by its outcome.
"""

from typing import Any, Final

from nj_spec.cards import CARDS, INDEX, KITTY
from nj_spec.engine import dues
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.dues import Due
from nj_spec.engine.events import Forfeited, Ruined, Won
from nj_spec.engine.faults import AmountError, ConservationError
from nj_spec.engine.masks import ALL_CARDS, bit, count, lowest
from nj_spec.engine.native import i64
from nj_spec.engine.purses import Account, Box, Purse
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.seats import NO_CLOCK, Clock, Seats

MOST_CHIPS: Final[i64] = 1_000_000_000_000_000
_BEYOND: Final[i64] = 1 << 61


class Tab:
    """How often one payment has moved chips in this round, and how many."""

    def __init__(self) -> None:
        self.times: i64 = 0
        self.chips: i64 = 0


class Ledger(Seats):
    def __init__(self, ruleset: Ruleset, size: i64, starters: i64 = 0, clock: Clock = NO_CLOCK):
        """`starters` is how many begin the game, if some seats are for people who come later."""
        super().__init__(ruleset, size, starters or size, clock)
        self.chips_start: Final = ruleset.chips_start(self.starters)
        self.boxes: Final = [Box(card, stake) for card, stake in ruleset.stakes]
        """In board order."""
        self.kitty: Final = Box(KITTY)
        self.chronicle: Chronicle | None = None
        """It is told what happens. No rule depends on there being one."""
        self.cards_heard = ruleset.paying_cards
        self.hears_sans = bool(ruleset.on_sans)
        """What must be reported of the play: with no chronicle, only what may move a chip."""
        self.winner = self.accounts[0]
        """Of the last round."""
        # In this round so far, for the metrics.
        self.pots_taken: i64 = 0
        self.chips_taken: i64 = 0
        self.carried_over: i64 = 0
        self.someone_short = False
        self.a_claim_forgotten = False
        self.a_run_ended = False
        self.tabs: Final = [Tab() for _ in ruleset.tabs]
        self._all_chips: i64 = 0
        self.start_game(size - 1)

    def start_game(self, dealer: i64, awaited: i64 = 0) -> None:
        self._seat_all(dealer, awaited)
        for account in self.accounts:
            account.chips = i64(0) if awaited & bit(account.seat) else self.chips_start
            account.borrowed = 0
        for box in self.boxes:
            box.chips = 0
        self.kitty.chips = 0
        self._all_chips = self._count_chips()

    def set_position(self, chips: dict[int, int], pots: dict[str, int]) -> None:
        """These seats and these boxes hold so much, wherever it came from."""
        for seat, amount in chips.items():
            self.accounts[seat].chips = amount
        for card, amount in pots.items():
            (self.kitty if card == KITTY else self.box_of(INDEX[card])).chips = amount
        self._all_chips = self._count_chips()

    def resume(self, rounds: i64, short: i64) -> None:
        """So many rounds came before this one, in which these seats have run short."""
        self.rounds = rounds
        for account in self.accounts:
            account.short = short & bit(account.seat) != 0

    def take_over(self, other: "Ledger") -> None:
        """Continue the game of a ledger with as many seats. Its rules may differ."""
        self._take_seats(other)
        for account in self.accounts:
            theirs = other.accounts[account.seat]
            account.chips, account.short = theirs.chips, theirs.short
            account.borrowed = theirs.borrowed
        for box in self.boxes:
            box.chips = other.box_of(box.card).chips if box.mask & other.ruleset.board_cards else 0
        self.kitty.chips = other.kitty.chips if self.ruleset.has_kitty else i64(0)
        self.winner, self._all_chips = self.accounts[other.winner.seat], self._count_chips()

    def copy(self) -> "Ledger":
        """With no chronicle."""
        copy = Ledger(self.ruleset, len(self.accounts), self.starters, self.clock)
        copy.take_over(self)
        return copy

    def tell(self, chronicle: Chronicle | None) -> None:
        self.chronicle = chronicle
        self.cards_heard = self.ruleset.paying_cards if chronicle is None else ALL_CARDS
        self.hears_sans = chronicle is not None or bool(self.ruleset.on_sans)

    def chips(self) -> tuple[int, ...]:
        return tuple([int(account.chips) for account in self.accounts])

    def pots(self) -> dict[Any, int]:
        pots = [*self.boxes, self.kitty] if self.ruleset.has_kitty else self.boxes
        return {pot.name: int(pot.chips) for pot in pots}

    def box_of(self, card: i64) -> Box:
        return self.boxes[self.ruleset.place(card)]

    def on_board(self) -> i64:
        total: i64 = 0
        for box in self.boxes:
            total += box.chips
        return total

    def heirs(self) -> i64:
        """The seats that get the board and the kitty, once the game is over."""
        if not self.ruleset.gives_leftover or not self.rounds or not self.over:
            return 0
        if not self.ruleset.shares_leftover:
            return bit(self.winner.seat)
        seats: i64 = 0
        for account in self.last_playing:
            seats |= bit(account.seat)
        return seats

    def leftover(self, seat: i64) -> i64:
        """It stays on the table, since a game that ruin has ended may yet go on."""
        heirs = self.heirs()
        return (self.on_board() + self.kitty.chips) // count(heirs) if heirs & bit(seat) else i64(0)

    def standing(self, seat: i64) -> i64:
        """The chips that count towards winning."""
        return self._standing(self.accounts[seat])

    def _standing(self, account: Account) -> i64:
        own = account.chips - account.borrowed
        return own + self.leftover(account.seat) if self.ruleset.gives_leftover else own

    def leaders(self) -> i64:
        """Those who stand best among the last round's players."""
        best = -_BEYOND
        seats: i64 = 0
        for account in self.last_playing:
            standing = self._standing(account)
            # With no branch, since nothing could foretell which way it goes.
            seats = seats * i64(standing <= best) | i64(standing >= best) << account.seat
            best = max(best, standing)
        return seats

    def winners(self) -> i64:
        return self.leaders() if self.rounds and self.over else i64(0)

    def least_to_play(self) -> i64:
        """The fewest chips with which a player who owes nothing is not ruined, credit aside."""
        return i64(1) if self.ruleset.ruined_at_zero else self.ruleset.stake_total

    def open_round(self) -> None:
        self.last_playing = self.playing
        self.pots_taken = self.chips_taken = 0
        self.a_claim_forgotten = self.a_run_ended = False
        for tab in self.tabs:
            tab.times = tab.chips = 0
        for account in self.playing:
            account.short = account.laid_nothing = False
            account.hand_cost = account.left = account.noted = 0
        for due in self.ruleset.at_opening:
            self._open(due)

    def _open(self, due: Due) -> None:
        # Stakes that are paid in full reach the boxes together, unless each balance is wanted.
        chronicle, total = self.chronicle, self.ruleset.stake_total
        together = due.is_stakes and (chronicle is None or not chronicle.keeps_balances)
        stakers: i64 = 0
        for account in self.playing:
            if due.when == dues.DEALS and account.seat != self.dealer:
                continue
            if together and (account.chips >= total or account.may_owe):
                account.chips = _bounded(account.chips - total)
                stakers += 1
                if chronicle is not None:
                    chronicle.staked(self.ruleset, account.seat, due.key)
            else:
                self._fall(due, account, ALL_CARDS)
        if stakers:
            for box in self.boxes:
                box.chips = _bounded(box.chips + stakers * box.stake)

    def claim(self, seat: i64, card: i64, announced: bool) -> None:
        ruleset, forfeits = self.ruleset, not announced and self.ruleset.forgetting_forfeits
        self.a_claim_forgotten |= not announced
        if forfeits and self.chronicle is not None:
            self.chronicle.note(Forfeited(seat, CARDS[card], self.box_of(card).chips))
        for due in ruleset.on_forgetting if forfeits else ruleset.on_claim:
            self._pay(due, self.accounts[seat], self.box_of(card))

    def lay(self, seat: i64, card: i64, before: i64, in_a_row: i64) -> None:
        """Sets of one: the card, and the run's previous one if that was the same player's."""
        for due in self.ruleset.on_lay:
            if (not due.after or due.after & before) and due.rows & bit(in_a_row):
                self._fall(due, self.accounts[seat], card)

    def deny(self, seat: i64, wanted: i64, laid_last: bool) -> None:
        if self.chronicle is not None:
            self.chronicle.denied(seat, wanted)
        for due in self.ruleset.on_sans if laid_last else self.ruleset.on_pass:
            self._pay(due, self.accounts[seat], self.kitty)

    def pay_bonus(self, seat: i64) -> None:
        for due in self.ruleset.on_bonus:
            self._fall(due, self.accounts[seat], 0)

    def end_run(self, seat: i64, card: i64) -> None:
        self.a_run_ended = True
        if self.ruleset.pays_runs:
            self.pay_bonus(seat)
            for due in self.ruleset.on_run_end:
                self._fall(due, self.accounts[seat], card)

    def note(self, key: str, seat: i64) -> None:
        """A table has seen this payment fall. One that closes the round waits for its turn."""
        due, account = self.ruleset.noted[key], self.accounts[seat]
        if due.closes:
            account.noted |= due.mask
        else:
            self._pay(due, account, self.kitty)

    def show(self, seat: i64, worth: i64, cards: i64, laid_nothing: bool = False) -> None:
        """A loser's hand: what `Ruleset.worth` makes of it, and the cards known to be in it."""
        account = self.accounts[seat]
        account.hand_cost, account.left, account.laid_nothing = worth, cards, laid_nothing

    def close_round(self, seat: i64, grand_opera: bool, last: i64 = 0, laid: i64 = 0) -> None:
        """If they are known, `last` holds the winner's last card, and `laid` counts all cards."""
        ruleset, winner, chronicle = self.ruleset, self.accounts[seat], self.chronicle
        self.winner = winner
        if chronicle is not None:
            chronicle.note(Won(seat, grand_opera))
        if grand_opera:
            for box in self.boxes:
                box.unfined = box.chips
        for loser in self.playing:
            if loser is not winner:
                loser.hand_cost *= ruleset.opera_multiplier if grand_opera else i64(1)
                for due in ruleset.on_opera_loss if grand_opera else ruleset.on_loss:
                    self._fall(due, loser, loser.left)
        for due in ruleset.at_opera_closing if grand_opera else ruleset.at_closing:
            for account in self.playing:
                self._close(due, account, last)
        self.carried_over, self.someone_short = self.on_board(), False
        if self.carried_over + self._off_board() != self._all_chips:
            raise ConservationError("chips")
        ruined: i64 = 0
        for account in self.playing:
            self.someone_short |= account.short
            if self._is_ruined(account):
                ruined |= bit(account.seat)
                if chronicle is not None:
                    chronicle.note(Ruined(account.seat))
        self._pass_on(ruined, laid)

    def _close(self, due: Due, account: Account, last: i64) -> None:
        if account.noted & due.mask:
            self._pay(due, account, self.kitty)
        elif due.when == dues.LEFT_WITH:
            self._fall(due, account, account.left)
        elif account.laid_nothing if due.when == dues.LAID_NOTHING else account is self.winner:
            self._fall(due, account, last if due.when == dues.GOES_OUT else ALL_CARDS)

    def _is_ruined(self, account: Account) -> bool:
        if self.ruleset.on_credit:
            return False
        if self.ruleset.ruined_at_zero:
            return account.chips == 0
        return account.short or account.chips < self.ruleset.stake_total

    def bring(self, seat: i64, chips: i64) -> None:
        """Between rounds, a player sits down or takes more chips, from outside the game."""
        account = self.accounts[seat]
        account.chips = _bounded(account.chips + chips)
        account.borrowed += i64(0) if self.awaited & bit(seat) else chips
        self._all_chips += chips
        self._admit(seat)

    def forfeit(self, seat: i64, payee: Purse, chips: i64) -> None:
        """Between rounds, as the table has agreed."""
        self._move(self.accounts[seat], payee, chips, "forfeit")

    def _fall(self, due: Due, player: Account, cards: i64) -> None:
        """Once or, if the payment names cards, once for each of them among these."""
        cards &= due.cards
        if not due.cards:
            self._pay(due, player, self.kitty)
        elif cards & (cards - 1) and due.in_board_order:
            for box in self.boxes:
                if cards & box.mask:
                    self._pay(due, player, box)
        else:
            while cards:
                self._pay(due, player, self.box_of(lowest(cards)) if due.by_box else self.kitty)
                cards &= cards - 1

    def _pay(self, due: Due, player: Account, box: Box) -> None:
        """`box` is that of the card concerned, for the payments that ask."""
        if due.is_shared:
            moved = self._pay_each(due, player, box)
        else:
            payer = self._purse(due.payer, player, box)
            moved = self._transfer(due, payer, self._purse(due.payee, player, box), box)
        if moved and due.tab >= 0:
            tab = self.tabs[due.tab]
            tab.times += 1
            tab.chips = min(tab.chips + moved, MOST_CHIPS)

    def _pay_each(self, due: Due, player: Account, box: Box) -> i64:
        # Opponents go from the next player round, and everyone from the first seat.
        seat = i64(-1) if due.payer == dues.EVERYONE else player.seat
        one = self._purse(max(due.payer, due.payee), player, box)
        moved: i64 = 0
        for _other in range(i64(len(self.playing))):
            seat = self.after(seat)
            if seat == player.seat:
                continue
            if due.payer <= dues.OPPONENTS:
                moved += self._transfer(due, self.accounts[seat], one, box)
            else:
                moved += self._transfer(due, one, self.accounts[seat], box)
        return moved

    def _purse(self, party: i64, player: Account, box: Box) -> Purse:
        if party == dues.PLAYER:
            return player
        if party == dues.BOX:
            return box
        if party == dues.WINNER:
            return self.winner
        if party == dues.DEALER:
            return self.accounts[self.dealer]
        return self.kitty if party == dues.KITTY else self.box_of(party)

    def _transfer(self, due: Due, payer: Purse, payee: Purse, box: Box) -> i64:
        amount = due.amount(payer, box)
        if payer is payee or not (amount or due.told_if_empty):
            return 0
        if due.takes_pot:
            self.pots_taken += 1
            self.chips_taken += amount
        return self._move(payer, payee, amount, due.key)

    def _move(self, payer: Purse, payee: Purse, due: i64, debt: str) -> i64:
        paid = due
        if due > payer.chips and not payer.may_owe:
            paid, payer.short = payer.chips, True
        payer.chips = _bounded(payer.chips - paid)
        payee.chips = _bounded(payee.chips + paid)
        if self.chronicle is not None:
            self.chronicle.moved(payer, payee, paid, due, debt)
        return paid

    def _count_chips(self) -> i64:
        return self.on_board() + self._off_board()

    def _off_board(self) -> i64:
        total = self.kitty.chips
        for account in self.accounts:
            total += account.chips
        return total


def _bounded(amount: i64) -> i64:
    if amount > MOST_CHIPS or amount < -MOST_CHIPS:
        raise AmountError
    return amount
