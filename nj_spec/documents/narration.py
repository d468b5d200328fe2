"""Tells the engine's events in words."""

from collections.abc import Iterator, Sequence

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

# In place of a seat, when the last thing told was not a card.
_PASSED, _SKIPPED = -1, -2


def runs(language: Language, names: Sequence[str], events: Sequence[Event]) -> Iterator[str]:
    """A sentence for each run: "Anne lays 5♣ 6♥, Bruno 7♦ (takes 20); nobody lays a 9."."""
    say, separator = language.say, language.say("words.separator")
    text, seat, bonus = "", None, 0
    for event in (*events, Won(0, False)):
        if text and (isinstance(event, Won) or (isinstance(event, Laid) and event.leads)):
            yield text + (separator + say("story.bonus", n=bonus) if bonus else "") + "."
            text, bonus = "", 0
        match event:
            case Won():
                return
            case Laid() if event.leads:
                key = "story.opens" if seat is None else "story.leads"
                text, seat = say(key, name=names[event.seat], card=event.card), event.seat
            case Laid() if event.seat == seat:
                text += f" {language.card(event.card)}"
            case Laid() if seat == _SKIPPED:
                text += separator + say("story.goes-on", name=names[event.seat], card=event.card)
                seat = event.seat
            case Laid():
                text += f", {names[event.seat]} {language.card(event.card)}"
                seat = event.seat
            case Passed():
                text, seat = f"{text}, {say('story.passes', name=names[event.seat])}", _PASSED
            case Blocked():
                text, seat = (
                    text + separator + say("story.blocked", rank=language.rank(event.rank)),
                    _SKIPPED,
                )
            case RunEnded(cause="stop"):
                text += separator + say("story.stopped")
            case Took():
                text += " " + say("story.takes", n=event.amount, card=event.box)
            case Forfeited():
                text += " " + say("story.forgets")
            case Paid(debt="forgotten"):
                text += " " + say("story.adds", n=event.amount)
            case Paid(debt="bonus"):
                bonus += event.amount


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
