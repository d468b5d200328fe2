"""Tells a witness: the deal and its cards, then what each side makes of it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from nj_spec.comparison.witnesses import Outcome, Witness, events_shown
from nj_spec.documents import narration
from nj_spec.documents.blocks import Block, Line, Paragraph, Table, line, row, words
from nj_spec.documents.card_rows import card_row
from nj_spec.documents.phrases import changed_entries, rule_phrase
from nj_spec.documents.reports.replay import leftover_told
from nj_spec.engine.events import Event, Laid, Ruined, RunEnded, Took, Transfer, Won
from nj_spec.files.records.record import PASS, Record
from nj_spec.game.replay import Replay
from nj_spec.language import Language, Phrase
from nj_spec.problems import Problem

_MOST_FACTS = 3


def example_blocks(witness: Witness, language: Language) -> Iterator[Block]:
    """For a witness that was found."""
    played, other = witness.outcomes[witness.home], witness.outcomes[1 - witness.home]
    assert isinstance(played, Replay)
    record, events = (
        played.record,
        events_shown(played, other, witness.sides[1 - witness.home].rules),
    )
    replays = [outcome for outcome in witness.outcomes if isinstance(outcome, Replay)]
    number = other.round or 1 if isinstance(other, Problem) else len(record.rounds)
    story = list(_setting(language, played, replays, number))
    if events:
        # What the cards win on one side only is for that side to say.
        shared = replays[-1 - witness.home].rounds[-1].events if len(replays) > 1 else ()
        told = [
            e
            for e in events
            if isinstance(e, narration.CardPlay | Won) or (isinstance(e, Took) and e in shared)
        ]
        story += _narrator(language, played).runs(told)
        story += _hands_left(language, witness, record, events) if len(replays) > 1 else ()
        story += [language.say("diff.last-round")] * record.ended
        yield card_row(language, record.players, told, words(" ".join(story)), wide=True)
    else:
        yield Paragraph(words(" ".join(story)))
    sides = (witness.home, 1 - witness.home) if witness.isolated else (0, 1)
    yield from (Paragraph(_verdict(language, witness, side)) for side in sides)
    if len(replays) > 1 and replays[0].rounds[-1].chips != replays[1].rounds[-1].chips:
        yield _account(language, witness, {side: replays[side] for side in sides})


def _narrator(language: Language, replay: Replay) -> narration.Narrator:
    return narration.Narrator(language, replay.record.variant.rules, replay.record.players)


def _chips_before(replay: Replay, number: int) -> dict[str, int]:
    record = replay.record
    if number > 1:
        return dict(replay.rounds[number - 2].chips)
    usual = record.variant.rules.chips_for(len(record.players))
    return {name: record.chips.get(seat, usual) for seat, name in enumerate(record.players)}


def _setting(
    language: Language, played: Replay, replays: Sequence[Replay], number: int
) -> Iterator[str]:
    say, record = language.say, played.record
    hands = record.rounds[number - 1].hands
    dealer, sizes = played.rounds[number - 1].dealer, sorted({len(h) for h in hands.values()})
    key = "diff.dealt" if number == 1 else "diff.dealt-later"
    yield say(key, size=len(hands), round=number, dealer=dealer, cards=sizes, n=sizes[-1])
    if len(replays) < 2:
        return
    chips, theirs = (_chips_before(replay, number) for replay in replays)
    if chips == theirs:
        amounts = set(chips.values())
        each = narration.amounts(language, list(chips.items()))
        yield say(
            "diff.chips-each" if len(amounts) > 1 else "diff.chips", n=max(amounts), each=each
        )
    starts = [replay.record.variant.rules.chips_for(len(record.players)) for replay in replays]
    if record.chips and number == 1 and set(starts) != {max(record.chips.values())}:
        yield say("diff.other-chips", starts=list(dict.fromkeys(starts)))
    pots = played.rounds[number - 2].pots if number > 1 else record.pots
    if left := [(language.card(card), pot) for card, pot in pots.items() if pot]:
        yield say("diff.carried", pots=narration.amounts(language, left))


def _hands_left(
    language: Language, witness: Witness, record: Record, events: Sequence[Event]
) -> Iterator[str]:
    """Card by card only where the cards have different prices."""
    laid = {event.card for event in events if isinstance(event, Laid)}
    counted = all(side.rules.scores_per_card for side in witness.sides)
    boxes = {card for side in witness.sides for card in side.rules.board_stakes}
    for seat, hand in record.rounds[-1].hands.items():
        left, name = [card for card in hand if card not in laid], record.players[seat]
        held = [card for card in left if card in boxes]
        if left and counted:
            key = "diff.left-among" if held else "diff.left-count"
            yield language.say(key, name=name, n=len(left), cards=held)
        elif left:
            yield language.say("diff.left-with", name=name, cards=left)


def _verdict(language: Language, witness: Witness, side: int) -> Line:
    mine, theirs = witness.outcomes[side], witness.outcomes[1 - side]
    if isinstance(mine, Problem):
        rules, other = witness.sides[side].rules, witness.sides[1 - side].rules
        entries = changed_entries(witness.rule, rules, other)
        why = rule_phrase(language, rules, witness.rule, entries)
        text = " ".join([language.say("diff.refused", why=why), *_refusal(language, mine)])
    else:
        text = " ".join(_facts(language, mine, theirs, witness, side))
    borrowed = witness.isolated and side != witness.home
    key = "diff.outcome-isolated" if borrowed else "diff.outcome"
    return line(language, key, name=witness.sides[side].name, text=text)


def _sought(witness: Witness, side: int, mine: Replay) -> list[Event]:
    """What the payment in question moves on this side."""
    payments = witness.payment.payments(side, witness.sides[side].rules) if witness.payment else ()
    debts = {payment.key for payment in payments}
    return [e for e in mine.rounds[-1].events if isinstance(e, Transfer) and e.debt in debts]


def _gathered(events: Sequence[Event], some: Sequence[Event]) -> list[Event]:
    """With these together where the first stands, so that one sentence can tell several."""
    at = events.index(some[0]) if some else 0
    return [*events[:at], *some, *(event for event in events[at:] if event not in some)]


def _refusal(language: Language, problem: Problem) -> Iterator[str]:
    say, blanks = language.say, problem.blanks
    if not problem.move:
        yield say(f"problems.{problem.code}.cause", **blanks)
        return
    moves = [
        language.card(move) if move != PASS else say("diff.to-pass") for move in blanks["legal"]
    ]
    cards = [event for event in blanks["events"] if isinstance(event, narration.CardPlay)]
    if cards and isinstance(cards[-1], RunEnded):
        yield say(f"diff.run-over.{cards[-1].cause}")
    if moves:
        key = "diff.must-follow" if blanks["wanted"] else "diff.must-lead"
        yield say(key, name=blanks["name"], moves=moves)


def _facts(
    language: Language, mine: Replay, theirs: Outcome, witness: Witness, side: int
) -> Iterator[str]:
    """Who wins, and what happens on this side and not on the other, the point at issue first."""
    say, names = language.say, mine.record.players
    if isinstance(theirs, Problem):
        yield say("diff.allowed")
        return
    ours, others = mine.rounds[-1], theirs.rounds[-1]
    sought = _sought(witness, side, mine)
    told = _narrator(language, mine).sentences(_gathered(ours.events, sought))
    shared = _narrator(language, theirs).sentences(others.events)
    at_issue = _narrator(language, mine).sentences(sought)
    [won] = _narrator(language, mine).sentences([e for e in ours.events if isinstance(e, Won)])
    own = [sentence for sentence in told if sentence not in shared and sentence != won]
    chosen = list(dict.fromkeys(at_issue + own))[: max(_MOST_FACTS, len(set(at_issue)))]
    if len(mine.rounds) == 1 and _chips_before(mine, 1) != _chips_before(theirs, 1):
        yield say("diff.chips", n=mine.record.variant.rules.chips_for(len(names)))
    for sentence in dict.fromkeys(told):
        if sentence == won and others.grand_opera and not ours.grand_opera:
            yield say("diff.no-opera", name=ours.winner)
        elif sentence == won or sentence in chosen:
            times = told.count(sentence)
            yield say("diff.repeated", text=sentence[:-1], n=times) if times > 1 else sentence
    if mine.record.ended:
        yield leftover_told(mine, language) or say("diff.leftover-stays")
        if mine.winners != theirs.winners:
            yield say("diff.winners", names=mine.winners, n=len(mine.winners))
    if mine.over != theirs.over:
        yield say("diff.over" if mine.over else "diff.goes-on")


def _account(language: Language, witness: Witness, by_side: Mapping[int, Replay]) -> Table:
    """Every chip won or paid in the round by the player whom the difference touches most."""
    replays, names = list(by_side.values()), by_side[0].record.players
    ours, others = (replay.rounds[-1].chips for replay in replays)

    def touched(seat: int) -> tuple[bool, int]:
        ruins = {Ruined(seat) in replay.rounds[-1].events for replay in replays}
        return len(ruins) > 1, abs(ours[names[seat]] - others[names[seat]])

    seat = max(range(len(names)), key=touched)
    name = names[seat]
    sides = [_movements(language, replay, seat) for replay in replays]
    before = [_chips_before(replay, len(replay.rounds))[name] for replay in replays]
    rows = [row(language.say("diff.account.before"), *map(language.number, before))]
    for label in dict.fromkeys(label for side in sorted(sides, key=len)[::-1] for label in side):
        amounts = (language.number(side[label], signed=True) for side in sides)
        rows.append(row(label, *amounts))
    after = (words(language.number(chips[name]), "strong") for chips in (ours, others))
    rows.append(row(words(language.say("diff.account.after"), "strong"), *after))
    head = [line(language, "diff.account.title", name=name)]
    for side in by_side:
        variant = witness.sides[side]
        borrowed = witness.isolated and side != witness.home
        head.append(
            line(language, f"diff.account.{'rule' if borrowed else 'side'}", of=variant.name)
        )
    return Table(head, rows, "figures")


def _movements(language: Language, replay: Replay, seat: int) -> Counter[str]:
    """By the words for each payment."""
    moved: Counter[str] = Counter()
    for event in replay.rounds[-1].events:
        if isinstance(event, Transfer) and seat in (event.payer, event.payee):
            way, sign = ("received", 1) if event.payee == seat else ("paid", -1)
            key, payment = f"diff.account.{way}.{event.debt}", replay.record.variant.rules.payment
            label = language.words(Phrase(key) if language.has(key) else payment(event.debt).title)
            moved[label] += sign * event.amount
    return moved
