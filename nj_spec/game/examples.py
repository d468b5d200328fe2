"""The worked examples of a rule sheet, played on the engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from nj_spec.cards import JOKERS, KING, PACK, RANKS, YELLOW_DWARF, cards_in, in_order, rank_of
from nj_spec.engine.events import Event, Laid, Paid, PublicEvent, Sans, Took, Won
from nj_spec.engine.masks import count
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import Outcome, Record
from nj_spec.game.table import Table
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import USUAL_GAME

_PLENTY = 10**12
_CARDS_SHOWN = 5
_CHIPS_TO_COUNT_OUT = range(30, 301)


@dataclass(frozen=True)
class ExampleSettlement:
    hand: tuple[str, ...]
    board_card: str
    pot: int
    to_winner: int
    penalty: int
    penalty_to_box: bool
    others: dict[str, int]
    """What else that loser pays, by payment."""


@dataclass(frozen=True)
class ExampleRun:
    events: list[Event]
    history: list[PublicEvent]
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


def example_tokens(chips: int, values: Sequence[int]) -> dict[int, int]:
    """How many of each value, from the largest, if there are few enough to count out."""
    return tokens_for(chips, values) if chips in _CHIPS_TO_COUNT_OUT else {}


def tokens_for(chips: int, values: Sequence[int]) -> dict[int, int]:
    """Each value makes up an even share. A large amount has its surplus in the largest."""
    surplus = max(0, chips - _CHIPS_TO_COUNT_OUT[-1]) // values[-1]
    rest = chips - surplus * values[-1]
    large = {value: rest // (len(values) * value) for value in reversed(values[1:])}
    large |= {value: n + surplus for value, n in large.items() if value == values[-1]}
    tokens = large | {1: chips - sum(value * n for value, n in large.items())}
    return {value: n for value, n in tokens.items() if n}


def example_settlement(rules: Rules, size: int) -> ExampleSettlement:
    """The hand has a board card and, if there is one, a card with a price of its own."""
    board_card = featured_card(rules)
    dear = [*rules.scoring_overrides, *_cards_paid(rules, "left-with")]
    dear = [card for card in dear if card in rules.pack and card not in rules.stakes]
    others = dict.fromkeys([*dear[:1], "AC", "8H", *PACK])
    plain = [card for card in others if card not in rules.board_stakes]
    hand = in_order([board_card, *plain][: min(3, *rules.hands(size))])
    table, pot = _rich_table(rules, size), opening_pots(rules, size)[board_card]
    table.score(Outcome(0, {1: hand}))
    events = table.chronicle.events
    paid = Counter[str]()
    for event in events[events.index(Won(0, False)) :]:
        if isinstance(event, Paid) and event.seat == 1:
            paid[event.debt] += event.amount
    to_winner, penalty = paid.pop("hand", 0), paid.pop("held", 0)
    to_box = penalty > 0 and rules.scoring_held_paid_to == "box"
    return ExampleSettlement(hand, board_card, pot, to_winner, penalty, to_box, dict(+paid))


def _cards_paid(rules: Rules, *moments: str) -> list[str]:
    return [card for each in rules.all_payments if each.when in moments for card in each.cards]


def _plain_card(rules: Rules, rank: int, like: str, taken: Iterable[str] = ()) -> str:
    """One of that rank for a run with `like` in it, which sets off as little as can be."""
    suits = ("CHDS" * 4)[rank % 4 :][:4]
    name, eventful = RANKS[rank % len(RANKS)], (rules.run_enders, rules.wild_cards, rules.stakes)
    cards = [name + suit for suit in suits if name + suit in rules.peers(name + like[-1])]
    return min(cards, key=lambda card: [card in each for each in (taken, *eventful)])


def _story(rules: Rules) -> list[str]:
    """Up to four cards in a run, round one that shows the variant at work."""
    shown = [*rules.stop_cards, *_cards_paid(rules, "lays", "ends-run")]
    shown += sorted(rules.stakes, key=lambda card: card != YELLOW_DWARF)
    # An ace would come first, and one that stops the run would leave nothing to tell.
    unfit = (*JOKERS, *rules.wild_cards, *(c for c in rules.stop_cards if rank_of(c) == 0))
    pivot = next((card for card in shown if card not in unfit), "7C")
    before = 3 if rules.claim_when == "ends-run" else 2
    start = min(max(rank_of(pivot) - before, 0), KING - 3)
    asked = [card for each in rules.all_payments if pivot in each.cards for card in each.after]
    fitting = [c for c in asked if c not in JOKERS and pivot in rules.continuations(c)]
    chosen = {rank_of(card): card for card in (*fitting, pivot)}
    story = [
        chosen.get(rank) or _plain_card(rules, rank, pivot) for rank in range(start, start + 4)
    ]
    spare = [card for card in rules.wild_cards if card not in story]
    if spare and start + 1 not in chosen:
        story[1] = spare[-1]
    stops = (at for at, card in enumerate(story) if at and card in rules.stop_cards)
    return story[: next(stops, len(story)) + 1]


def example_run(rules: Rules, size: int) -> ExampleRun:
    """Two players share a run until it ends, and the last to lay goes on with one card more."""
    story = _story(rules)
    one_each, first = rules.play_asked_first == "next-player", rank_of(story[0])
    seats = [at % size if one_each else at // 2 for at in range(len(story))]
    goes_on = rules.play_blocked != "new-run" and story[-1] not in rules.run_enders
    story.append(_plain_card(rules, first + 5 if goes_on else first - 2, story[0], story))
    hands: dict[int, list[str]] = {}
    # Each also gets cards that are not meant to be played, so that nobody goes out.
    kept = {_plain_card(rules, first + 6 + seat, story[0], story): seat for seat in set(seats)}
    kept[_plain_card(rules, first + 10, story[0], story)] = 0
    for card, seat in (kept | dict(zip(story, [*seats, seats[-1]], strict=True))).items():
        hands.setdefault(seat, []).append(card)
    # The hands are not shown, so any card may be the one that had to open.
    table = _rich_table(rules.changed({"play.opening": "any"}), size)
    table.deal(hands)
    round_, chronicle = table.round, table.chronicle
    while not round_.over and count(round_.laid) < min(len(story), _CARDS_SHOWN):
        legal = cards_in(round_.legal)
        table.play(next((each for each in story if each in legal), legal[0]))
    denied = [cards_in(hand.denied) for hand in round_.hands]
    last = max(at for at, event in enumerate(chronicle.history) if isinstance(event, Laid))
    claims = [e for e in chronicle.history[last + 1 : last + 2] if isinstance(e, Took)]
    history = chronicle.history[: last + 1] + claims
    return ExampleRun([e for e in history if not isinstance(e, Sans)], history, denied)


def example_opera(rules: Rules, size: int) -> list[Laid]:
    """The opener's whole hand, by way of a king if it may be. None if the engine sees no feat."""
    cards = rules.hands(size)[-1 if ruleset_of(rules).dealer_opens else 0]
    via_king = rules.grand_opera_restarts != "none" and rules.play_king == "new-run" and cards > 4
    ranks = [KING - 2, KING - 1, KING, *range(1, cards - 2)] if via_king else list(range(cards))
    hands = ([_plain_card(rules, rank, like) for rank in ranks] for like in PACK[:4])
    for hand in (hand for hand in hands if len(set(hand)) == cards):
        table = _rich_table(rules.changed({"play.opening": "any"}), size)
        table.deal({0: hand})
        for card in hand:
            if card in cards_in(table.round.legal):
                table.play(card)
        if table.round.over and table.round.grand_opera:
            return [event for event in table.chronicle.events if isinstance(event, Laid)]
    return []
