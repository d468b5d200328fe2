"""Tells the engine's events in words. One that has none raises, rather than go untold.

A payment is told in its own words where the catalogue has some, and else from common parts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Any, assert_never

from nj_spec.cards import JOKERS, KITTY
from nj_spec.documents.blocks import Line, capitalised, line
from nj_spec.engine.events import (
    Blocked,
    Event,
    Forfeited,
    Laid,
    Passed,
    PublicEvent,
    Ruined,
    RunEnded,
    Sans,
    Took,
    Transfer,
    Won,
    transfer,
)
from nj_spec.language import LANGUAGES, Language, Phrase, speak
from nj_spec.rules.resolved import Rules

if TYPE_CHECKING:
    from nj_spec.game.replay import StepResult

CardPlay = Laid | Passed | Blocked | RunEnded
Reckoning = Transfer | Forfeited | Won | Ruined


class Narrator:
    def __init__(
        self,
        language: Language,
        rules: Rules,
        names: Sequence[str],
        you: int | None = None,
        *,
        titles: bool = True,
    ) -> None:
        """The seat `you` is spoken to. With no `titles`, a heading must name each payment."""
        self._titles = titles
        self._language, self._rules, self._names, self._you = language, rules, names, you
        self._payments = {payment.key: payment for payment in rules.all_payments}

    def _say(self, key: str, /, **blanks: Any) -> str:
        return self._language.say(f"story.{key}", **blanks)

    def _has(self, key: str) -> bool:
        return self._language.has(f"story.{key}")

    def runs(self, events: Sequence[Event]) -> Iterator[str]:
        """A sentence for each run: "Anne lays 5♣ 6♥, Bruno lays 7♦ and takes 20 chips."."""
        played = list(takewhile(lambda event: not isinstance(event, Won), events))
        starts = [at for at, event in enumerate(played) if isinstance(event, Laid) and event.leads]
        for start, end in pairwise([*starts, len(played)]):
            text, before, paid = "", None, False
            for event, *others in self._grouped(played[start:end]):
                if isinstance(event, CardPlay):
                    text += self._move(event, before, opens=start == starts[0], paid=paid)
                    before, paid = event, False
                else:
                    text += self._aside(event, others, before)
                    paid = True
            yield text + "."

    def _move(self, event: CardPlay, before: Event | None, *, opens: bool, paid: bool) -> str:
        """`paid` is whether chips have moved since the move `before`."""
        say, about, separator = self._say, self._about, self._language.say("words.separator")
        again = isinstance(before, Laid) and before.seat == getattr(event, "seat", None)
        match event:
            case Laid(seat, name, leads, _, stands_for):
                # A joker is a word, which needs its article.
                the = self._language.say("sheet.a-card", card=name)
                card = the if name in JOKERS else self._language.card(name)
                if leads:
                    text = about(seat, "opens" if opens else "leads", card=card)
                elif isinstance(before, Blocked):
                    text = separator + about(seat, "goes-on", card=card)
                elif again and not paid:
                    text = (", " if name in JOKERS else " ") + card
                else:
                    text = ", " + about(seat, "then-lays" if again else "lays", card=card)
                if stands_for is not None:
                    text += " " + say("stands-for", wanted=a_rank(stands_for))
                return text if event.announced else f"{text} {say('forgets')}"
            case Passed(seat):
                return ", " + about(seat, "then-passes" if again else "passes")
            case Blocked(rank):
                return separator + say("blocked", rank=self._language.rank(rank))
            case RunEnded(cause=cause):
                # A king, or the missing rank just told, speaks for itself.
                return separator + say("stopped") if cause == "stop" else ""
        assert_never(event)

    def _aside(self, event: Reckoning, others: Sequence[Any], before: Event | None) -> str:
        """Chips that move in the course of a run. They are of its player if they follow a card."""
        if not isinstance(event, Transfer | Forfeited):
            raise ValueError(f"{event} has no wording within a run")
        if isinstance(event, Forfeited):
            seat, topic, chips = event.seat, "leaves", event.pot
        elif self._has(f"aside.{event.debt}"):
            seat = event.payee if isinstance(event.payee, int) else int(event.payer)
            topic, chips = event.debt, event.amount
        else:
            return f" ({self._composed([event, *others])})"
        what = self._about(seat, f"aside.{topic}", n=chips)
        if isinstance(before, Laid):
            return f" {self._language.say('words.and')} {what}"
        return f"{self._language.say('words.separator')}{self.listed([seat])[0]} {what}"

    def sentences(
        self, events: Sequence[PublicEvent], among: Sequence[PublicEvent] = ()
    ) -> list[str]:
        """For all but the play of the cards. `among` is the whole round, if this is a part."""
        spared = self._rules.opera_penalties == "left" and any(map(self._is_fine, among or events))
        groups = self._grouped([event for event in events if not isinstance(event, Sans)])
        return [
            self._sentence(event, others, spared)
            for event, *others in groups
            if not isinstance(event, CardPlay)
        ]

    def step(self, done: "StepResult") -> list[str]:
        step, name = done.step, self._names[done.step.seat]
        chips = step.chips if step.kind == "rebuy" else done.chips[name]
        return self.sentences(done.events) or [self._about(step.seat, f"step.{step.kind}", n=chips)]

    def leftover(self, shares: Mapping[int, int]) -> str:
        """Who gets what is left on the table at the end. The shares are all alike."""
        seats, chips = list(shares), max(shares.values(), default=0)
        if not seats:
            return ""
        what = Phrase(f"story.leftover.{'with-kitty' if self._rules.has_kitty else 'board'}")
        key = f"leftover.{self._person(seats) if chips else 'nothing'}"
        return self._say(key, names=self.listed(seats), n=chips, what=what)

    def _person(self, seats: Sequence[int]) -> str:
        return ("one", "many", "you", "with-you")[(len(seats) > 1) + 2 * (self._you in seats)]

    def round(self, number: int, dealer: int) -> str:
        return self._about(dealer, "round", n=number)

    def verdict(self, kind: str, winners: Sequence[int]) -> Line:
        """Of a game that is over."""
        key = f"{'you.' * (self._you in winners)}{kind}-won" if winners else "unplayed"
        return line(self._language, f"story.{key}", names=self.listed(winners), n=len(winners))

    def listed(self, seats: Sequence[int]) -> list[str]:
        """Whoever is spoken to comes last."""
        others = [self._names[seat] for seat in seats if seat != self._you]
        return others + [self._say("you.listed")] * (self._you in seats)

    def _is_fine(self, event: PublicEvent) -> bool:
        payment = self._payments.get(event.debt) if isinstance(event, Transfer) else None
        return payment is not None and (payment.when, payment.payee) == ("loses", "box")

    def _sentence(self, event: Reckoning, others: Sequence[Any], spared: bool) -> str:
        """`spared` is whether a sweep leaves penalties behind."""
        match event:
            case Won(seat, grand_opera):
                return self._about(seat, "opera" if grand_opera else "wins")
            case Took(seat, box, amount, swept):
                key = "sweeps" + "-all-but" * spared if swept else "took"
                return self._about(seat, key, n=amount, card=box)
            case Forfeited(seat, box, pot):
                return self._about(seat, "forfeits", n=pot, card=box)
            case Ruined(seat):
                return self._about(seat, "ruined")
        if own := self._own_words(event):
            to_you = event.payee == self._you and self._has(f"to-you.{own}")
            blanks = {"n": event.amount, "to": self._name(event.payee)}
            text = self._about(int(event.payer), "to-you." * to_you + own, **blanks)
            return f"{text}{self._shortage(event)}."
        return self._composed([event, *others]) + "."

    def _about(self, seat: int, key: str, /, **blanks: Any) -> str:
        # A sentence that does not name the person has no form for them.
        spoken = seat == self._you and self._has(f"you.{key}")
        return self._say("you." * spoken + key, name=self._names[seat], **blanks)

    def _own_words(self, event: Transfer) -> str | None:
        """The key of a sentence for this very transfer, if there is one."""
        key = f"pays-{'player' if isinstance(event.payee, int) else 'box'}.{event.debt}"
        return key if self._has(key) else None

    def handover(self, payer: int | str, payee: int | str, chips: int) -> str:
        return self._composed([transfer(payer, payee, chips, chips, "")]) + "."

    def _composed(self, group: Sequence[Transfer]) -> str:
        """One amount, from several payers or to several payees."""
        first = group[0]
        payers, payees = [each.payer for each in group], [each.payee for each in group]
        if len(set(payees)) > 1 or isinstance(first.payer, str):
            verb, subjects, other = "gets", payees, first.payer
        else:
            verb, subjects, other = "gives", payers, first.payee
        seats = [seat for seat in subjects if isinstance(seat, int)]
        verb += "-pot" if isinstance(other, str) else "-you" if other == self._you else ""
        person = self._person(seats)
        blanks = {"names": self.listed(seats), "n": first.amount, "other": self._place(other)}
        if self._has(f"together.{first.debt}.{person}"):
            person = "all" if len(seats) == len(self._names) else person
            return self._say(f"together.{first.debt}.{person}", **blanks)
        key = f"{verb}.{person}" if seats else "between-pots"
        what = self._say(f"moves.{key}", **blanks, to=self._place(first.payee))
        if not (first.debt and self._titles):
            # A player's name keeps its case.
            named = what.startswith(tuple(self._names))
            return (what if named else capitalised(what)) + self._shortage(first)
        title = self._payments[first.debt].title
        return self._say("moves.titled", title=title, what=what) + self._shortage(first)

    def _shortage(self, event: Transfer) -> str:
        return " " + self._say("short", due=event.due) if event.amount < event.due else ""

    def _name(self, party: int | str) -> str:
        return self._names[party] if isinstance(party, int) else party

    def _place(self, party: int | str) -> Phrase | str:
        if isinstance(party, int):
            return self._names[party]
        return Phrase("story.moves.kitty" if party == KITTY else "story.moves.box", {"card": party})

    def _grouped(self, events: Sequence[Event]) -> list[list[Any]]:
        """Each event, with the like transfers that one sentence tells with it."""
        groups: list[list[Any]] = []
        for event in self._summed(events):
            same_debt = takewhile(partial(_same_debt, event), reversed(groups))
            if group := next((each for each in same_debt if self._joins(each, event)), None):
                group.append(event)
            else:
                groups.append([event])
        return groups

    def _joins(self, group: Sequence[Transfer], event: Any) -> bool:
        if isinstance(event, Took) or self._own_words(event):
            return False
        payers, payees = ({getattr(e, side) for e in (*group, event)} for side in _SIDES)
        several = max(payers, payees, key=len)
        apart = len(payers) * len(payees) == len(group) + 1 == len(several)
        alike = (group[0].amount, group[0].due) == (event.amount, event.due)
        return alike and apart and all(isinstance(party, int) for party in several)

    def _summed(self, events: Sequence[Event]) -> list[Event]:
        """What is told as one sum, and a fine for forgetting without its cause."""
        told: list[Any] = []
        for event in events:
            last: Any = told[-1] if told else None
            payment = self._payments.get(event.debt) if isinstance(event, Transfer) else None
            side = "payee" if payment and payment.payee == "player" else "payer"
            if payment and payment.when == "forgets" and isinstance(last, Forfeited):
                told[-1] = event
            elif (
                payment
                and payment.told_as_one
                and _same_debt(event, told[-1:])
                and getattr(last, side) == getattr(event, side)
            ):
                sums = {key: n + vars(event)[key] for key, n in vars(last).items() if key in _SUMS}
                told[-1] = replace(last, **sums)
            else:
                told.append(event)
        return told


_SIDES, _SUMS = ("payer", "payee"), ("amount", "due")


def _same_debt(event: Event, group: Sequence[Event]) -> bool:
    first = group[0] if group else None
    return isinstance(first, Transfer) and isinstance(event, Transfer) and first.debt == event.debt


def own_seat(names: Sequence[str]) -> int | None:
    """That of a player called "Moi" or "Me", who cannot be spoken of as of another."""
    selves = {speak(code).say("match.record-name").casefold() for code in LANGUAGES}
    return next((seat for seat, name in enumerate(names) if name.casefold() in selves), None)


def a_rank(rank: int) -> Phrase:
    """ "An 8", or "une dame"."""
    form = {0: "ace", 7: "eight", 11: "queen"}.get(rank, "other")
    return Phrase(f"story.a.{form}", {"rank": rank})


def amounts(language: Language, pairs: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{name}\u00a0{language.number(n)}" for name, n in pairs)
