"""Who is in a game, who deals, and why it ends. Sets of seats are bits.

Every game asks this, whether it is simulated, stepped through, replayed or kept at a table.
"""

from typing import Final

from nj_spec.engine.masks import bit, count
from nj_spec.engine.native import i64
from nj_spec.engine.purses import Account
from nj_spec.engine.ruleset import Ruleset

ROUND_CAP: Final = 1000
"""Where programs give up on a game that has no limit on rounds."""


class Clock:
    """In whole ticks. A round is charged as it closes, unless real time is `spent` instead."""

    def __init__(self, limit: i64, per_round: i64 = 0, per_player: i64 = 0, per_card: i64 = 0):
        self.limit: Final = limit
        """0 for none."""
        self._per_round: Final = per_round
        self._per_player: Final = per_player
        self._per_card: Final = per_card

    def of_round(self, players: i64, cards: i64) -> i64:
        return self._per_round + players * self._per_player + cards * self._per_card


NO_CLOCK: Final = Clock(0)


class Seats:
    def __init__(self, ruleset: Ruleset, size: i64, starters: i64, clock: Clock) -> None:
        self.ruleset: Final = ruleset
        self.starters: Final = starters
        self.clock: Final = clock
        self.round_limit: Final = ruleset.round_limit(starters)
        self.accounts: Final = [Account(seat, ruleset.on_credit) for seat in range(size)]
        self.playing = self.accounts
        """Those of the round under way, or else of the next. It is replaced, never changed."""
        self.last_playing = self.accounts
        self.dealer: i64 = 0
        """Of the round under way, or else of the next."""
        self.dealer_is_open = False
        """The rules do not say who deals next: `name_dealer` before the round."""
        self.rounds: i64 = 0
        self.elapsed: i64 = 0
        self.ruined: i64 = 0
        """By the last round, and with no more chips taken since."""
        self.eliminated: i64 = 0
        self.awaited: i64 = 0
        self.gone: i64 = 0
        """Those who have yet to sit down, and those who have left."""
        self.stopped = ""
        """Why the table stopped, if it did."""
        self._last_dealer: i64 = 0

    def _seat_all(self, dealer: i64, awaited: i64) -> None:
        self.rounds = self.elapsed = self.ruined = self.eliminated = self.gone = 0
        self.awaited, self._last_dealer = awaited, dealer - 1
        self.dealer_is_open, self.stopped = False, ""
        self._reseat()
        self.last_playing = self.playing

    def _take_seats(self, other: "Seats") -> None:
        self.playing = self._same_seats(other.playing)
        self.last_playing = self._same_seats(other.last_playing)
        self.dealer, self._last_dealer = other.dealer, other._last_dealer
        self.dealer_is_open, self.stopped = other.dealer_is_open, other.stopped
        self.rounds, self.elapsed = other.rounds, other.elapsed
        self.ruined, self.eliminated = other.ruined, other.eliminated
        self.awaited, self.gone = other.awaited, other.gone

    def _same_seats(self, accounts: list[Account]) -> list[Account]:
        if len(accounts) == len(self.accounts):
            return self.accounts
        return [self.accounts[account.seat] for account in accounts]

    def staying(self) -> i64:
        """The seats of the next round, even if they are too few for one."""
        return (bit(len(self.accounts)) - 1) & ~(self.awaited | self.gone | self.eliminated)

    def _reseat(self) -> None:
        if not self.awaited | self.gone | self.eliminated:
            self.playing = self.accounts
        elif staying := self.staying():
            self.playing = [account for account in self.accounts if staying & bit(account.seat)]
        self.dealer = self.after(self._last_dealer)

    def after(self, seat: i64) -> i64:
        """The next seat still in the game."""
        if self.playing is self.accounts:
            return seat + 1 if seat + 1 < len(self.accounts) else i64(0)
        for account in self.playing:
            if account.seat > seat:
                return account.seat
        return self.playing[0].seat

    def name_dealer(self, seat: i64) -> None:
        self.dealer = seat

    def opener(self) -> i64:
        return self.dealer if self.ruleset.dealer_opens else self.after(self.dealer)

    def even_hand_size(self) -> i64:
        """The cards due to each player, or 0 if some get more than others."""
        players: i64 = len(self.playing)
        return self.ruleset.hand_size(players, 0) if self.ruleset.deals_evenly(players) else i64(0)

    def hand_size(self, seat: i64) -> i64:
        """The cards due to a seat that is still in."""
        players: i64 = len(self.playing)
        place: i64 = -1
        for account in self.playing:
            place += (1 if account.seat <= seat else 0) - (1 if account.seat <= self.dealer else 0)
        return self.ruleset.hand_size(players, place + players if place < 0 else place)

    def _pass_on(self, ruined: i64, cards_laid: i64) -> None:
        """To the next round."""
        self.rounds += 1
        self.elapsed += self.clock.of_round(len(self.playing), cards_laid)
        self.ruined, self._last_dealer = ruined, self.dealer
        self.dealer_is_open = self.ruleset.dealer_by_lot
        if ruined and self.ruleset.eliminates:
            self.eliminated |= ruined
            self._reseat()
        else:
            self.dealer = self.after(self.dealer)

    def leave(self, seat: i64) -> None:
        self.gone |= bit(seat)
        self._reseat()

    def _admit(self, seat: i64) -> None:
        others = ~bit(seat)
        self.awaited &= others
        self.gone &= others
        self.ruined &= others
        self.eliminated &= others
        self._reseat()

    def spend(self, ticks: i64) -> None:
        self.elapsed += ticks

    def stop(self, why: str) -> None:
        self.stopped = why

    def out_of_time(self) -> bool:
        return 0 < self.clock.limit <= self.elapsed

    def ending_by_rule(self) -> str:
        """What would end the game here even with no clock, and nobody asking to stop."""
        if 0 < self.round_limit <= self.rounds:
            return "limit"
        staying = self.staying()
        if self.ruined & staying:
            return "ruin"
        return "" if self.ruleset.hand_size(count(staying), 0) > 0 else "too-few"

    def ending(self) -> str:
        """Between rounds, why there will be no other. Empty while the game goes on."""
        return self.ending_by_rule() or self.stopped or ("time" if self.out_of_time() else "")

    @property
    def over(self) -> bool:
        return bool(self.ending())

    def is_capped(self) -> bool:
        return not self.round_limit and self.rounds >= ROUND_CAP
