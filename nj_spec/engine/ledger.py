"""A game's chips: stakes, claims, settlement, ruin and the dealer. It never sees a move.

A round is `open_round`, any `claim` and `pay_bonus`, `show` for each loser, `settle`, then
`close_round`. Card play makes those calls, and so can a round known only by its outcome.
"""

from typing import Final

from nj_spec.cards import PACK
from nj_spec.engine.events import Event
from nj_spec.engine.faults import AmountError, ConservationError
from nj_spec.engine.logs import EventLog
from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.watching import Watcher

MOST_CHIPS: Final[i64] = 1_000_000_000_000_000


class Account:
    def __init__(self, seat: i64) -> None:
        self.seat: Final = seat
        self.chips: i64 = 0
        self.short = False
        """Could not pay something in full during this round."""
        self.worth: i64 = 0
        self.held: i64 = 0
        """What the hand shown is worth, and the board cards in it."""


class Box:
    def __init__(self, card: i64, stake: i64) -> None:
        self.card: Final = card
        self.mask: Final = bit(card)
        self.stake: Final = stake
        self.pot: i64 = 0
        self.penalty: i64 = 0
        """How much of the pot came from this settlement."""


class Ledger:
    def __init__(self, ruleset: Ruleset, size: i64, starters: i64 = 0) -> None:
        """`starters` is how many began the game, if some seats are for people who come later."""
        self.ruleset: Final = ruleset
        self._starters: Final[i64] = starters or size
        self.chips_start: Final[i64] = ruleset.rules.chips_for(self._starters)
        self.round_limit: Final[i64] = ruleset.rules.round_limit(self._starters) or 0
        self.accounts: Final = [Account(seat) for seat in range(size)]
        self.boxes: Final = [Box(card, stake) for card, stake in ruleset.stakes]
        """In board order."""
        self.watcher = Watcher()
        self.playing = self.accounts
        """Those still in the game, in playing order. The list is replaced, never changed."""
        self.last_playing = self.accounts
        self.dealer: i64 = 0
        """The seat that deals the round under way, or else the next."""
        self.dealer_is_open = False
        """The rules do not say who deals next: set `dealer` before the round."""
        self.rounds: i64 = 0
        self.ruined: i64 = 0
        """The seats ruined by the last round, as bits."""
        self.over = False
        self._all_chips: i64 = 0
        self.start_game()

    def start_game(self) -> None:
        for account in self.accounts:
            account.chips = self.chips_start
        for box in self.boxes:
            box.pot = 0
        self.playing = self.accounts
        self.last_playing = self.accounts
        self.dealer = len(self.accounts) - 1
        self.dealer_is_open = False
        self.rounds = 0
        self.ruined = 0
        self.over = False

    def take_over(self, other: "Ledger") -> None:
        """Continue the game of a ledger with as many seats. Its rules may differ."""
        for account in self.accounts:
            theirs = other.accounts[account.seat]
            account.chips, account.short = theirs.chips, theirs.short
            account.worth, account.held = theirs.worth, theirs.held
        for box in self.boxes:
            box.pot = other.box_of(box.card).pot if box.mask & other.ruleset.board_cards else 0
        self.playing = self._same_seats(other.playing)
        self.last_playing = self._same_seats(other.last_playing)
        self.dealer, self.dealer_is_open = other.dealer, other.dealer_is_open
        self.rounds, self.ruined = other.rounds, other.ruined
        self.over, self._all_chips = other.over, other._all_chips

    def _same_seats(self, accounts: list[Account]) -> list[Account]:
        if len(accounts) == len(self.accounts):
            return self.accounts
        return [self.accounts[account.seat] for account in accounts]

    def copy(self) -> "Ledger":
        """Nobody watches the copy."""
        copy = Ledger(self.ruleset, len(self.accounts), self._starters)
        copy.take_over(self)
        return copy

    def listen(self) -> list[Event]:
        """A new list, which receives every event from now on."""
        log = EventLog()
        self.watcher = log
        return log.events

    def box_of(self, card: i64) -> Box:
        for box in self.boxes:
            if box.card == card:
                return box
        raise KeyError(PACK[card])

    def on_board(self) -> i64:
        total: i64 = 0
        for box in self.boxes:
            total += box.pot
        return total

    def after(self, seat: i64) -> i64:
        """The next seat still in the game."""
        for account in self.playing:
            if account.seat > seat:
                return account.seat
        return self.playing[0].seat

    def opener(self) -> i64:
        return self.dealer if self.ruleset.dealer_opens else self.after(self.dealer)

    def hand_size(self, seat: i64) -> i64:
        """The cards due to a seat that is still in."""
        players: i64 = len(self.playing)
        if self.ruleset.deals_evenly(players):
            return self.ruleset.hand_size(players, 0)
        place: i64 = -1
        for account in self.playing:
            place += (1 if account.seat <= seat else 0) - (1 if account.seat <= self.dealer else 0)
        return self.ruleset.hand_size(players, place + players if place < 0 else place)

    def leaders(self) -> i64:
        """The seats with the most chips among the last round's players, as bits."""
        most = self.last_playing[0].chips
        seats: i64 = 0
        for account in self.last_playing:
            if account.chips > most:
                most = account.chips
                seats = 0
            if account.chips == most:
                seats |= bit(account.seat)
        return seats

    def open_round(self) -> None:
        self._all_chips = self._count_chips()
        self.last_playing = self.playing
        for account in self.playing:
            account.short = False
            if account.seat == self.dealer or not self.ruleset.dealer_stakes:
                for box in self.boxes:
                    self.pay_box(account, box, box.stake, "stake")

    def claim(self, seat: i64, card: i64, announced: bool) -> None:
        ruleset, account, box = self.ruleset, self.accounts[seat], self.box_of(card)
        if not announced:
            self.watcher.forgot(seat, card, box.pot, ruleset.forgetting_forfeits)
        if announced or not ruleset.forgetting_forfeits:
            self._take(account, box, box.pot, False)
        elif ruleset.forgotten_matches_pot:
            self.pay_box(account, box, box.pot, "forgotten")
        elif ruleset.forgotten_matches_stake:
            self.pay_box(account, box, box.stake, "forgotten")

    def pay_bonus(self, seat: i64) -> None:
        """To a player who has ended a run."""
        if self.ruleset.run_bonus:
            for opponent in self.playing:
                if opponent.seat != seat:
                    self.pay_player(opponent, self.accounts[seat], self.ruleset.run_bonus, "bonus")

    def show(self, seat: i64, worth: i64, held: i64) -> None:
        """A loser's hand: what `Ruleset.worth` makes of it, and its board cards."""
        account = self.accounts[seat]
        account.worth, account.held = worth, held

    def settle(self, seat: i64, grand_opera: bool) -> None:
        ruleset, winner = self.ruleset, self.accounts[seat]
        self.watcher.won(seat, grand_opera)
        times = ruleset.opera_multiplier if grand_opera else i64(1)
        penalised = ruleset.penalises_held and not (grand_opera and ruleset.opera_waives_penalties)
        for box in self.boxes:
            box.penalty = 0
        for loser in self.playing:
            if loser is not winner:
                if penalised and loser.held and ruleset.penalties_first:
                    self._pay_penalties(loser, winner)
                self.pay_player(loser, winner, times * loser.worth, "hand")
                if penalised and loser.held and not ruleset.penalties_first:
                    self._pay_penalties(loser, winner)
        if grand_opera and ruleset.opera_sweeps:
            self._sweep(winner)

    def _pay_penalties(self, loser: Account, winner: Account) -> None:
        for box in self.boxes:
            if loser.held & box.mask:
                due = self.ruleset.held_penalty(box.pot, box.stake)
                if self.ruleset.held_to_winner:
                    self.pay_player(loser, winner, due, "held")
                else:
                    box.penalty = self.pay_box(loser, box, due, "held")

    def _sweep(self, winner: Account) -> None:
        for box in self.boxes:
            amount = box.pot if self.ruleset.opera_sweeps_penalties else box.pot - box.penalty
            if amount:
                self._take(winner, box, amount, True)

    def close_round(self) -> None:
        if self._count_chips() != self._all_chips:
            raise ConservationError("chips")
        self.rounds += 1
        self.ruined = 0
        for account in self.playing:
            if self._is_ruined(account):
                self.ruined |= bit(account.seat)
                self.watcher.ruined(account.seat)
        ends_in_ruin = self.ruined != 0 and not self.ruleset.eliminates
        self.over = ends_in_ruin or self.rounds == self.round_limit
        if self.ruined and not self.over:
            self._eliminate()
        self.dealer = self.after(self.dealer)
        self.dealer_is_open = self.ruleset.dealer_by_lot

    def _is_ruined(self, account: Account) -> bool:
        if self.ruleset.on_credit:
            return False
        if self.ruleset.ruined_at_zero:
            return account.chips == 0
        return account.short or account.chips < self.ruleset.stake_total

    def least_to_play(self) -> i64:
        """The fewest chips with which a player who owes nothing is not ruined, credit aside."""
        return i64(1) if self.ruleset.ruined_at_zero else self.ruleset.stake_total

    def bring(self, seat: i64, chips: i64) -> None:
        """Between rounds, from outside the game."""
        self.accounts[seat].chips = _bounded(self.accounts[seat].chips + chips)

    def _eliminate(self) -> None:
        staying = [account for account in self.playing if not self.ruined & bit(account.seat)]
        if self.ruleset.hand_size(len(staying), 0) > 0:
            self.playing = staying
        else:
            self.over = True

    def pay_box(self, payer: Account, box: Box, due: i64, debt: str) -> i64:
        """Returns what was paid. `debt` names the payment's wording."""
        paid = self._collect(payer, due)
        box.pot = _bounded(box.pot + paid)
        if self.watcher.wants_everything:
            self.watcher.paid_box(payer.seat, box.card, paid, due, debt)
        return paid

    def pay_player(self, payer: Account, payee: Account, due: i64, debt: str) -> None:
        paid = self._collect(payer, due)
        payee.chips = _bounded(payee.chips + paid)
        if self.watcher.wants_everything:
            self.watcher.paid_player(payer.seat, payee.seat, paid, due, debt)

    def _take(self, account: Account, box: Box, amount: i64, swept: bool) -> None:
        box.pot -= amount
        account.chips = _bounded(account.chips + amount)
        self.watcher.took(account.seat, box.card, amount, swept)

    def _collect(self, payer: Account, due: i64) -> i64:
        if due > payer.chips and not self.ruleset.on_credit:
            due = payer.chips
            payer.short = True
        payer.chips = _bounded(payer.chips - due)
        return due

    def _count_chips(self) -> i64:
        total = self.on_board()
        for account in self.accounts:
            total += account.chips
        return total


def _bounded(amount: i64) -> i64:
    if amount > MOST_CHIPS or amount < -MOST_CHIPS:
        raise AmountError
    return amount
