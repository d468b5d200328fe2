"""The simple bots."""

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
        return lowest_choice(view.legal(), view.wanted(), view.ruleset.board_cards)


def lowest_choice(legal: i64, wanted: i64, board_cards: i64) -> i64:
    """A wild card stands in only for want of the card itself."""
    legal = legal & wanted or legal
    first = legal & -legal
    # The cards of that rank, without the cost of asking which rank it is.
    of_its_rank = legal & ((first | first >> 1 | first >> 2 | first >> 3) & CLUBS) * 15
    return lowest(of_its_rank & board_cards or first)


class RandomBot(Bot):
    """Any legal move, a pass included, with equal chances."""

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        for _skipped in range(chance.below(count(legal) + (1 if view.may_pass() else 0))):
            legal &= legal - 1
        return lowest(legal) if legal else PASS
