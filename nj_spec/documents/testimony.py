"""Tells a witness in a few lines: the deal, then what each side makes of it."""

from collections.abc import Iterator, Sequence

from nj_spec.comparison.witnesses import Outcome, Witness
from nj_spec.documents import narration
from nj_spec.documents.blocks import Line, line
from nj_spec.engine.events import Event, Forfeited, Laid, Paid, Passed, Ruined, Took, Won
from nj_spec.files.records.record import PASS, Record
from nj_spec.language import Language, Phrase
from nj_spec.play.replaying import Replay
from nj_spec.problems import Problem

_MOST_FACTS = 2


def moot_line(language: Language, reason: str) -> Line:
    return line(language, "diff.moot", reason=Phrase(f"words.moot.{reason}"))


def testimony(witness: Witness, language: Language) -> Iterator[Line]:
    record = witness.record
    if record is None:
        yield (
            moot_line(language, witness.reason)
            if witness.reason
            else line(language, "diff.none-found")
        )
        return
    home = witness.home
    played, other = witness.outcomes[home], witness.outcomes[1 - home]
    assert isinstance(played, Replay)
    facts = [_facts(language, record, *pair) for pair in (witness.outcomes, witness.outcomes[::-1])]
    story = " ".join(_story(language, record, played, other, [*facts[0][1], *facts[1][1]]))
    if witness.rule == "game.rounds":
        story = language.say("diff.round-ends")
    elif witness.rule == "play.opener":
        story = f"{language.say('diff.dealer', name=played.rounds[-1].dealer)} {story}"
    elif witness.rule == "game.ruin" and isinstance(other, Replay):
        ruins = [
            e
            for e in played.rounds[-1].events
            if isinstance(e, Ruined) and e in other.rounds[-1].events
        ]
        story = " ".join(
            [story, *(narration.sentence(language, record.players, e) or "" for e in ruins)]
        )
    key = "diff.witness" if len(record.rounds) == 1 else "diff.witness-later"
    yield line(language, key, size=len(record.players), round=len(record.rounds), story=story)
    for side, (variant, (text, _)) in enumerate(zip(witness.sides, facts, strict=True)):
        if witness.rule == "chips.start":
            text = f"{language.say('diff.starts-with', n=variant.rules.chips_start)} {text}"
        if witness.isolated and side != home:
            yield line(language, "diff.outcome-isolated", name=variant.name, text=text)
        else:
            yield line(language, "diff.outcome", name=variant.name, text=text)


def _story(
    language: Language, record: Record, played: Replay, other: Outcome, facts: Sequence[Event]
) -> Iterator[str]:
    names, last = record.players, record.rounds[-1]
    if isinstance(other, Problem) and not other.move:
        hand = next(iter(last.hands.values()))
        yield language.say("diff.dealt", size=len(last.hands), n=len(hand))
        return
    if record.pots and len(record.rounds) == 1:
        pots = [(language.card(card), pot) for card, pot in record.pots.items()]
        yield language.say("diff.carried", pots=narration.amounts(language, pots))
    fewest = min(record.chips.values(), default=0)
    poor = [
        names[seat] for seat, n in record.chips.items() if n <= record.variant.rules.stake_total
    ]
    if poor and len(record.rounds) == 1:
        yield language.say("diff.poor", names=poor, count=len(poor), n=fewest)
    events = played.rounds[-1].events
    moves = [at for at, event in enumerate(events) if isinstance(event, Laid | Passed)]
    if isinstance(other, Problem) and other.move:
        events = events[: moves[min(other.move, len(moves)) - 1] + 1]
    # What the cards win is for each side to say.
    yield from narration.runs(
        language, names, [e for e in events if not isinstance(e, Paid | Took | Forfeited)]
    )
    laid = {event.card for event in played.rounds[-1].events if isinstance(event, Laid)}
    payers = [e.seat for e in facts if isinstance(e, Paid) and e.debt in ("hand", "held")]
    for seat in list(dict.fromkeys(payers))[:_MOST_FACTS]:
        left = [card for card in last.hands[seat] if card not in laid]
        yield language.say("diff.left-with", name=names[seat], cards=left)


def _facts(
    language: Language, record: Record, mine: Outcome, theirs: Outcome
) -> tuple[str, list[Event]]:
    """What happens on this side and not on the other, and the events that say so."""
    say, names = language.say, record.players
    if isinstance(mine, Problem):
        cause = say(f"problems.{mine.code}.cause", **mine.blanks)
        if mine.code == "illegal-move":
            moves = [
                language.card(m) if m != PASS else say("diff.to-pass") for m in mine.blanks["legal"]
            ]
            cause += " " + say("diff.possible", cards=moves)
        return say("diff.refused", cause=cause), []
    if isinstance(theirs, Problem):
        return say("diff.allowed"), []
    ours, others = mine.rounds[-1], theirs.rounds[-1]
    shared = narration.condensed(others.events)
    unshared = [event for event in narration.condensed(ours.events) if event not in shared]
    unshared.sort(key=lambda event: not isinstance(event, Won))
    told = [event for event in unshared if narration.sentence(language, names, event)][:_MOST_FACTS]
    sentences = [narration.sentence(language, names, event) or "" for event in told]
    if told and told[0] == Won(names.index(ours.winner), False):
        sentences[0] = say("diff.no-opera")
    if ours.chips != others.chips:
        sentences.append(_balance(language, mine, theirs))
    if mine.over != theirs.over:
        sentences.append(say("diff.over" if mine.over else "diff.goes-on"))
    return " ".join(sentences) or say("diff.nothing-more"), told


def _balance(language: Language, mine: Replay, theirs: Replay) -> str:
    """How the round went for the player whom the difference touches most."""
    ours, others = mine.rounds[-1].chips, theirs.rounds[-1].chips
    name = max(ours, key=lambda name: abs(ours[name] - others[name]))
    gain = _gain(mine, name)
    if gain == _gain(theirs, name):
        return language.say("diff.ends-with", name=name, n=ours[name])
    key = "diff.gains" if gain > 0 else "diff.loses" if gain else "diff.breaks-even"
    return language.say(key, name=name, n=abs(gain))


def _gain(replay: Replay, name: str) -> int:
    record = replay.record
    start = record.chips.get(record.players.index(name), record.variant.rules.chips_start)
    before = replay.rounds[-2].chips[name] if len(replay.rounds) > 1 else start
    return replay.rounds[-1].chips[name] - before
