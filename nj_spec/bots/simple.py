"""The simple bots."""

from collections.abc import Callable
from typing import Final

from nj_spec.engine.chance import Stream
from nj_spec.engine.masks import count, lowest, of_rank
from nj_spec.engine.native import i64
from nj_spec.engine.round import PASS
from nj_spec.engine.view import View


class Bot:
    def choose(self, view: View, chance: Stream) -> i64:
        """A legal card, or PASS."""
        raise NotImplementedError


class LowestBot(Bot):
    """The fixed yardstick: its lowest legal rank, a board card first, and never a pass."""

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        card = lowest(legal)
        board_cards = legal & view.ruleset.board_cards & of_rank(card >> 2)
        return lowest(board_cards) if board_cards else card


class RandomBot(Bot):
    """Any legal move, a pass included, with equal chances."""

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        for _ in range(chance.below(count(legal) + (1 if view.may_pass() else 0))):
            legal &= legal - 1
        return lowest(legal) if legal else PASS


class CallbackBot(Bot):
    """A bot written outside the compiled code."""

    def __init__(self, callback: Callable[[], int]) -> None:
        self._callback: Final = callback

    def choose(self, view: View, chance: Stream) -> i64:
        return self._callback()
