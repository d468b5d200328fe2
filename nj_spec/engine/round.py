"""One round, as a state machine: `player` must lay one of `legal`, or pass if `may_pass`."""

from typing import Final

from nj_spec.cards import PACK
from nj_spec.engine.events import Blocked, Forfeited, Laid, Passed, RunEnded, Won
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.masks import KINGS, bit, lowest, of_rank, rank_above
from nj_spec.engine.native import i64
from nj_spec.engine.opening import next_held, opening_cards
from nj_spec.engine.ruleset import AFTER_BLOCK, AFTER_KING, NO_RESTART
from nj_spec.engine.settlement import settle
from nj_spec.engine.table import (
    SAW_BLOCK,
    SAW_BONUS,
    SAW_FORGOTTEN,
    SAW_KING,
    SAW_PASS,
    SAW_STOP,
    Player,
    Table,
)

PASS: Final[i64] = -1


class Round:
    """Starts once the stakes are on the board and the hands are dealt. Reused round after round."""

    def __init__(self, table: Table) -> None:
        self.table: Final = table
        self.ruleset: Final = table.ruleset
        self.over = True
        self.grand_opera = False
        self.player: Player = table.seats[0]
        """Whose decision it is; the winner, once the round is over."""
        self.legal: i64 = 0
        self.wanted: i64 = 0
        """The cards that would continue the run; none when a run is to be led."""
        self.laid: i64 = 0
        self.cards_laid: i64 = 0
        self.last_player: Player = self.player
        self._last_place: i64 = 0
        self._place: i64 = 0
        self._asked: i64 = 0
        self._ranks_missed: i64 = 0
        self.last_card: i64 = 0
        self._announced = True
        # For the Grand Opéra: the last player's cards in a row, and what came between them.
        self._hand_size: i64 = 0
        self._streak: i64 = 0
        self._restart: i64 = NO_RESTART

    def start(self, opener: i64, hand_size: i64) -> None:
        """`opener` is a place in `table.players`."""
        self.over = False
        self.grand_opera = False
        self.laid = 0
        self.cards_laid = 0
        self._hand_size = hand_size
        self._streak = 0
        self._restart = NO_RESTART
        self._last_place = opener
        self.last_player = self.table.players[opener]
        self._lead(opening_cards(self.ruleset, self.last_player.hand))

    @property
    def may_pass(self) -> bool:
        return self.ruleset.may_hold_back and self.wanted != 0

    def lay(self, card: i64, announced: bool) -> None:
        if card < 0 or card > 51 or not self.legal & bit(card):
            raise IllegalMoveError
        ruleset = self.ruleset
        mask = bit(card)
        self._put_down(card, announced)
        if mask & ruleset.board_cards and not ruleset.claims_at_run_end:
            self._claim()
        if not self.player.hand:
            self._finish()
        elif mask & ruleset.run_enders:
            self._stop_run(mask)
        else:
            if mask & KINGS:
                self.table.seen |= SAW_KING
            self.wanted = rank_above(mask if ruleset.follows_suit else of_rank(card >> 2))
            self._ranks_missed = 0
            self._asked = 0
            self._ask()

    def hold_back(self) -> None:
        if not self.may_pass:
            raise IllegalMoveError
        self.table.seen |= SAW_PASS
        if self.table.events is not None:
            self.table.events.append(Passed(self.player.seat))
        self._asked += 1
        self._ask()

    def _put_down(self, card: i64, announced: bool) -> None:
        player = self.player
        player.hand ^= bit(card)
        self.laid |= bit(card)
        self.cards_laid += 1
        if self._place != self._last_place:
            self.last_player = player
            self._last_place = self._place
            self._streak = 0
            self._restart = NO_RESTART
        self._streak += 1
        self.last_card = card
        self._announced = announced
        if self.table.events is not None:
            self.table.events.append(Laid(player.seat, PACK[card], not self.wanted, announced))

    def _ask(self) -> None:
        """Go round the table from whoever laid last, until someone holds a wanted card."""
        players = self.table.players
        size: i64 = len(players)
        asked = self._asked
        while asked < size:
            place = self._last_place + asked
            if place >= size:
                place -= size
            legal = players[place].hand & self.wanted
            if legal:
                self.player = players[place]
                self.legal = legal
                self._place = place
                self._asked = asked
                return
            asked += 1
        self._block()

    def _block(self) -> None:
        ruleset = self.ruleset
        missing = lowest(self.wanted) >> 2
        self._restart = AFTER_BLOCK
        self._ranks_missed += 1
        self.table.seen |= SAW_BLOCK
        if self.table.events is not None:
            self.table.events.append(Blocked(missing))
        exhausted = self._ranks_missed == 13 if ruleset.wraps else missing == 12
        if ruleset.skips_rank and not exhausted:
            self.wanted = rank_above(self.wanted)
            self._asked = 0
            self._ask()
            return
        if self.table.events is not None:
            self.table.events.append(RunEnded(self.last_player.seat, "blocked"))
        self._end_run()
        hand = self.last_player.hand
        self._lead(next_held(hand, missing) if ruleset.leads_next_held else hand)

    def _stop_run(self, mask: i64) -> None:
        by_king = bool(mask & KINGS) and not self.ruleset.wraps
        self.table.seen |= SAW_KING if by_king else SAW_STOP
        if self._restart < AFTER_KING:
            self._restart = AFTER_KING
        if self.table.events is not None:
            self.table.events.append(RunEnded(self.player.seat, "king" if by_king else "stop"))
        self._end_run()
        self._lead(self.player.hand)

    def _end_run(self) -> None:
        self._claim_last_card()
        if self.ruleset.run_bonus:
            self.table.seen |= SAW_BONUS
            for opponent in self.table.players:
                if opponent is not self.last_player:
                    self.table.pay_player(
                        opponent, self.last_player, self.ruleset.run_bonus, "bonus"
                    )

    def _lead(self, legal: i64) -> None:
        self.player = self.last_player
        self._place = self._last_place
        self.wanted = 0
        self.legal = legal

    def _claim_last_card(self) -> None:
        if self.ruleset.claims_at_run_end and bit(self.last_card) & self.ruleset.board_cards:
            self._claim()

    def _claim(self) -> None:
        table, ruleset, player = self.table, self.ruleset, self.last_player
        box = table.box_of(self.last_card)
        if not self._announced:
            table.seen |= SAW_FORGOTTEN
        if self._announced or not ruleset.forgetting_forfeits:
            table.take(player, box, box.pot, False)
            return
        if table.events is not None:
            table.events.append(Forfeited(player.seat, PACK[box.card], box.pot))
        if ruleset.forgotten_matches_pot:
            table.pay_box(player, box, box.pot, "forgotten")
        elif ruleset.forgotten_matches_stake:
            table.pay_box(player, box, box.stake, "forgotten")

    def _finish(self) -> None:
        ruleset = self.ruleset
        self._claim_last_card()
        self.over = True
        self.legal = 0
        self.wanted = 0
        self.grand_opera = (
            ruleset.has_opera
            and self._streak == self._hand_size
            and self._restart <= ruleset.opera_restarts
            and (self.cards_laid == self._hand_size or not ruleset.opera_alone)
        )
        if self.table.events is not None:
            self.table.events.append(Won(self.player.seat, self.grand_opera))
        settle(self.table, self.player, self.grand_opera)
