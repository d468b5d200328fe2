"""A whole game: stakes, deals, ruin and the winners."""

from typing import Final

from nj_spec.engine.chance import Pack
from nj_spec.engine.events import Ruined
from nj_spec.engine.faults import ConservationError
from nj_spec.engine.masks import ALL_CARDS, count
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.table import Player, Table


class Game:
    """Call `deal` (or `deal_from`), play `round` to its end, then `close_round`, until `over`."""

    def __init__(self, ruleset: Ruleset, size: i64) -> None:
        self.ruleset: Final = ruleset
        self.table: Final = Table(ruleset, size)
        self.round: Final = Round(self.table)
        self.rounds: i64 = 0
        self.over = False
        self.dealer: i64 = 0
        """The dealer's place in `table.players`."""
        self.ruined: i64 = 0
        """The seats ruined by the last round, as bits."""
        self.last_players = self.table.seats
        self._talon: i64 = 0
        self._all_chips: i64 = 0
        self.reset(size - 1)

    def reset(self, dealer: i64) -> None:
        self.table.players = self.table.seats
        self.last_players = self.table.seats
        for player in self.table.seats:
            player.chips = self.ruleset.chips_start
        for box in self.table.boxes:
            box.pot = 0
        self.rounds = 0
        self.over = False
        self.dealer = dealer
        self.ruined = 0

    def hand_size(self) -> i64:
        return self.ruleset.hand_sizes[len(self.table.players)]

    def opener(self) -> i64:
        """The opener's place in `table.players`."""
        if self.ruleset.dealer_opens:
            return self.dealer
        return self.dealer + 1 if self.dealer + 1 < len(self.table.players) else 0

    def deal(self, hands: list[int]) -> None:
        """Start a round with these hands, one for each of `table.players`."""
        for player, hand in zip(self.table.players, hands, strict=True):
            player.hand = hand
        self._start_round()

    def deal_from(self, pack: Pack) -> None:
        size = self.hand_size()
        for player in self.table.players:
            player.hand = pack.draw(size)
        self._start_round()

    def _start_round(self) -> None:
        table = self.table
        table.seen = 0
        table.pots_taken = 0
        table.chips_taken = 0
        self._all_chips = table.all_chips()
        self.last_players = table.players
        dealt: i64 = 0
        for player in table.players:
            dealt |= player.hand
            player.short = False
        table.put_stakes(table.players[self.dealer])
        self._talon = ALL_CARDS ^ dealt
        if count(dealt) != self.hand_size() * len(table.players):
            raise ConservationError("cards")
        self.round.start(self.opener(), self.hand_size())

    def close_round(self) -> None:
        self._check_conservation()
        ruleset = self.ruleset
        self.rounds += 1
        self.ruined = 0
        if not ruleset.on_credit:
            self._find_ruined()
        self.over = self.rounds == ruleset.round_limit or (
            self.ruined != 0 and not ruleset.eliminates
        )
        if self.over:
            return
        if self.ruined:
            self._eliminate()
        else:
            self.dealer = self.dealer + 1 if self.dealer + 1 < len(self.table.players) else 0

    def leaders(self) -> i64:
        """The seats with the most chips among the last round's players, as bits."""
        most = self.last_players[0].chips
        seats: i64 = 0
        one: i64 = 1
        for player in self.last_players:
            if player.chips > most:
                most = player.chips
                seats = 0
            if player.chips == most:
                seats |= one << player.seat
        return seats

    def _find_ruined(self) -> None:
        one: i64 = 1
        for player in self.table.players:
            if player.short or player.chips < self.ruleset.stake_total:
                self.ruined |= one << player.seat
                if self.table.events is not None:
                    self.table.events.append(Ruined(player.seat))

    def _eliminate(self) -> None:
        old_dealer = self.table.players[self.dealer].seat
        staying: list[Player] = []
        before_next_dealer: i64 = 0
        for player in self.table.players:
            if not (self.ruined >> player.seat) & 1:
                staying.append(player)
                if player.seat <= old_dealer:
                    before_next_dealer += 1
        if self.ruleset.hand_sizes[len(staying)]:
            self.table.players = staying
            self.dealer = before_next_dealer % len(staying)
        else:
            self.over = True

    def _check_conservation(self) -> None:
        if self.table.all_chips() != self._all_chips:
            raise ConservationError("chips")
        # Sets overlap exactly when their sum and their union differ.
        total = self._talon + self.round.laid
        union = self._talon | self.round.laid
        for player in self.table.players:
            total += player.hand
            union |= player.hand
        if total != ALL_CARDS or union != ALL_CARDS:
            raise ConservationError("cards")
