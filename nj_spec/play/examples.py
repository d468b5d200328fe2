"""The worked examples of a rule sheet, played on the engine."""

from dataclasses import dataclass

from nj_spec.cards import INDEX, PACK, cards_in, in_order, mask_of
from nj_spec.engine.events import Event, Laid, Paid, Took
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.settlement import settle
from nj_spec.engine.table import Table
from nj_spec.rules.declarations import Rules

_PLENTY = 10**12
_CARDS_SHOWN = 5


@dataclass(frozen=True)
class ExampleSettlement:
    hand: tuple[str, ...]
    board_card: str
    pot: int
    to_winner: int
    to_box: int


def featured_card(rules: Rules) -> str:
    return "QS" if "QS" in rules.board_stakes else list(rules.stakes)[-1]


def staked_table(rules: Rules, size: int) -> Table:
    """A first round's table, where nobody will be short of chips."""
    table = Table(Ruleset(rules), size)
    for player in table.seats:
        player.chips = _PLENTY
    table.put_stakes(table.seats[-1])
    return table


def example_settlement(rules: Rules, size: int) -> ExampleSettlement:
    board_card = featured_card(rules)
    others = dict.fromkeys([*list(rules.scoring_overrides)[:1], "AC", "8H", *PACK])
    plain = [card for card in others if card not in rules.board_stakes]
    hand = in_order([board_card, *plain][: min(3, rules.deal_cards[size])])
    table = staked_table(rules, size)
    pot = table.box_of(INDEX[board_card]).pot
    events: list[Event] = []
    table.events = events
    table.seats[1].hand = mask_of(hand)
    settle(table, table.seats[0], False)
    paid = {
        event.debt: event.amount for event in events if isinstance(event, Paid) and event.seat == 1
    }
    return ExampleSettlement(hand, board_card, pot, paid["hand"], paid.get("held", 0))


def example_run(rules: Rules, size: int) -> list[Event]:
    """The opener lays 5 and 6, the next player 7 and 8, and nobody has a 9."""

    def card(rank: str, suits: str) -> str:
        options = [rank + suit for suit in ("D" if rules.play_suits == "followed" else suits)]
        return next((each for each in options if each not in rules.play_stops), options[0])

    afterwards = "3" if rules.play_blocked == "new-run" else "10"
    hands = (
        [card("5", "CSHD"), card("6", "HSCD"), "KC"],
        [card("7", "DCSH"), card("8", "SCHD"), card(afterwards, "HSCD"), "KS"],
    )
    table = staked_table(rules, size)
    for player, hand in zip(table.seats, hands, strict=False):
        player.hand = mask_of(hand)
    events: list[Event] = []
    table.events = events
    round_ = Round(table)
    round_.start(0, rules.deal_cards[size])
    story = [*hands[0][:2], *hands[1][:3]]
    while not round_.over and round_.cards_laid < _CARDS_SHOWN:
        legal = cards_in(round_.legal)
        round_.lay(INDEX[next((each for each in story if each in legal), legal[0])], True)
    last_card = max(at for at, event in enumerate(events) if isinstance(event, Laid))
    claims = [e for e in events[last_card + 1 : last_card + 2] if isinstance(e, Took)]
    return events[: last_card + 1] + claims
