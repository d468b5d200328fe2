"""The search bot. It guesses the hidden hands, and plays each of its moves out on the engine.

It has no idea of any rule: it only counts the chips at the end of each imagined round.
"""

from typing import Final

from nj_spec.bots.simple import Bot, lowest_choice
from nj_spec.engine.chance import Stream
from nj_spec.engine.guessing import Guess
from nj_spec.engine.masks import count, lowest
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS
from nj_spec.engine.view import View

USUAL_BUDGET: Final = 4000


class Option:
    def __init__(self, move: i64) -> None:
        self.move: Final = move
        self.chips: i64 = 0
        self.tries: i64 = 0


class SearchBot(Bot):
    def __init__(self, budget: i64 = USUAL_BUDGET) -> None:
        """`budget` is the cards that it may lay in its head for one decision."""
        self._budget: Final = budget

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        if not legal & (legal - 1) and not view.may_pass():
            return lowest(legal)
        options = self.weigh(view, chance)
        best = options[0]
        for option in options:
            if option.chips > best.chips:
                best = option
        return best.move

    def weigh(self, view: View, chance: Stream) -> list[Option]:
        legal, seat = view.legal(), view.seat()
        options = []
        while legal:
            options.append(Option(lowest(legal)))
            legal &= legal - 1
        if view.may_pass():
            options.append(Option(PASS))
        guess = Guess(view, chance)
        trial, board_cards = guess.round.copy(), view.ruleset.board_cards
        before = trial.ledger.accounts[seat].chips
        spent: i64 = 0
        while spent < self._budget:
            guess.again()
            for option in options:
                trial.take_over(guess.round)
                trial.apply(option.move)
                while not trial.over:
                    trial.apply(lowest_choice(trial.legal, board_cards))
                spent += 1 + count(trial.laid ^ guess.round.laid)
                option.chips += trial.ledger.accounts[seat].chips - before
                option.tries += 1
        return options
