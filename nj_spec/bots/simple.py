"""The simple bots."""

from nj_spec.engine.chance import Stream
from nj_spec.engine.masks import count, whole_rank
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round
from nj_spec.engine.view import View


class Bot:
    def choose(self, view: View, chance: Stream) -> i64:
        """A legal card as a set of one, or NO_CARD to pass."""
        raise NotImplementedError

    def sees_every_turn(self) -> bool:
        """Whether it must be asked even when it has no choice."""
        return False


class LowestBot(Bot):
    """The fixed yardstick: its lowest legal rank, a board card first, and never a pass."""

    def choose(self, view: View, chance: Stream) -> i64:
        return lowest_choice(view.legal(), view.wanted(), view.ruleset.board_cards)


def lowest_choice(legal: i64, wanted: i64, board_cards: i64) -> i64:
    """A wild card stands in only for want of the card itself."""
    cards = legal & wanted or legal & whole_rank(legal & -legal)
    cards = cards & board_cards or cards
    return cards & -cards


def play_lowest(round_: Round, forgotten: i64) -> None:
    """To the end of the round, in every seat. The claims of these cards are forgotten."""
    board_cards = round_.ruleset.board_cards
    while round_.legal:
        card = lowest_choice(round_.legal, round_.wanted, board_cards)
        round_.play(card, not card & forgotten)


class RandomBot(Bot):
    """Any legal move, a pass included, with equal chances."""

    def choose(self, view: View, chance: Stream) -> i64:
        legal = view.legal()
        for _skipped in range(chance.below(count(legal) + (1 if view.may_pass() else 0))):
            legal &= legal - 1
        return legal & -legal

    def sees_every_turn(self) -> bool:
        # It draws a number each time, on which the seeded games depend.
        return True
