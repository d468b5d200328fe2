"""A replayed game, round by round."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import TYPE_CHECKING, Any

from nj_spec.documents import narration
from nj_spec.documents.blocks import (
    Block,
    Document,
    Heading,
    Items,
    Paragraph,
    line,
    styled,
    words,
)
from nj_spec.documents.narration import Narrator
from nj_spec.documents.reports.listing import left_out, listing
from nj_spec.engine.events import Transfer, Won
from nj_spec.language import Language
from nj_spec.language.safety import inert

if TYPE_CHECKING:
    from nj_spec.game.replay import Replay, RoundResult, StepResult


def replayed(replay: "Replay", language: Language, file: str = "") -> Document:
    say = language.say
    blocks = [*left_out(language, replay.record.variant), *_steps(replay, 0, language)]
    for number, round_ in enumerate(replay.rounds, 1):
        dealer = replay.record.players.index(round_.dealer)
        blocks.append(Heading(inert(_narrator(replay, language).round(number, dealer))))
        blocks += _round(replay, number, language)
        blocks += _steps(replay, number, language)
    blocks += _verdict(replay, language)
    kicker = " · ".join(filter(None, (say("story.replay"), file)))
    return listing(language, kicker, replay.record.variant, blocks, [])


def _narrator(replay: "Replay", language: Language) -> Narrator:
    names = replay.record.players
    return Narrator(language, replay.record.variant.rules, names, narration.own_seat(names))


def _round(replay: "Replay", number: int, language: Language) -> Iterator[Block]:
    record, round_ = replay.record, replay.rounds[number - 1]
    events = round_.events
    narrator = _narrator(replay, language)
    won = next(at for at, event in enumerate(events) if isinstance(event, Won))
    if record.rounds[number - 1].outcome:
        before = narrator.sentences(events[:won])
    else:
        # The stakes go without saying.
        opening: Iterable[Any] = takewhile(lambda event: isinstance(event, Transfer), events)
        further = [e for e in opening if not record.variant.rules.payment(e.debt).stated_by]
        before = [*narrator.sentences(further), *narrator.runs(events)]
    yield Items([words(sentence) for sentence in before])
    yield Paragraph(words(" ".join(narrator.sentences(events[won:]))))
    yield _totals(round_, language)


def _steps(replay: "Replay", after_round: int, language: Language) -> Iterator[Block]:
    if steps := [done for done in replay.steps if done.after_round == after_round]:
        told = map(_narrator(replay, language).step, steps)
        yield Paragraph(words(" ".join(chain.from_iterable(told))))
        yield _totals(steps[-1], language)


def _totals(result: "RoundResult | StepResult", language: Language) -> Paragraph:
    pots = [(language.card(card), pot) for card, pot in result.pots.items()]
    chips = narration.amounts(language, list(result.chips.items()))
    totals = line(language, "story.totals", chips=chips, pots=narration.amounts(language, pots))
    return Paragraph(styled(totals, "quiet"))


def leftover_told(replay: "Replay", language: Language) -> str:
    """Nothing, unless the game is over and its rules give someone what is left."""
    seat = replay.record.players.index
    shares = {seat(name): chips for name, chips in (replay.leftover or {}).items()}
    return _narrator(replay, language).leftover(shares)


def _verdict(replay: "Replay", language: Language) -> Iterator[Block]:
    if shares := leftover_told(replay, language):
        yield Paragraph(words(shares))
    if replay.borrowed:
        amounts = narration.amounts(language, list(replay.borrowed.items()))
        yield Paragraph(line(language, "story.borrowed", amounts=amounts))
    if replay.unplayed:
        yield Paragraph(line(language, "story.sooner", n=replay.unplayed), "warning")
    for assumption in replay.assumptions:
        yield Paragraph(line(language, f"story.assumed.{assumption}"), "warning")
    record = replay.record
    scored = any(round_.outcome for round_ in record.rounds)
    kind = "other" if record.scored_under else "scored" if scored else "game"
    if replay.over:
        winners = list(map(record.players.index, replay.winners))
        yield Paragraph(_narrator(replay, language).verdict(kind, winners), "lead")
    else:
        yield Paragraph(line(language, f"story.{kind}-open"), "lead")
