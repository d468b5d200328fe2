"""A game against bots, told to the person who plays it: one beat at a time, then each result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from nj_spec.cards import RANKS, rank_of, suit_of
from nj_spec.documents.blocks import capitalised
from nj_spec.documents.live_game.lessons import Lesson, Lessons
from nj_spec.documents.live_game.settlement import Reason, account, explain
from nj_spec.documents.narration import Narrator, a_rank
from nj_spec.engine.events import (
    Blocked,
    Forfeited,
    Laid,
    PublicEvent,
    RunEnded,
    Sans,
    Took,
    Transfer,
    Won,
)
from nj_spec.game.log import Entry
from nj_spec.game.match import YOU, Match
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
    flights: Sequence[tuple[int | str, int | str]] = ()
    """Where chips go: from a seat or a pot, to another."""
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
        self._narrator = Narrator(language, match.rules, self.names, YOU)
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
        reasons = explain(
            match.variant, self.language, self.names, deal.history, you=YOU, players=match.size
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

    def if_stopped(self) -> str:
        table = self.match.if_stopped()
        seats, chips = table.winners, table.ledger.standing(table.winners[0])
        key = "would-stop-you" if YOU in seats else "would-stop"
        return self.say(key, names=self._listed(seats), n=len(seats), chips=chips)

    def account(self, seat: int) -> str:
        """Of the round that has just ended."""
        return account(self.match.rules, self.language, self.match.deals[-1].history, seat)

    def piles(self, scene: Scene) -> dict[str, list[str]]:
        """The cards laid that stay in sight, by who has them in front, or else under ""."""
        pile, piles = self.match.rules.play_pile, dict[str, list[str]]()
        for laid in scene.laid if pile != "common" else ():
            piles.setdefault(self.names[laid.seat] * (pile == "own"), []).append(laid.card)
        return piles

    def leftover(self) -> str:
        return self._narrator.leftover(self.match.table.leftover())

    def sans(self, rank: str) -> str:
        """What a player says who does not lay it."""
        return self.say("passing" if self.passes_silently else "sans", rank=rank)

    @property
    def passes_silently(self) -> bool:
        return self.match.rules.play_calls == "none"

    def ending(self) -> str:
        ruined = self._listed(seats_in(self.match.ledger.ruined))
        return self.say(f"ending.{self.match.ledger.ending()}", names=ruined)

    def wanted(self, rank: int, suit: str | None) -> str:
        """As it is said at a table."""
        return self.language.card_name(RANKS[rank] + suit) if suit else self.language.rank(rank)

    def suit(self, scene: Scene) -> str | None:
        """That of the run, where it must be followed. A wild card takes it too."""
        return suit_of(scene.run[0].card) if self.match.rules.play_suits == "followed" else None

    def corner(self, rank: int, suit: str | None) -> str:
        card = RANKS[rank] + (suit or "C")
        return self.language.card(card) if suit else self.language.index(card)

    def _listed(self, seats: Sequence[int]) -> list[str]:
        return self._narrator.listed(seats)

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

    def _last_topics(self, deal: Entry) -> list[str]:
        settlement = deal.history[len(_until_won(deal.history)) :]
        return [topic for event in settlement for topic in self.sheet.topics(event)]

    def _preamble(self, deal: Entry) -> tuple[list[str], list[str]]:
        """The topics of a round's first two beats."""
        dealing = ["dealer"] * bool(deal.before.rounds) + [f"deal:{len(deal.hands)}"]
        first, second = (["stake"], dealing) if self._stakes_first else (dealing, ["stake"])
        return ["goal", *first], [*second, "opening", *self.sheet.foretold]

    @property
    def _stakes_first(self) -> bool:
        return self.match.rules.board_staked_when == "before-deal"

    def _beats(self, deal: Entry, history: Sequence[PublicEvent]) -> Iterator[Beat]:
        stakes = list(takewhile(_is_stake, history))
        *_, beat = opening = self._opening(deal, stakes)
        yield from opening
        played = _until_won(history)
        for events in self._groups(played[len(stakes) :]):
            topics = [topic for event in events for topic in self.sheet.topics(event)]
            before, beat = beat, self._beat(events, beat)
            if self._is_called(before) and not isinstance(events[0], Took):
                yield self._call(before)
            beat = beat._replace(topics=topics, flights=_flights(events))
            yield beat
        if self._is_called(beat) and not (self.match.calling and beat.seats == [YOU]):
            yield self._call(beat)
        for won in (event for event in history if isinstance(event, Won)):
            yield Beat("won", self._told([won]), beat.scene, [won.seat])

    def _opening(self, deal: Entry, stakes: Sequence[PublicEvent]) -> list[Beat]:
        dealer, bare = deal.dealer, Scene.before(deal)
        counts = sorted({len(hand) for hand in deal.hands.values()})
        dealing = self.of(dealer, "deals", counts=counts, n=counts[-1])
        staking = Beat("stakes", self._told(stakes), bare.after(stakes), flights=_flights(stakes))
        dealt = Beat("deal", dealing, bare.dealt(), [dealer])
        first, second = (staking, dealt) if self._stakes_first else (dealt, staking)
        early, late = self._preamble(deal)
        late += [topic for event in stakes for topic in self.sheet.topics(event)]
        ready = staking.scene.dealt()
        return [first._replace(topics=early), second._replace(scene=ready, topics=late)]

    def _beat(self, events: Sequence[PublicEvent], before: Beat) -> Beat:
        scene, first = before.scene.after(events), events[0]
        match first:
            case Laid(seat, card, leads, _, stands_for):
                verb = "lays" if not leads else "leads" if before.scene.run else "opens"
                text = self.of(seat, verb, card=card)
                if stands_for is not None:
                    text = self.of(seat, "stands-in", card=card, wanted=a_rank(stands_for))
                named = self.match.rules.play_calls == "every-card"
                says: Mapping[int, str] = {seat: self.language.card_name(card)} if named else {}
                return Beat("card", text, scene, [seat], says)
            case Sans(seat, rank, suit):
                seats = [event.seat for event in events if isinstance(event, Sans)]
                words, verb = (
                    self.sans(self.wanted(rank, suit)),
                    "pass" if self.passes_silently else "say",
                )
                text = self.of(seat, verb, words=words, names=self._listed(seats), n=len(seats))
                still = before.says if before.kind == "sans" else {}
                short = self.sans(self.corner(rank, suit)) if suit else words
                says = {**still, **dict.fromkeys(seats, short)}
                return Beat("sans", text, scene, seats, says, self.corner(rank, suit))
            case Blocked(rank):
                suit = self.suit(scene)
                key = "blocked" if scene.run_ended else "skipped"
                text = self.say(key, rank=self.wanted(rank, suit))
                return Beat("blocked", text, scene, wanted=self.corner(rank, suit))
            case RunEnded(cause=cause):
                last = scene.run[-1]
                key = "ended-as" if cause == "king" and last.stands_for is not None else "ended"
                return Beat("ended", capitalised(self.say(key, card=last.card)), scene)
            case Took(seat, box):
                says = self._call(before).says if self._is_called(before) else {}
                return Beat("chips", self._told(events), scene, [seat], says, box=box)
            case Forfeited(seat, box):
                slip = self.of(seat, f"forgets.{self.match.rules.claim_by}")
                return Beat("chips", f"{slip} {self._told(events)}", scene, [seat], box=box)
            case _ if isinstance(first, Transfer):
                seats = [each for each in (first.payee, first.payer) if isinstance(each, int)]
                box = next((x for x in (first.payee, first.payer) if isinstance(x, str)), "")
                # What was said stays in the air while it is paid for.
                says = before.says if before.kind == "sans" else {}
                return Beat("chips", self._told(events), scene, seats[:1], says, box=box)
        raise ValueError(f"{first} has no wording within a round")

    def _is_called(self, beat: Beat) -> bool:
        if beat.kind != "card" or not self.match.ledger.ruleset.claims_by_call:
            return False
        laid = beat.scene.run[-1]
        return laid.announced and self.match.ledger.ruleset.may_claim(laid.card, laid.leads)

    def _call(self, card: Beat) -> Beat:
        laid = card.scene.run[-1]
        words = self.say("takes", rank=rank_of(laid.card))
        text = self.of(laid.seat, "calls", words=words)
        return Beat("call", text, card.scene, [laid.seat], {laid.seat: words})

    def _told(self, events: Sequence[PublicEvent]) -> str:
        return " ".join(self._narrator.sentences(events))

    def _groups(self, events: Sequence[PublicEvent]) -> list[list[PublicEvent]]:
        """The events of each beat.

        Bots say "sans" in one breath, and pay for it after, so that none is seen to hesitate.
        """
        groups: list[list[PublicEvent]] = []
        for event in events:
            asked = self._bots_being_asked(groups)
            if asked and _is_bots_sans(event):
                groups[-asked].append(event)
            elif groups and self._goes_with(groups[-1][-1], event):
                groups[-1].append(event)
            else:
                groups.append([event])
        unfinished = self._bots_being_asked(groups) if self.match.waits_for_bot else 0
        return groups[: len(groups) - unfinished]

    def _bots_being_asked(self, groups: Sequence[Sequence[PublicEvent]]) -> int:
        """How many of the last beats are bots' "sans", and what those cost."""
        back = 1 + bool(groups and self.match.moment(groups[-1][0]) in ("passes", "says-sans"))
        return back if len(groups) >= back and _is_bots_sans(groups[-back][0]) else 0

    def _goes_with(self, last: PublicEvent, event: PublicEvent) -> bool:
        before, now = self.match.moment(last), self.match.moment(event)
        return (
            (isinstance(last, Blocked) and isinstance(event, RunEnded))
            or now == "forgets"
            or {before, now} <= {"passes", "says-sans"}
            or before == now not in ("", "claims")
        )


def _topics(beats: Iterable[Beat]) -> list[str]:
    return [topic for beat in beats for topic in beat.topics]


def _until_won(history: Sequence[PublicEvent]) -> list[PublicEvent]:
    return list(takewhile(lambda event: not isinstance(event, Won), history))


def _flights(events: Iterable[PublicEvent]) -> list[tuple[int | str, int | str]]:
    return [
        (each.payer, each.payee) for each in events if isinstance(each, Transfer) and each.amount
    ]


def _is_stake(event: PublicEvent) -> bool:
    return isinstance(event, Transfer) and event.debt == "stake"


def _is_bots_sans(event: PublicEvent | None) -> bool:
    return isinstance(event, Sans) and event.seat != YOU
