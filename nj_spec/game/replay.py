"""A recorded game, played again on a table: how each round and each step came out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nj_spec.cards import RANKS
from nj_spec.engine.events import Event, PublicEvent, Took, Transfer
from nj_spec.engine.ledger import Ledger
from nj_spec.files.records.record import Record, Step
from nj_spec.game.referee import Referee, open_table, take_step
from nj_spec.game.scored.restatement import assumptions
from nj_spec.game.table import Table
from nj_spec.game.turn import seats_in
from nj_spec.problems import brief
from nj_spec.rows import Cell, Row, Tabular

Item = tuple[str, str]
"""A payment's key, and the box that it is about if a player would name that."""


@dataclass(frozen=True)
class RoundResult:
    """Chips and pots are after settlement."""

    dealer: str
    winner: str
    grand_opera: bool
    chips: Mapping[str, int]
    pots: Mapping[str, int]
    events: tuple[Event, ...] = field(repr=False)

    def as_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("winner", "grand_opera", "chips", "pots")}


@dataclass(frozen=True)
class StepResult:
    """Chips and pots are after the step."""

    step: Step
    after_round: int
    chips: Mapping[str, int]
    pots: Mapping[str, int]
    events: tuple[Event, ...]

    def as_json(self, names: Sequence[str]) -> dict[str, Any]:
        what = {"step": self.step.kind, "player": names[self.step.seat]}
        return {**what, "after_round": self.after_round, "chips": self.chips, "pots": self.pots}


@dataclass(frozen=True, repr=False)
class Replay(Tabular):
    record: Record
    rounds: tuple[RoundResult, ...]
    over: bool
    winners: tuple[str, ...]
    """Empty until the game is over."""
    steps: tuple[StepResult, ...] = ()
    borrowed: Mapping[str, int] = field(default_factory=dict)
    """The chips taken in mid-game, which do not count towards winning."""
    assumptions: tuple[str, ...] = ()
    """Under other rules, what scored rounds cannot tell, and is taken to be as it was."""
    leftover: Mapping[str, int] | None = None
    """Once the game is over, each share of the board and the kitty, if the rules give them."""

    def __repr__(self) -> str:
        state = f"won by {list(map(brief, self.winners))}" if self.over else "not over"
        return f"<Replay: {len(self.record.players)} players, {len(self.rounds)} rounds, {state}>"

    def rows(self) -> list[Row]:
        """What each player and each pot holds after each round, then any shares of the leftover."""
        held: list[tuple[int | str, Mapping[str, int]]] = [
            (number, holders)
            for number, round_ in enumerate(self.rounds, 1)
            for holders in (round_.chips, round_.pots)
        ]
        return [
            {"round": number, "holder": holder, "chips": chips}
            for number, holders in (*held, ("leftover", self.leftover or {}))
            for holder, chips in holders.items()
        ]

    def _cells(self) -> Iterator[Cell]:
        return ((row["round"], row["holder"], row["chips"]) for row in self.rows())

    @property
    def unplayed(self) -> int:
        """Under other rules, the scored rounds that would have come after the end."""
        return len(self.record.rounds) - len(self.rounds)

    def as_json(self, *, events: bool = False) -> dict[str, Any]:
        names = self.record.players

        def told(happened: Sequence[Event]) -> dict[str, Any]:
            return {"events": [event_json(each, names) for each in happened]} if events else {}

        rounds = [round_.as_json() | told(round_.events) for round_ in self.rounds]
        if_any = {
            "steps": [step.as_json(names) | told(step.events) for step in self.steps],
            "borrowed": dict(self.borrowed),
            "unplayed": self.unplayed,
            "assumptions": list(self.assumptions),
        }
        always = {"rounds": rounds, "over": self.over, "winners": list(self.winners)}
        shares = {"leftover": dict(self.leftover)} if self.leftover else {}
        return always | shares | {key: value for key, value in if_any.items() if value}


def replay_of(record: Record) -> Replay:
    table, own, names = open_table(record), record.scored_under, record.players
    ledger = table.ledger
    for played in range(len(record.rounds) + 1):
        for step in () if own and ledger.ending() == "limit" else record.steps.get(played, ()):
            take_step(table, step)
        if played == len(record.rounds) or (own and table.over):
            break
        Referee(table, record.rounds[played], own.rules if own else None).follow()
    if record.ended:
        ledger.stop("agreed")
    results = [result_of(table, at) for at in range(len(table.log))]
    return Replay(
        record,
        tuple(result for result in results if isinstance(result, RoundResult)),
        table.over,
        tuple(names[seat] for seat in table.winners),
        tuple(result for result in results if isinstance(result, StepResult)),
        {names[each.seat]: each.borrowed for each in ledger.accounts if each.borrowed},
        tuple(assumptions(own.rules, record.variant.rules)) if own else (),
        {names[seat]: chips for seat, chips in table.leftover().items()} or None,
    )


def result_of(table: Table, at: int) -> RoundResult | StepResult:
    """Of that entry of its log."""
    names, entry, after = table.start.players, table.log[at], table.after(at)
    left = chips_by_name(after, names), after.pots(), tuple(entry.chronicle.events)
    if entry.step:
        return StepResult(entry.step, after.rounds, *left)
    return RoundResult(names[entry.dealer], names[entry.won.seat], entry.won.grand_opera, *left)


def takings(events: Iterable[PublicEvent], seat: int) -> Counter[Item]:
    """What each payment brought a player, less what it cost them."""
    taken = Counter[Item]()
    for event in events:
        if isinstance(event, Transfer) and seat in (event.payer, event.payee):
            box = event.box if isinstance(event, Took) and not event.swept else ""
            taken[event.debt, box] += event.amount if event.payee == seat else -event.amount
    return taken


def chips_by_name(ledger: Ledger, names: Sequence[str]) -> dict[str, int]:
    """Of all who have sat down so far. Those who left are shown with what they took away."""
    awaited = seats_in(ledger.awaited)
    return {names[seat]: n for seat, n in enumerate(ledger.chips()) if seat not in awaited}


def event_json(event: Event, names: Sequence[str]) -> dict[str, Any]:
    """Its fields, with players and ranks by name, as everywhere else in the JSON."""
    told: dict[str, Any] = {"event": re.sub(r"\B([A-Z])", r"-\1", type(event).__name__).lower()}
    for key, value in vars(event).items():
        match key, value:
            case "seat", seat:
                told["player"] = names[seat]
            case "to", int(seat):
                told["to"] = names[seat]
            case "to", box:
                told["to_box" if "box" in told else "box"] = box
            case "rank" | "stands_for", rank:
                told[key] = RANKS[rank]
            case _:
                told[key] = value
    return told
