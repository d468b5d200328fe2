"""The worked examples of a rule sheet, played on the engine."""

from dataclasses import dataclass, replace

from nj_spec.cards import PACK, cards_in, in_order
from nj_spec.engine.events import Event, Laid, Paid, Took
from nj_spec.engine.masks import count
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import Outcome, Record
from nj_spec.game.table import Table
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import USUAL_GAME

_PLENTY = 10**12
_CARDS_SHOWN = 5


@dataclass(frozen=True)
class ExampleSettlement:
    hand: tuple[str, ...]
    board_card: str
    pot: int
    to_winner: int
    penalty: int
    penalty_to_box: bool


@dataclass(frozen=True)
class ExampleRun:
    events: list[Event]
    denied: list[tuple[str, ...]]
    """By seat, the cards to which that player said "sans"."""


def featured_card(rules: Rules) -> str:
    return "QS" if "QS" in rules.board_stakes else list(rules.stakes)[-1]


def _rich_table(rules: Rules, size: int) -> Table:
    """A first round's, where nobody will be short of chips and the first seat opens."""
    dealer = 0 if ruleset_of(rules).dealer_opens else size - 1
    start = Record.start(USUAL_GAME.with_rules(rules), size)
    return Table(replace(start, dealer=dealer, chips=dict.fromkeys(range(size), _PLENTY)))


def opening_pots(rules: Rules, size: int) -> dict[str, int]:
    ledger = _rich_table(rules, size).ledger
    ledger.open_round()
    return ledger.pots()


def example_settlement(rules: Rules, size: int) -> ExampleSettlement:
    board_card = featured_card(rules)
    others = dict.fromkeys([*list(rules.scoring_overrides)[:1], "AC", "8H", *PACK])
    plain = [card for card in others if card not in rules.board_stakes]
    hand = in_order([board_card, *plain][: min(3, *rules.hands(size))])
    table, pot = _rich_table(rules, size), opening_pots(rules, size)[board_card]
    table.score(Outcome(0, {1: hand}))
    paid = {e.debt: e for e in table.chronicle.events if isinstance(e, Paid) and e.seat == 1}
    held = paid.get("held")
    penalty = (held.amount, held.to == board_card) if held else (0, False)
    return ExampleSettlement(hand, board_card, pot, paid["hand"].amount, *penalty)


def example_run(rules: Rules, size: int) -> ExampleRun:
    """The opener lays 5 and 6, the next player 7 and 8, and nobody has a 9."""
    first = "5D" if "5C" not in rules.peers("5D") else "5C"

    def card(rank: str, suits: str) -> str:
        options = [rank + suit for suit in suits if rank + suit in rules.peers(rank + first[-1])]
        return next((each for each in options if each not in rules.run_enders), options[0])

    afterwards = "3" if rules.play_blocked == "new-run" else "10"
    hands = (
        [card("5", "CSHD"), card("6", "HSCD"), "KC"],
        [card("7", "DCSH"), card("8", "SCHD"), card(afterwards, "HSCD"), "KS"],
    )
    story = [*hands[0][:2], *hands[1][:3]]
    # Spare cards, which show who is asked first.
    for hand, spare in zip(hands, (card("8", "HDCS"), card("6", "CDSH")), strict=True):
        hand += [spare] * (spare not in story)
    third = [spare for spare in (card("7", "CSHD"), "KH") if spare not in story]
    table = _rich_table(rules, size)
    table.deal(dict(enumerate((*hands, third))))
    round_, events = table.round, table.chronicle.events
    while not round_.over and count(round_.laid) < _CARDS_SHOWN:
        legal = cards_in(round_.legal)
        table.play(next((each for each in story if each in legal), legal[0]))
    last_card = max(at for at, event in enumerate(events) if isinstance(event, Laid))
    claims = [e for e in events[last_card + 1 : last_card + 2] if isinstance(e, Took)]
    denied = [cards_in(hand.denied) for hand in round_.hands]
    return ExampleRun(events[: last_card + 1] + claims, denied)
