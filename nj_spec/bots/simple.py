"""The simple bots."""

from collections.abc import Callable
from typing import Final

from nj_spec.engine.chance import Stream
from nj_spec.engine.masks import CLUBS, count, lowest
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
        first = legal & -legal
        # The cards of that rank, without the cost of asking which rank it is.
        of_its_rank = legal & ((first | first >> 1 | first >> 2 | first >> 3) & CLUBS) * 15
        return lowest(of_its_rank & view.ruleset.board_cards or first)


class RandomBot(Bot):
    """Any legal move, a pass included, with equal chances."""

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        for _skipped in range(chance.below(count(legal) + (1 if view.may_pass() else 0))):
            legal &= legal - 1
        return lowest(legal) if legal else PASS


class CallbackBot(Bot):
    """A bot written outside the compiled code."""

    def __init__(self, callback: Callable[[], int]) -> None:
        self._callback: Final = callback

    def choose(self, view: View, chance: Stream) -> i64:
        return self._callback()
