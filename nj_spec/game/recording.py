"""Writes down what the engine played: as a record's round, or as JSON."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from nj_spec.cards import RANKS, cards_in
from nj_spec.engine.events import Event, Laid, Passed
from nj_spec.engine.round import Round
from nj_spec.files.records.record import Move, RecordedRound


def moves_in(events: Iterable[Event]) -> tuple[Move, ...]:
    return tuple(
        Move(event.card, event.announced) if isinstance(event, Laid) else Move(None)
        for event in events
        if isinstance(event, Laid | Passed)
    )


def named_dealer(round_: Round) -> int | None:
    """A record names the dealer of a finished round only where the rules do not tell."""
    return round_.dealer if round_.ledger.dealer_is_open and round_.ledger.rounds > 1 else None


def recorded_round(round_: Round, events: Iterable[Event]) -> RecordedRound:
    hands = {hand.seat: cards_in(hand.dealt) for hand in round_.hands if hand.dealt}
    return RecordedRound(hands, moves_in(events), dealer=named_dealer(round_))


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
                told["box"] = box
            case "rank", rank:
                told["rank"] = RANKS[rank]
            case _:
                told[key] = value
    return told
