"""The strong bot. It leads the run that it expects to gain most from.

For each card that it could lead, it walks up the ranks and estimates the chance of laying each of
its own cards, from the copies still unseen. All in integers, so that every platform agrees.
"""

from typing import Final

from nj_spec.analysis.bots import Bot
from nj_spec.analysis.view import View
from nj_spec.engine.chance import Stream
from nj_spec.engine.masks import KINGS, bit, count, lowest, of_rank, rank_above
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS

_SURE: Final[i64] = 1024
_LARGEST_POT: Final[i64] = 1_000_000

class W:
    def __init__(self) -> None:
        self.card: i64 = 100
        self.low: i64 = 10
        self.lead: i64 = 100
        self.opp: i64 = 20
        self.pot: i64 = 100
        self.price: i64 = 10
        self.stranded: i64 = 50
        self.margin: i64 = 0
        self.out: i64 = 500
WW: Final = W()


class StrongBot(Bot):
    def __init__(self) -> None:
        self._unseen: i64 = 0
        self._in_talon: i64 = 0

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        if not legal & (legal - 1) and not view.may_pass():
            return lowest(legal)
        self._unseen = view.unseen()
        unseen = count(self._unseen)
        self._in_talon = _SURE * (unseen - view.opponents_cards()) // unseen
        card = self._best(view, legal)
        return PASS if view.may_pass() and self._gains_by_passing(view, card) else card

    def _best(self, view: View, cards: i64) -> i64:
        ruleset = view.ruleset
        special = ruleset.board_cards | ruleset.stops | ruleset.overridden
        best = lowest(cards)
        best_gain: i64 = -(1 << 60)
        while cards & (cards - 1) or (cards and best_gain > -(1 << 60)):
            card = lowest(cards)
            cards ^= bit(card)
            if not ruleset.follows_suit and not bit(card) & special:
                # The plain cards of a rank are all alike.
                cards &= special | ~of_rank(card >> 2)
                if not cards and best_gain == -(1 << 60):
                    break
            gain = self._gain(view, card)
            if gain > best_gain:
                best, best_gain = card, gain
        return best

    def _gains_by_passing(self, view: View, card: i64) -> bool:
        """Nobody else can lay the wanted card, so a pass keeps the lead and a sure way back in."""
        ruleset = view.ruleset
        if not view.laid_last() or view.wanted() & self._unseen:
            return False
        if ruleset.skips_rank or ruleset.leads_next_held:
            return False
        return self._gain(view, self._best(view, view.hand())) > self._gain(view, card) + WW.margin * _SURE

    def _gain(self, view: View, card: i64) -> i64:
        """What the run is expected to bring, from this card to its end."""
        ruleset = view.ruleset
        hand = view.hand() ^ bit(card)
        alive = _SURE  # the chance that the run gets this far
        mine = _SURE  # the chance that it does, and that we laid its last card
        step = bit(card) if ruleset.follows_suit else of_rank(card >> 2)
        laid = bit(card)
        gain = mine * self._worth(view, card, step)
        for _ in range(12):
            if not hand:
                return gain + mine * WW.out
            if laid & ruleset.run_enders:
                gain += mine * WW.lead
                alive -= mine
                mine = 0
            if alive < 16 or (step & KINGS and not ruleset.wraps):
                break
            step = rank_above(step)
            rivals = count(step & self._unseen)
            own = hand & step
            if own:
                laid = bit(lowest(own & ruleset.board_cards or own))
                hand ^= laid
                mine += (alive - mine) * self._asked_first(view, rivals) // _SURE
                gain += mine * self._worth(view, lowest(laid), step)
            else:
                missing = self._all_in_talon(rivals)
                if not ruleset.skips_rank:
                    gain += mine * missing // _SURE * WW.lead
                    alive -= alive * missing // _SURE
                    mine = 0
                else:
                    mine = mine * missing // _SURE
                laid = 0
            gain -= (alive - mine) * WW.opp
        return gain

    def _worth(self, view: View, card: i64, step: i64) -> i64:
        """Low cards are the hardest to be rid of; dear ones and board cards count for more."""
        ruleset = view.ruleset
        mask = bit(card)
        worth = WW.card + WW.low * (12 - (card >> 2))
        worth += WW.price * ruleset.price_of(mask)
        below = step >> 4
        if not below & self._unseen and not below & view.hand():
            worth += WW.stranded
        if mask & ruleset.board_cards:
            pot = view.pot(card)
            pot = pot if pot < _LARGEST_POT else _LARGEST_POT
            at_stake: i64 = 0
            if not ruleset.claims_at_run_end or mask & ruleset.run_enders:
                at_stake = pot
            elif not rank_above(step) & view.hand():
                at_stake = pot * self._all_in_talon(count(rank_above(step) & self._unseen)) // _SURE
            if ruleset.penalises_held:
                at_stake += pot if ruleset.held_matches_pot else view.stake(card)
            worth += WW.pot * at_stake // (10 * view.opponents())
        return worth

    def _all_in_talon(self, cards: i64) -> i64:
        chance = _SURE
        for _ in range(cards):
            chance = chance * self._in_talon // _SURE
        return chance

    def _asked_first(self, view: View, rivals: i64) -> i64:
        """The chance that none of the players asked before us holds one of `rivals` cards."""
        opponents = view.opponents()
        elsewhere = _SURE - (_SURE - self._in_talon) * (opponents + 1) // (2 * opponents)
        chance = _SURE
        for _ in range(rivals):
            chance = chance * elsewhere // _SURE
        return chance
