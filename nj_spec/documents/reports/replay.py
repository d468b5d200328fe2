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
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert

if TYPE_CHECKING:
    from nj_spec.game.replay import Replay, RoundResult, StepResult


def replayed(replay: "Replay", language: Language, file: str = "") -> Document:
    say = language.say
    blocks = [*left_out(language, replay.record.variant), *_steps(replay, 0, language)]
    for number, round_ in enumerate(replay.rounds, 1):
        blocks.append(Heading(inert(say("story.round", n=number, dealer=round_.dealer))))
        blocks += _round(replay, number, language)
        blocks += _steps(replay, number, language)
    blocks += _verdict(replay, language)
    kicker = " · ".join(filter(None, (say("story.replay"), file)))
    return listing(language, kicker, replay.record.variant, blocks, [])


def _round(replay: "Replay", number: int, language: Language) -> Iterator[Block]:
    record, round_ = replay.record, replay.rounds[number - 1]
    events = round_.events
    narrator = Narrator(language, record.variant.rules, record.players)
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
        told = map(
            Narrator(language, replay.record.variant.rules, replay.record.players).step, steps
        )
        yield Paragraph(words(" ".join(chain.from_iterable(told))))
        yield _totals(steps[-1], language)


def _totals(result: "RoundResult | StepResult", language: Language) -> Paragraph:
    pots = [(language.card(card), pot) for card, pot in result.pots.items()]
    chips = narration.amounts(language, list(result.chips.items()))
    totals = line(language, "story.totals", chips=chips, pots=narration.amounts(language, pots))
    return Paragraph(styled(totals, "quiet"))


def leftover_told(replay: "Replay", language: Language) -> str:
    """Nothing, unless the game is over and its rules give someone what is left."""
    if not replay.leftover:
        return ""
    where = Phrase(
        f"report.leftover.{'kitty' if replay.record.variant.rules.has_kitty else 'board'}"
    )
    names, share = list(replay.leftover), max(replay.leftover.values())
    key = "nothing" if not share else "shared" if names[1:] else "taken"
    return language.say(f"report.leftover.{key}", names=names, n=share, where=where)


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
    key, names = f"story.{kind}-{'won' if replay.over else 'open'}", replay.winners
    yield Paragraph(line(language, key, names=names, n=len(names)), "lead")
