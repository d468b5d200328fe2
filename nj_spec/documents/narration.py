"""Tells the engine's events in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from nj_spec.engine.events import (
    Blocked,
    Event,
    Forfeited,
    Laid,
    Paid,
    Passed,
    Ruined,
    RunEnded,
    Took,
    Won,
)
from nj_spec.language import Language


def runs(language: Language, names: Sequence[str], events: Sequence[Event]) -> Iterator[str]:
    """A sentence for each run: "Anne lays 5♣ 6♥, Bruno 7♦ (takes 20); no 9 is laid."."""
    played = list(takewhile(lambda event: not isinstance(event, Won), events))
    starts = [at for at, event in enumerate(played) if isinstance(event, Laid) and event.leads]
    for start, end in pairwise([*starts, len(played)]):
        run = played[start:end]
        moves = [event for event in run if isinstance(event, Laid | Passed | Blocked)]
        before = dict(zip(map(id, moves[1:]), moves, strict=False))
        opens = start == starts[0]
        text = "".join(_clause(language, names, e, before.get(id(e)), opens) for e in run)
        if bonuses := [event for event in run if isinstance(event, Paid) and event.debt == "bonus"]:
            name, total = names[int(bonuses[0].to)], sum(event.amount for event in bonuses)
            text += language.say("words.separator") + language.say(
                "story.bonus", name=name, n=total
            )
        yield text + "."


def _clause(
    language: Language, names: Sequence[str], event: Event, before: Event | None, opens: bool
) -> str:
    """`before` is the move before this one in the run."""
    say, separator = language.say, language.say("words.separator")
    again = isinstance(before, Laid) and before.seat == getattr(event, "seat", None)
    match event:
        case Laid(seat, card, leads, announced):
            if leads:
                text = say("story.opens" if opens else "story.leads", name=names[seat], card=card)
            elif isinstance(before, Blocked):
                text = separator + say("story.goes-on", name=names[seat], card=card)
            else:
                text = (" " if again else f", {names[seat]} ") + language.card(card)
            return text if announced else f"{text} {say('story.forgets')}"
        case Passed(seat):
            return ", " + (
                say("story.then-passes") if again else say("story.passes", name=names[seat])
            )
        case Blocked(rank):
            return separator + say("story.blocked", rank=language.rank(rank))
        case RunEnded(cause="stop"):
            return separator + say("story.stopped")
        case Took():
            return " " + say("story.takes", n=event.amount)
        case Paid(debt="forgotten"):
            return " " + say("story.adds", n=event.amount)
    return ""


def condensed(events: Sequence[Event]) -> list[Event]:
    """A sweep as one event, and a forgotten call that is paid for as just that payment."""
    swept = [event for event in events if isinstance(event, Took) and event.swept]
    fined = {event.to for event in events if isinstance(event, Paid) and event.debt == "forgotten"}
    total = sum(event.amount for event in swept)
    return [
        replace(swept[0], amount=total) if event in swept else event
        for event in events
        if event not in swept[1:] and not (isinstance(event, Forfeited) and event.box in fined)
    ]


def sentence(language: Language, names: Sequence[str], event: Event) -> str | None:
    """A whole sentence for an event that moves chips or ends something."""
    say = language.say
    match event:
        case Won():
            return say("story.opera" if event.grand_opera else "story.wins", name=names[event.seat])
        case Took():
            key = "story.sweeps" if event.swept else "story.took"
            return say(key, name=names[event.seat], n=event.amount, card=event.box)
        case Forfeited():
            return say("story.forfeits", name=names[event.seat], n=event.pot, card=event.box)
        case Ruined():
            return say("story.ruined", name=names[event.seat])
        case Paid():
            payee = names[event.to] if isinstance(event.to, int) else event.to
            text = say(f"story.pays.{event.debt}", name=names[event.seat], n=event.amount, to=payee)
            short = " " + say("story.short", due=event.due) if event.amount < event.due else ""
            return f"{text}{short}."
    return None


def amounts(language: Language, pairs: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{name}\u00a0{language.number(n)}" for name, n in pairs)
