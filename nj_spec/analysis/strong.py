"""The strong bot. It plays the card whose run it expects to gain most from.

For each card, it walks up the ranks and estimates its chance of laying each of its own cards, from
the copies still unseen. All in integers, so that every platform agrees.
"""

from typing import Final

from nj_spec.analysis.bots import Bot
from nj_spec.analysis.view import View
from nj_spec.engine.chance import Stream
from nj_spec.engine.masks import KINGS, bit, count, lowest, of_rank, rank_above
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS

_SURE: Final[i64] = 1024
_WORST: Final[i64] = -(1 << 60)
_LARGEST_POT: Final[i64] = 1_000_000

# Weights, tuned one at a time for games won against `lowest` under several bundled variants.
_CARD: Final[i64] = 20
_PER_CHIP_OF_PRICE: Final[i64] = 2
_LEAD: Final[i64] = 380
_GOING_OUT: Final[i64] = 400
_RUN_ENDER: Final[i64] = 100  # worth keeping, since it wins the lead back
_OPPONENTS_CARD: Final[i64] = 20
_POT: Final[i64] = 31
_POT_WHEN_LATE: Final[i64] = 52
_OPPONENTS_POT: Final[i64] = 5
_ISOLATED: Final[i64] = 100
_PER_RANK_DOWN: Final[i64] = 20
_PER_RIVAL: Final[i64] = 50
_STRANDED: Final[i64] = 290


class StrongBot(Bot):
    def __init__(self) -> None:
        self._unseen: i64 = 0
        self._in_talon: i64 = 0
        self._pot_weight: i64 = 0

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        may_keep = self._pass_keeps_lead(view)
        if not may_keep and count(self._distinct(view, legal)) == 1:
            return lowest(legal)
        self._unseen = view.unseen()
        unseen = count(self._unseen)
        self._in_talon = _SURE * (unseen - view.opponents_cards()) // unseen
        self._pot_weight = _POT + _POT_WHEN_LATE // view.fewest_cards()
        card = self._best(view, legal)
        if may_keep and self._gain(view, self._best(view, view.hand())) > self._gain(view, card):
            return PASS
        return card

    def _pass_keeps_lead(self, view: View) -> bool:
        """With no rival for the wanted card, a pass keeps both the lead and a sure way back in."""
        if not view.may_pass() or view.ruleset.skips_rank or view.ruleset.leads_next_held:
            return False
        return view.laid_last() and not view.wanted() & view.unseen()

    def _distinct(self, view: View, cards: i64) -> i64:
        """The cards, keeping one of those that the rules do not tell apart."""
        ruleset = view.ruleset
        if ruleset.follows_suit:
            return cards
        kept = cards & (ruleset.board_cards | ruleset.stops | ruleset.overridden)
        plain = cards ^ kept
        while plain:
            kept |= plain & -plain
            plain &= ~of_rank(lowest(plain) >> 2)
        return kept

    def _best(self, view: View, cards: i64) -> i64:
        cards = self._distinct(view, cards)
        best: i64 = 0
        best_gain = _WORST
        while cards:
            card = lowest(cards)
            cards ^= bit(card)
            gain = self._gain(view, card)
            if gain > best_gain:
                best = card
                best_gain = gain
        return best

    def _gain(self, view: View, card: i64) -> i64:
        """What the run is expected to bring, from this card to its end."""
        ruleset = view.ruleset
        laid = bit(card)
        hand = view.hand() ^ laid
        step = laid if ruleset.follows_suit else of_rank(card >> 2)
        alive = _SURE  # the chance that the run gets this far
        ours = _SURE  # the chance that it does, and that we laid its last card
        gain = ours * self._worth(view, card, step, hand)
        for _ in range(12):
            if not hand:
                return gain + ours * _GOING_OUT
            if laid & ruleset.run_enders:
                gain += ours * _LEAD
                alive -= ours
                ours = 0
            if not alive or (step & KINGS and not ruleset.wraps):
                break
            step = rank_above(step)
            rivals = count(step & self._unseen)
            laid = hand & step
            if laid:
                card = lowest(laid & ruleset.board_cards or laid)
                laid = bit(card)
                hand ^= laid
                ours += (alive - ours) * self._asked_first(view, rivals) // _SURE
                gain += ours * self._worth(view, card, step, hand)
            elif ruleset.skips_rank:
                ours = ours * _power(self._in_talon, rivals) // _SURE
            else:
                blocked = _power(self._in_talon, rivals)
                gain += ours * blocked // _SURE * _LEAD
                alive -= alive * blocked // _SURE
                ours = 0
            gain -= (alive - ours) * self._gift(view, step, rivals)
        return gain

    def _worth(self, view: View, card: i64, step: i64, hand: i64) -> i64:
        """What it is worth to be rid of this card, leaving this hand."""
        ruleset = view.ruleset
        worth = _CARD + _PER_CHIP_OF_PRICE * ruleset.price_of(bit(card))
        alike = count(hand & step)
        if alike >= count(hand & (step >> 4)):
            worth += self._isolation(step)
        if bit(card) & ruleset.run_enders:
            worth -= _RUN_ENDER
        elif count(hand & (step << 4)) > alike:
            worth -= self._isolation(step << 4)
        if bit(card) & ruleset.board_cards:
            worth += self._pot_weight * self._at_stake(view, card, step) // view.opponents()
        return worth

    def _isolation(self, step: i64) -> i64:
        """How hard it is to lay a card that no card of ours leads to."""
        cost = _ISOLATED + _PER_RANK_DOWN * (12 - (lowest(step) >> 2))
        cost += _PER_RIVAL * count(step & self._unseen)
        return cost if (step >> 4) & self._unseen else cost + _STRANDED

    def _at_stake(self, view: View, card: i64, step: i64) -> i64:
        """The pot that a board card would take now, and the penalty that it would escape."""
        ruleset = view.ruleset
        pot = _pot(view, card)
        chips: i64 = 0
        if not ruleset.claims_at_run_end or bit(card) & ruleset.run_enders:
            chips = pot
        elif not rank_above(step) & view.hand():
            chips = pot * _power(self._in_talon, count(rank_above(step) & self._unseen)) // _SURE
        if ruleset.penalises_held:
            chips += pot if ruleset.held_matches_pot else view.stake(card)
        return chips

    def _gift(self, view: View, step: i64, rivals: i64) -> i64:
        """What it costs to let an opponent lay this rank."""
        theirs = step & self._unseen & view.ruleset.board_cards
        if not theirs:
            return _OPPONENTS_CARD
        pot = _pot(view, lowest(theirs))
        return _OPPONENTS_CARD + _OPPONENTS_POT * pot // (view.opponents() * rivals)

    def _asked_first(self, view: View, rivals: i64) -> i64:
        """The chance that nobody asked before us holds one of `rivals` cards."""
        opponents = view.opponents()
        return _power(_SURE - (_SURE - self._in_talon) * (opponents + 1) // (2 * opponents), rivals)


def _pot(view: View, card: i64) -> i64:
    pot = view.pot(card)
    return pot if pot < _LARGEST_POT else _LARGEST_POT


def _power(chance: i64, times: i64) -> i64:
    result = _SURE
    for _ in range(times):
        result = result * chance // _SURE
    return result
