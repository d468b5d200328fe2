"""A game against bots, told to the person who plays it: one beat at a time, then each result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from nj_spec.cards import RANKS, rank_of
from nj_spec.documents import narration
from nj_spec.documents.blocks import capitalised
from nj_spec.documents.live_game.lessons import Lesson, Lessons
from nj_spec.documents.live_game.settlement import Reason, explain
from nj_spec.engine.events import (
    Blocked,
    Event,
    Forfeited,
    Laid,
    Paid,
    PublicEvent,
    RunEnded,
    Sans,
    Took,
    Won,
)
from nj_spec.game.match import YOU, Deal, Match
from nj_spec.game.scene import Scene
from nj_spec.game.turn import seats_in
from nj_spec.language import Language, example_names


class Beat(NamedTuple):
    """One thing that happens at the table."""

    kind: str
    """"stakes", "deal", "card", "call", "sans", "blocked", "ended", "chips" or "won"."""
    text: str
    scene: Scene
    seats: Sequence[int] = ()
    """Those who act."""
    says: Mapping[int, str] = {}
    """Their words, and those still in the air."""
    wanted: str = ""
    """The card being asked for, in short."""
    box: str = ""
    topics: Sequence[str] = ()
    lessons: Sequence[Lesson] = ()


class Result(NamedTuple):
    title: str
    left: Mapping[int, tuple[str, ...]]
    """The losers' hands."""
    reasons: Sequence[Reason]
    lessons: Sequence[Lesson]


class Commentary:
    def __init__(self, match: Match, language: Language) -> None:
        self.match, self.language, self.sheet = match, language, Lessons(match, language)
        self.names = (self.say("you-name"), *example_names(match.size - 1))
        self.record_names = (self.say("record-name"), *self.names[1:])
        self._taught: list[tuple[str, ...]] = [()]
        """The topics that came up before each round."""

    def say(self, key: str, /, **blanks: Any) -> str:
        return self.language.say(f"match.{key}", **blanks)

    def of(self, seat: int, key: str, /, **blanks: Any) -> str:
        """About a player, who is spoken to if they are the person."""
        return self.say(f"{'you' if seat == YOU else 'bot'}.{key}", name=self.names[seat], **blanks)

    def heading(self) -> str:
        number, limit = len(self.match.deals), self.match.ledger.round_limit
        return self.language.say(f"keeper.{'round-of' if limit else 'round'}", n=number, of=limit)

    def clock(self) -> str:
        left = self.match.seconds_left
        if left is None:
            return ""
        return self.say("minutes-left", n=int(-(-left // 60))) if left else self.say("last-round")

    def beats(self) -> list[Beat]:
        """This round so far. Later calls only ever add to the list."""
        match = self.match
        beats = list(self._beats(match.deals[-1], match.history))
        # A bot may be about to pass, and its "sans" must come in the same breath as the others.
        if match.waits_for_bot and beats[-1].kind == "sans" and YOU not in beats[-1].seats:
            beats.pop()
        taught = set(self._taught_before(len(match.deals) - 1))
        for at, beat in enumerate(beats):
            beats[at] = beat._replace(lessons=self._new(beat.topics, taught))
        return beats

    def result(self) -> Result:
        """Of the round that has just ended."""
        match, deal = self.match, self.match.deals[-1]
        beats = self.beats()
        taught = {*self._taught_before(len(match.deals) - 1), *_topics(beats)}
        left = {seat: deal.left(seat) for seat in deal.hands if deal.left(seat)}
        events = _unspoken(deal.history)
        reasons = explain(
            match.variant, self.language, self.names, events, you=YOU, players=match.size
        )
        return Result(beats[-1].text, left, reasons, self._new(self._last_topics(deal), taught))

    def lessons(self, beats: int) -> list[Lesson]:
        """All that have been given, once so many beats of this round are told."""
        match, told = self.match, self.beats()
        topics = [*self._taught_before(len(match.deals) - 1), *_topics(told[:beats])]
        settled = match.between_rounds and beats >= len(told)
        return self._new([*topics, *(self._last_topics(match.deals[-1]) * settled)], set())

    def verdict(self) -> str:
        winners = self.match.winners
        if len(winners) == 1:
            return self.of(winners[0], "wins-game")
        key = "you.share" if YOU in winners else "bot.share"
        return self.say(key, names=self._listed(winners))

    def ending(self) -> str:
        match, ledger = self.match, self.match.ledger
        why: str = match.stopped
        if not why and ledger.ruined and not ledger.ruleset.eliminates:
            why = "ruin"
        why = why or ("limit" if ledger.rounds == ledger.round_limit else "too-few")
        return self.say(f"ending.{why}", names=self._listed(seats_in(ledger.ruined)))

    def ranking(self) -> list[int]:
        """The richest first, and those who were already out last."""
        ledger = self.match.ledger
        ordered = sorted(ledger.accounts, key=lambda a: (a not in ledger.last_playing, -a.chips))
        return [account.seat for account in ordered]

    def wanted(self, rank: int, suit: str | None) -> str:
        """As it is said at a table."""
        return self.language.card_name(RANKS[rank] + suit) if suit else self.language.rank(rank)

    def corner(self, rank: int, suit: str | None) -> str:
        card = RANKS[rank] + (suit or "C")
        return self.language.card(card) if suit else self.language.index(card)

    def _listed(self, seats: Sequence[int]) -> list[str]:
        return narration.listed(self.language, self.names, seats, YOU)

    def _new(self, topics: Iterable[str], taught: set[str]) -> list[Lesson]:
        """Adds them to `taught`."""
        lessons = []
        for topic in topics:
            if topic not in taught and not (topic == "forgotten" and "call" in taught):
                lessons.append(self.sheet.lesson(topic))
            taught.add(topic)
        return lessons

    def _taught_before(self, index: int) -> tuple[str, ...]:
        while len(self._taught) <= index:
            deal = self.match.deals[len(self._taught) - 1]
            first = [topic for step in self._preamble(deal) for topic in step]
            rest = (topic for event in deal.history for topic in self.sheet.topics(event))
            self._taught.append(tuple(dict.fromkeys((*self._taught[-1], *first, *rest))))
        return self._taught[index]

    def _last_topics(self, deal: Deal) -> list[str]:
        settlement = deal.history[len(_until_won(deal.history)) :]
        return [topic for event in settlement for topic in self.sheet.topics(event)]

    def _preamble(self, deal: Deal) -> tuple[list[str], list[str]]:
        """The topics of a round's first two beats."""
        dealing = ["dealer"] * bool(deal.before.rounds) + [f"deal:{len(deal.hands)}"]
        first, second = (["stake"], dealing) if self._stakes_first else (dealing, ["stake"])
        return ["goal", *first], [*second, "opening"]

    @property
    def _stakes_first(self) -> bool:
        return self.match.rules.board_staked_when == "before-deal"

    def _beats(self, deal: Deal, history: Sequence[PublicEvent]) -> Iterator[Beat]:
        stakes = list(takewhile(lambda event: isinstance(event, Paid), history))
        *_, beat = opening = self._opening(deal, stakes)
        yield from opening
        played = _until_won(history)
        for events in _groups(played[len(stakes) :]):
            topics = [topic for event in events for topic in self.sheet.topics(event)]
            before, beat = beat, self._beat(events, beat)
            if self._is_called(before) and not isinstance(events[0], Took):
                yield self._call(before)
            beat = beat._replace(topics=topics)
            yield beat
        if self._is_called(beat) and not (self.match.calling and beat.seats == [YOU]):
            yield self._call(beat)
        for won in (event for event in history if isinstance(event, Won)):
            yield Beat("won", self._told([won]), beat.scene, [won.seat])

    def _opening(self, deal: Deal, stakes: Sequence[PublicEvent]) -> list[Beat]:
        dealer, bare = deal.before.dealer, Scene.before(deal)
        counts = sorted({len(hand) for hand in deal.hands.values()})
        dealing = self.of(dealer, "deals", counts=counts, n=counts[-1])
        staking = Beat("stakes", self._told(stakes), bare.after(stakes))
        dealt = Beat("deal", dealing, bare.dealt(deal), [dealer])
        first, second = (staking, dealt) if self._stakes_first else (dealt, staking)
        early, late = self._preamble(deal)
        late += [topic for event in stakes for topic in self.sheet.topics(event)]
        ready = staking.scene.dealt(deal)
        return [first._replace(topics=early), second._replace(scene=ready, topics=late)]

    def _beat(self, events: Sequence[PublicEvent], before: Beat) -> Beat:
        scene, first = before.scene.after(events), events[0]
        match first:
            case Laid(seat, card, leads):
                verb = "lays" if not leads else "leads" if before.scene.run else "opens"
                named = self.match.rules.play_calls == "every-card"
                says: Mapping[int, str] = {seat: self.language.card_name(card)} if named else {}
                return Beat("card", self.of(seat, verb, card=card), scene, [seat], says)
            case Sans(seat, rank, suit):
                seats = [event.seat for event in events if isinstance(event, Sans)]
                words = self.say("sans", rank=self.wanted(rank, suit))
                text = self.of(seat, "say", words=words, names=self._listed(seats), n=len(seats))
                still = before.says if before.kind == "sans" else {}
                short = self.say("sans", rank=self.corner(rank, suit)) if suit else words
                says = {**still, **dict.fromkeys(seats, short)}
                return Beat("sans", text, scene, seats, says, self.corner(rank, suit))
            case Blocked(rank):
                suit = scene.run[-1].card[-1] if self.match.rules.play_suits == "followed" else None
                key = "blocked" if scene.run_ended else "skipped"
                text = self.say(key, rank=self.wanted(rank, suit))
                return Beat("blocked", text, scene, wanted=self.corner(rank, suit))
            case RunEnded():
                text = capitalised(self.say("ended", card=scene.run[-1].card))
                return Beat("ended", text, scene)
            case Took(seat, box):
                says = self._call(before).says if self._is_called(before) else {}
                return Beat("chips", self._told(events), scene, [seat], says, box=box)
            case Forfeited(seat, box):
                slip = self.of(seat, f"forgets.{self.match.rules.claim_by}")
                return Beat("chips", f"{slip} {self._told(events)}", scene, [seat], box=box)
            case Paid(to=int(payee)):
                return Beat("chips", self._told(events), scene, [payee])
        raise ValueError(f"{first} has no wording within a round")

    def _is_called(self, beat: Beat) -> bool:
        if beat.kind != "card" or self.match.rules.claim_by != "call":
            return False
        laid = beat.scene.run[-1]
        return laid.announced and self.match.needs_call(laid)

    def _call(self, card: Beat) -> Beat:
        laid = card.scene.run[-1]
        words = self.say("takes", rank=rank_of(laid.card))
        text = self.of(laid.seat, "calls", words=words)
        return Beat("call", text, card.scene, [laid.seat], {laid.seat: words})

    def _told(self, events: Sequence[PublicEvent]) -> str:
        paid = _unspoken(events)
        return " ".join(narration.sentences(self.language, self.names, paid, spared=False, you=YOU))


def _topics(beats: Iterable[Beat]) -> list[str]:
    return [topic for beat in beats for topic in beat.topics]


def _until_won(history: Sequence[PublicEvent]) -> list[PublicEvent]:
    return list(takewhile(lambda event: not isinstance(event, Won), history))


def _groups(events: Sequence[PublicEvent]) -> list[list[PublicEvent]]:
    """The events of each beat."""
    groups: list[list[PublicEvent]] = []
    for event in events:
        last = groups[-1][-1] if groups else None
        match last, event:
            case Sans(), Sans() if _is_bots_sans(last) and _is_bots_sans(event):
                groups[-1].append(event)
            case (
                (Blocked(), RunEnded())
                | (Forfeited(), Paid(debt="forgotten"))
                | (Paid(debt="bonus"), Paid(debt="bonus"))
            ):
                groups[-1].append(event)
            case _:
                groups.append([event])
    return groups


def _is_bots_sans(event: PublicEvent | None) -> bool:
    return isinstance(event, Sans) and event.seat != YOU


def _unspoken(events: Iterable[PublicEvent]) -> list[Event]:
    return [event for event in events if not isinstance(event, Sans)]
