"""The strong bot. It plays the card whose run it expects to gain most from.

Going down from the king, it works out what the rest of a run is worth once each rank has been
laid, by itself or by an opponent, from its own cards and the copies still unseen. All in
integers, so that every platform agrees.
"""

from typing import Final

from nj_spec.bots.simple import Bot
from nj_spec.engine.chance import Stream
from nj_spec.engine.masks import KINGS, SUITED, count, lowest, rank_above
from nj_spec.engine.native import i64
from nj_spec.engine.round import NO_CARD
from nj_spec.engine.view import View

_SURE: Final[i64] = 1024
_WORST: Final[i64] = -(1 << 60)
_LARGEST_POT: Final[i64] = 1_000_000

# Weights, tuned together for games won against `lowest` under several bundled variants.
_PER_CHIP_OF_PRICE: Final[i64] = 10
_LEAD_BY_BLOCK: Final[i64] = 880
_LEAD_BY_ENDER: Final[i64] = 5400
_LEAD_PER_CARD_HELD: Final[i64] = 520
_OPPONENTS_CARD: Final[i64] = 20
_POT: Final[i64] = 10
_POT_PER_RANK: Final[i64] = 11
_POT_WHEN_LATE: Final[i64] = 930
_ISOLATED: Final[i64] = 480
_PER_RANK_DOWN: Final[i64] = 160
_PER_RIVAL: Final[i64] = 100
_STRANDED: Final[i64] = 680
_LAST_CALL: Final[i64] = 3
"""A wild board card is laid once an opponent has so few cards."""


class StrongBot(Bot):
    def __init__(self) -> None:
        self._hand: i64 = 0
        self._unseen: i64 = 0
        self._in_talon: i64 = 0
        self._after_us: i64 = 0
        self._pot_weight: i64 = 0
        self._haste: i64 = 0
        self._best_card: i64 = 0
        self._best_gain: i64 = 0

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal() & (view.wanted() or SUITED)
        if not legal:
            return _stand_in(view) if view.wanted() else view.legal() & -view.legal()
        legal = legal & ~view.ruleset.wild or legal
        may_keep = _pass_keeps_lead(view)
        if not may_keep and not legal & ~view.ruleset.alike(legal & -legal):
            return legal & -legal
        self._look(view)
        self._weigh(view, legal)
        card, gain = self._best_card, self._best_gain
        if may_keep:
            self._weigh(view, self._hand)
        return NO_CARD if self._best_gain > gain else card

    def _look(self, view: View) -> None:
        self._hand = view.hand()
        self._unseen = view.unseen()
        unseen, opponents = count(self._unseen), view.opponents()
        # The chances that an unseen card is in the talon, and that it cannot be laid before ours.
        self._in_talon = _SURE * (unseen - view.opponents_cards()) // unseen
        self._after_us = _SURE - (_SURE - self._in_talon) * (opponents + 1) // (2 * opponents)
        self._pot_weight = _POT + _POT_WHEN_LATE // view.fewest_cards()
        self._haste = _LEAD_PER_CARD_HELD * count(self._hand)

    def _weigh(self, view: View, options: i64) -> None:
        self._best_gain = _WORST
        kings = KINGS
        while kings:
            step = view.ruleset.peers(kings & -kings)
            self._go_down(view, options, step)
            kings &= ~step

    def _go_down(self, view: View, options: i64, step: i64) -> None:
        """`step` is the cards that would do for a rank: its four suits, or one."""
        ours: i64 = 0  # the rest of the run, once we have laid this rank
        theirs: i64 = 0  # the same, once an opponent has
        floor = options & -options
        while step >= floor:
            own, rivals = self._hand & step, count(step & self._unseen)
            if own:
                isolation = self._isolation(step, own, rivals)
                best = self._try_cards(view, own, options, step, ours, isolation)
                first = _power(self._after_us, rivals)
                ours = best
                theirs = _mix(first, best + isolation, theirs - _OPPONENTS_CARD)
            else:
                missing, taken = _power(self._in_talon, rivals), theirs - _OPPONENTS_CARD
                skips = not step & KINGS and view.ruleset.skipped_to(step, 1) != 0
                ours = _mix(missing, ours if skips else _LEAD_BY_BLOCK - self._haste, taken)
                theirs = _mix(missing, theirs if skips else i64(0), taken)
            step >>= 4

    def _try_cards(
        self, view: View, cards: i64, options: i64, step: i64, ours: i64, isolation: i64
    ) -> i64:
        """What the best of these cards of one rank is worth. Notes the best option so far."""
        ruleset = view.ruleset
        best, leads = _WORST, options & ~view.wanted() != 0
        while cards:
            mask = cards & -cards
            cards ^= mask
            gain = _PER_CHIP_OF_PRICE * ruleset.worth(mask, False)
            gain += _LEAD_BY_ENDER - self._haste if mask & ruleset.run_enders else ours
            later = gain + self._at_stake(view, mask, step, False)
            if later > best:
                best = later
            if mask & options:
                now = gain + isolation + self._at_stake(view, mask, step, leads)
                if now >= self._best_gain:
                    self._best_card = mask
                    self._best_gain = now
        return best

    def _isolation(self, step: i64, own: i64, rivals: i64) -> i64:
        """What it is worth to be rid of a card that no card of ours leads to."""
        if count(own) <= count(self._hand & (step >> 4)):
            return 0
        worth = _ISOLATED + _PER_RANK_DOWN * (12 - (lowest(step) >> 2)) + _PER_RIVAL * rivals
        return worth if (step >> 4) & self._unseen else worth + _STRANDED

    def _at_stake(self, view: View, mask: i64, step: i64, leads: bool) -> i64:
        """The pot that a board card would take, and the penalty that it would escape."""
        ruleset = view.ruleset
        if not mask & ruleset.board_cards:
            return 0
        pot = view.pot(lowest(mask))
        if pot > _LARGEST_POT:
            pot = _LARGEST_POT
        chips: i64 = 0
        if ruleset.claims(leads, mask & ruleset.run_enders != 0):
            chips = pot
        elif ruleset.claims(leads, True) and not (step << 4) & self._hand:
            chips = pot * _power(self._in_talon, count((step << 4) & self._unseen)) // _SURE
        chips += ruleset.held_penalty(lowest(mask), pot, view.stake(lowest(mask)))
        weight = self._pot_weight + _POT_PER_RANK * (lowest(mask) >> 2)
        return weight * chips // view.opponents()


def _stand_in(view: View) -> i64:
    """A wild card is kept until it wins the lead or the round, or the round is about to end."""
    ruleset, wild, step = view.ruleset, view.legal(), view.wanted()
    rest = view.hand() ^ wild
    while not step & ruleset.last_ranks and (held := rest & rank_above(step)):
        step, rest = rank_above(step), rest ^ (held & -held)
    if step & ruleset.last_ranks or count(rest) < count(wild) or view.fewest_cards() == 1:
        cards = wild & ruleset.board_cards or wild
    else:
        is_late = view.fewest_cards() <= _LAST_CALL
        cards = wild & (ruleset.stops | ruleset.board_cards if is_late else ruleset.stops)
    return cards & -cards


def _pass_keeps_lead(view: View) -> bool:
    """With no rival for the wanted card, a pass keeps both the lead and a sure way back in."""
    ruleset = view.ruleset
    if not view.may_pass() or ruleset.skips_rank or ruleset.leads_next_held:
        return False
    return view.laid_last() and not view.wanted() & view.unseen()


def _mix(chance: i64, if_so: i64, if_not: i64) -> i64:
    return (chance * if_so + (_SURE - chance) * if_not) // _SURE


def _power(chance: i64, times: i64) -> i64:
    result = _SURE
    for _time in range(times):
        result = result * chance // _SURE
    return result
