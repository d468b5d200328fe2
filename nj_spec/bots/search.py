"""The search bot. It guesses the hidden hands, and plays each of its moves out on the engine.

It has no idea of any rule: it only looks at the chips at the end of each imagined round. All the
moves are tried on the same guesses, and one is dropped once it cannot be much better than the best.
"""

from typing import Final

from nj_spec.bots.guesses import Guess
from nj_spec.bots.simple import Bot, lowest_choice, play_lowest
from nj_spec.engine.chance import Stream
from nj_spec.engine.faults import AmountError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.masks import count, lowest
from nj_spec.engine.native import i64
from nj_spec.engine.round import NO_CARD
from nj_spec.engine.view import View

USUAL_BUDGET: Final = 300_000
"""Few decisions need it all."""
_SETTLING: Final[i64] = 8
"""Setting up and settling an imagined round take about as long as laying this many cards."""
_FIRST_LOOK: Final[i64] = 30
_CAUTION: Final = 9
"""The square of how many standard errors behind a move must be, while the budget is whole."""
_WHOLE: Final[i64] = 256
_SURE: Final[i64] = 4096


class _Option:
    # Sums are Python's integers, since chips on credit would overflow the machine's.
    def __init__(self, move: i64, head_start: int) -> None:
        self.move: Final = move
        self.chips = 0
        self.worth = head_start
        self.worths: Final[list[int]] = []


class _Trials:
    def __init__(self, view: View, chance: Stream) -> None:
        self.options = [_Option(move, _head_start(view, move)) for move in _moves(view)]
        self.guesses: i64 = 0
        self.spent: i64 = 0
        self._seat: Final = view.seat()
        self._guess: Final = Guess(view, chance)
        self._round: Final = self._guess.round.copy()
        self._reach: Final = _reach(self._round.ledger)
        self._trifle: Final = int(view.ruleset.stake_total * view.opponents()) * 4 // 9

    def try_each(self) -> None:
        self._guess.again()
        self.guesses += 1
        before, after, seat = self._guess.round, self._round, self._seat
        for option in self.options:
            self._play_out(option.move)
            self.spent += _SETTLING + count(after.laid ^ before.laid)
            worth = _worth(after.ledger, seat, self._reach)
            option.worths.append(worth)
            option.worth += worth
            option.chips += int(after.ledger.standing(seat) - before.ledger.standing(seat))

    def _play_out(self, move: i64) -> None:
        round_ = self._round
        round_.take_over(self._guess.round)
        try:
            round_.play(move, True)
            play_lowest(round_, NO_CARD)
        except AmountError:
            # The real round may go otherwise, so this one counts as far as it went.
            return

    def best(self) -> _Option:
        best = self.options[0]
        for option in self.options:
            if option.worth > best.worth:
                best = option
        return best

    def drop_laggards(self, budget: int) -> None:
        """The less of the budget is left, the less hope there is of catching up."""
        best, left = self.best(), budget - int(self.spent)
        bar = best.worth + self._trifle * int(self.guesses)
        self.options = [
            option
            for option in self.options
            if option is best
            or (bar - option.worth) ** 2 * budget < _CAUTION * left * _scatter(best, option)
        ]


class SearchBot(Bot):
    def __init__(self, budget: i64 = USUAL_BUDGET) -> None:
        """`budget` is the cards that it may lay in its head for one decision."""
        self._budget: Final = budget

    def choose(self, view: View, chance: Stream) -> i64:
        cards = view.ruleset.unlike(view.legal())
        if not cards & (cards - 1) and not view.may_pass():
            return cards
        trials, next_look = _Trials(view, chance), _FIRST_LOOK
        while trials.spent < self._budget and len(trials.options) > 1:
            trials.try_each()
            if trials.guesses == next_look:
                trials.drop_laggards(self._budget)
                next_look += next_look >> 2
        return trials.best().move


def expected_chips(view: View, chance: Stream, budget: i64) -> dict[int, float]:
    """What each legal move gains by the end of the round, on average over the same guesses."""
    trials = _Trials(view, chance)
    while trials.spent < budget:
        trials.try_each()
    gains: dict[int, float] = {}
    for option in trials.options:
        gain = option.chips / int(trials.guesses)
        gains[option.move] = gain
        for card in _cards(view.legal() & view.ruleset.alike(option.move)):
            gains[card] = gain
    return gains


def _moves(view: View) -> list[int]:
    cards = _cards(view.ruleset.unlike(view.legal()))
    return [*cards, NO_CARD] if view.may_pass() else cards


def _head_start(view: View, move: i64) -> int:
    """When the guesses hardly tell two moves apart, the plainer is more often right."""
    plainest = lowest_choice(view.legal(), view.wanted(), view.ruleset.board_cards)
    if move == plainest:
        return 0
    doubt = 4 + max(0, int((lowest(move) >> 2) - (lowest(plainest) >> 2)))
    return -doubt * int(view.ruleset.stake_total * view.opponents()) * 16 // 3


def _cards(cards: i64) -> list[int]:
    return [cards & -cards, *_cards(cards & (cards - 1))] if cards else []


def _reach(ledger: Ledger) -> i64:
    """So far behind the richest, a player is taken to have no chance in the rounds to come."""
    stakes, standings = (
        ledger.ruleset.stake_total,
        [ledger.standing(a.seat) for a in ledger.playing],
    )
    spread: i64 = max(standings) - min(standings)
    return max(ledger.chips_start * 4 // 3, max(5 * stakes, spread + 2 * stakes))


def _worth(ledger: Ledger, seat: i64, reach: i64) -> int:
    """A rough chance of winning the game, and a little for the margin in chips."""
    own = richest = ledger.standing(seat)
    margin: i64 = 0
    for account in ledger.last_playing:
        standing = ledger.standing(account.seat)
        richest, margin = max(richest, standing), margin + own - standing
    # Once the game is over only the richest counts, but a near miss tells that a move was close.
    within = 1 + ledger.ruleset.stake_total * 2 // 3 if ledger.over else reach
    ours, everyones = i64(0), i64(0)
    for account in ledger.last_playing:
        nearness = max(i64(0), within - richest + ledger.standing(account.seat)) * _WHOLE // within
        everyones += nearness * nearness
        ours += nearness * nearness * i64(account.seat == seat)
    players: i64 = len(ledger.last_playing)
    chance = int(ours * _SURE // everyones * 10 * players * players)
    return 2 * int(margin) + chance * int(reach) // int(_SURE)


def _scatter(one: _Option, other: _Option) -> int:
    squares = 0
    for at in range(len(one.worths)):
        gap = one.worths[at] - other.worths[at]
        squares += gap * gap
    return squares
