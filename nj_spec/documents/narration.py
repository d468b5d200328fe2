"""Tells the engine's events in words. One that has none raises, rather than go untold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import TYPE_CHECKING, assert_never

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
from nj_spec.files.records.record import Record
from nj_spec.language import Language

if TYPE_CHECKING:
    from nj_spec.game.replay import StepResult

CardPlay = Laid | Passed | Blocked | RunEnded
Reckoning = Took | Forfeited | Paid | Won | Ruined


def split_runs(events: Sequence[Event]) -> list[Sequence[Event]]:
    played = list(takewhile(lambda event: not isinstance(event, Won), events))
    starts = [at for at, event in enumerate(played) if isinstance(event, Laid) and event.leads]
    return [played[start:end] for start, end in pairwise([*starts, len(played)])]


def runs(language: Language, names: Sequence[str], events: Sequence[Event]) -> Iterator[str]:
    """A sentence for each run: "Anne lays 5♣ 6♥, Bruno 7♦ (takes 20); no 9 is laid."."""
    for number, run in enumerate(split_runs(events)):
        text, before = "", None
        for event in _condensed(run):
            if isinstance(event, CardPlay):
                text += _move(language, names, event, before, opens=not number)
                before = event
            else:
                text += _aside(language, names, event)
        yield text + "."


def _move(
    language: Language, names: Sequence[str], event: CardPlay, before: Event | None, *, opens: bool
) -> str:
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
            return ", " + say("story.then-passes" if again else "story.passes", name=names[seat])
        case Blocked(rank):
            return separator + say("story.blocked", rank=language.rank(rank))
        case RunEnded(cause=cause):
            # A king, or the missing rank just told, speaks for itself.
            return separator + say("story.stopped") if cause == "stop" else ""
    assert_never(event)


def _aside(language: Language, names: Sequence[str], event: Reckoning) -> str:
    """Chips that move in the course of a run."""
    match event:
        case Took():
            return " " + language.say("story.takes", n=event.amount)
        case Forfeited():
            return " " + language.say("story.leaves", n=event.pot)
        case Paid():
            blanks = {"name": names[event.seat], "n": event.amount, "to": _payee(names, event)}
            return language.say(f"story.aside.{event.debt}", **blanks)
    raise ValueError(f"{event} has no wording within a run")


def reckoning(language: Language, record: Record, events: Sequence[Event]) -> list[str]:
    """Whole sentences for all but the play of the cards."""
    names = record.players
    penalised = any(isinstance(event, Paid) and event.debt == "held" for event in events)
    spared = penalised and record.variant.rules.opera_penalties == "left"
    return sentences(language, names, events, spared=spared)


def sentences(
    language: Language,
    names: Sequence[str],
    events: Sequence[Event],
    *,
    spared: bool,
    you: int | None = None,
) -> list[str]:
    """The seat `you` is spoken to, rather than named."""
    stakes = [event for event in events if isinstance(event, Paid) and event.debt == "stake"]
    rest = (event for event in _condensed(events) if not isinstance(event, CardPlay))
    told = [_sentence(language, names, each, spared, you) for each in rest if each not in stakes]
    return [*_stakes(language, names, stakes, you), *told]


def listed(
    language: Language, names: Sequence[str], seats: Sequence[int], you: int | None
) -> list[str]:
    """Whoever is spoken to comes last."""
    others = [names[seat] for seat in seats if seat != you]
    return others + [language.say("story.you.listed")] * (you in seats)


def _stakes(
    language: Language, names: Sequence[str], stakes: Sequence[Paid], you: int | None
) -> Iterator[str]:
    by_amount: dict[int, list[int]] = {}
    for seat, paid in groupby(stakes, lambda event: event.seat):
        by_amount.setdefault(sum(event.amount for event in paid), []).append(seat)
    for amount, payers in by_amount.items():
        key = "all-stake" if len(payers) == len(names) else "stakes"
        if you in payers and key == "stakes":
            key = "you.stakes" if len(payers) > 1 else "you.stake"
        who = listed(language, names, payers, you)
        yield language.say(f"story.{key}", names=who, count=len(payers), n=amount)


def _sentence(
    language: Language,
    names: Sequence[str],
    event: Reckoning,
    spared: bool = False,
    you: int | None = None,
) -> str:
    """`spared` is whether a sweep leaves penalties behind."""
    name, to_you = names[event.seat], isinstance(event, Paid) and event.to == you
    voice = "you" if event.seat == you else "to-you" if to_you else ""

    def say(key: str, /, **blanks: object) -> str:
        # A sentence that does not name the person has no form for them.
        spoken = key.replace("story.", f"story.{voice}.")
        return language.say(spoken if language.has(spoken) else key, **blanks)

    match event:
        case Won():
            return say("story.opera" if event.grand_opera else "story.wins", name=name)
        case Took():
            key = "story.took" if not event.swept else "story.sweeps" + "-all-but" * spared
            return say(key, name=name, n=event.amount, card=event.box)
        case Forfeited():
            return say("story.forfeits", name=name, n=event.pot, card=event.box)
        case Ruined():
            return say("story.ruined", name=name)
        case Paid():
            key = f"story.pays-{'player' if isinstance(event.to, int) else 'box'}.{event.debt}"
            text = say(key, name=name, n=event.amount, to=_payee(names, event))
            short = " " + say("story.short", due=event.due) if event.amount < event.due else ""
            return f"{text}{short}."
    assert_never(event)


def _payee(names: Sequence[str], event: Paid) -> str:
    return names[event.to] if isinstance(event.to, int) else event.to


def _condensed(events: Sequence[Event]) -> list[Event]:
    """A sweep as one event, a run bonus too, and a fine for forgetting without its cause."""
    told: list[Event] = []
    for event in events:
        match told[-1] if told else None, event:
            case Took(swept=True) as sweep, Took(amount=amount):
                told[-1] = replace(sweep, amount=sweep.amount + amount)
            case Paid(debt="bonus") as bonus, Paid(debt="bonus", amount=amount, due=due, to=to) if (
                to == bonus.to
            ):
                told[-1] = replace(bonus, amount=bonus.amount + amount, due=bonus.due + due)
            case Forfeited(), Paid(debt="forgotten"):
                told[-1] = event
            case _:
                told.append(event)
    return told


def step_sentences(language: Language, names: Sequence[str], done: "StepResult") -> list[str]:
    step = done.step
    if step.kind == "forfeit":
        return [_sentence(language, names, paid) for paid in done.events if isinstance(paid, Paid)]
    name = names[step.seat]
    chips = step.chips if step.kind == "rebuy" else done.chips[name]
    return [language.say(f"story.step.{step.kind}", name=name, n=chips)]


def amounts(language: Language, pairs: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{name}\u00a0{language.number(n)}" for name, n in pairs)
