"""A downloaded game, opened again: to go on with if the site can keep it, and else to read."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nj_spec.documents.reports.replay import replayed
from nj_spec.files.records.reader import read_record_text
from nj_spec.files.records.record import FATES, Outcome, Record
from nj_spec.game.match import Match
from nj_spec.game.replay import replay_of
from nj_spec.game.scored.scorebook import Fact
from nj_spec.language import LANGUAGES, speak
from nj_spec.output.html import to_fragment
from nj_spec.problems import InputError
from nj_spec.website.bot_game.frames import Stage
from nj_spec.website.bot_game.stored import stored
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.keeper.screens import screen
from nj_spec.website.keeper.stored import new_game


def opened_record(text: str, mark: int, request: Request) -> Reply:
    """`mark` is the same for the same text, so that a game opened twice is kept once."""
    record, language = read_record_text(text, Path(), read_files=False), request.language
    replay = replay_of(record)
    with suppress(InputError, ValueError):
        if not record.pots and all(round_.outcome for round_ in record.rounds):
            game = new_game(record.variant, mark)
            game["log"] = [[game["at"], facts] for facts in _facts(record)]
            return {"game": game, **screen(game, language, 0, None, None)}
        match = Match(record.variant, len(record.players), "strong", mark)
        theirs = [Stage(match, speak(code)).told.record_names for code in LANGUAGES]
        if record.players in theirs and not (record.steps or record.chips or record.pots):
            match.restore(record.rounds, stopped="agreed" if record.ended else "")
            at, summary = [len(match.deals), 0], Stage(match, language).summary()
            return {"match": {"game": stored(match), "at": at, "summary": summary}}
    return {"html": to_fragment(replayed(replay, language), 2)}


def _facts(record: Record) -> Iterator[list[Fact]]:
    """Those of each thing that can be undone."""
    starters, names = record.starters, record.players
    yield [
        ["start", [names[seat] for seat in starters], list(map(record.chips.get, starters))],
        ["first", starters.index(record.dealer)],
        *(["seat", names[seat], seat - 1] for seat in sorted(record.newcomers)),
    ]
    entries = 0
    for played in range(len(record.rounds) + 1):
        for step in record.steps.get(played, ()):
            yield [["step", entries, step.kind, step.seat, step.chips, list(step.to), step.box]]
            entries += 1
        for round_ in record.rounds[played : played + 1]:
            dealer: list[Fact] = [["dealer", round_.dealer]] * (round_.dealer is not None)
            yield [*dealer, *(_round(round_.outcome) if round_.outcome else ()), ["settle"]]
            entries += 1
    if record.ended:
        yield [["end", "agreed"]]


def _round(outcome: Outcome) -> Iterator[Fact]:
    yield from (["winner", outcome.winner], ["opera", outcome.grand_opera])
    for fate in FATES:
        yield from (["box", card, fate, seat] for card, seat in getattr(outcome, fate).items())
    for seat, hand in outcome.left.items():
        yield ["hand", seat, hand if isinstance(hand, int) else list(hand)]
    yield from (["runs", seat, runs] for seat, runs in outcome.runs.items())
    yield from (["payment", key, seat] for key, seat in outcome.payments)
