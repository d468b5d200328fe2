"""The sheet's sentences, each for the moment when its rule first comes into play."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from nj_spec.cards import KING, rank_of
from nj_spec.documents.blocks import Line, joined, line, plain_text
from nj_spec.documents.live_game.settlement import Quotes
from nj_spec.documents.sheet.prose import ENDING, OPERA, OPERA_STEPS, RULINGS
from nj_spec.engine.events import (
    Blocked,
    Forfeited,
    Laid,
    PublicEvent,
    RunEnded,
    Sans,
    Transfer,
    Won,
)
from nj_spec.game.match import YOU, Match
from nj_spec.language import Language

_SENTENCES = {
    "dealer": ("deal.next_dealer",),
    "opening": ("play.opener", "play.opening"),
    "run": ("play.suits", "play.pile"),
    "sans": ("play.asked_first", "play.calls", "play.holding_back"),
    "blocked": ("play.blocked",),
    "king": ("play.king",),
    "stop": ("play.stops",),
    "wild": ("play.wild",),
    "claim": ("claim.when", "claim.by"),
    "call": RULINGS["forgetting"],
    "forgotten": RULINGS["forgetting"],
    "short": RULINGS["shortage"],
    "opera": tuple(key for step in (OPERA, *OPERA_STEPS) for key in step if key != "opera-steps"),
    "won": ("round-won", "no-penalty", "pots-stay"),
    "ending": ENDING,
}
"""By topic. Any other topic is a payment's key."""


class Lesson(NamedTuple):
    topic: str
    title: str
    text: Line

    @property
    def key(self) -> str:
        """The same in every game that has this very rule."""
        return f"{crc32(plain_text(self.text).encode()):x}"


class Lessons(Quotes):
    def __init__(self, match: Match, language: Language) -> None:
        super().__init__(match.variant, language, match.size)
        self._match = match
        self._taught_as_paid = [
            payment.key
            for payment in self.rules.all_payments
            if not payment.stated_by or (payment.stage == "play" and not payment.cards)
        ]
        """The others come with a moment of their own: a stake, a claim, the end of a round."""
        self.foretold = ["wild"] * bool(self.rules.wild_cards) + [
            payment.key
            for payment in self.rules.all_payments
            if not payment.stated_by and (payment.cards or payment.in_a_row)
        ]
        """What must be known from the start, so as to choose one's cards by it."""

    def topics(self, event: PublicEvent) -> Iterator[str]:
        """Those that this event brings into play. It is public, so they give nothing away."""
        rules, wraps = self.rules, self.rules.play_king == "wrap"
        match event:
            case Laid(seat, card, stands_for=stands_for):
                yield "run"
                if self._match.ledger.ruleset.asks_next_first:
                    yield "sans"
                if (rank_of(card) if stands_for is None else stands_for) == KING and wraps:
                    yield "king"
                if card in rules.stakes:
                    yield "claim"
                if seat == YOU and self._match.must_remember(event):
                    yield "call"
            case Sans():
                yield "sans"
            case Blocked():
                yield "blocked"
            case RunEnded(cause=cause) if cause in ("king", "stop"):
                # A king that is also listed as a stop card is no news to the sheet.
                yield "stop" if cause == "stop" and rules.stop_cards else "king"
            case Forfeited(seat) if seat != YOU:
                yield "forgotten"
            case Won(grand_opera=opera):
                yield from ["opera"] * opera + ["won", "ending"]
            case _ if isinstance(event, Transfer):
                yield from [event.debt] * (event.debt in self._taught_as_paid)
                yield from ["short"] * (event.amount < event.due)

    def lesson(self, topic: str) -> Lesson:
        if topic.startswith("deal:"):
            topic, text = "deal", self._deal(int(topic.removeprefix("deal:")))
        else:
            text = self.of(topic)
        # Away from the sheet, a sentence lacks those that came before it.
        if self.language.has(key := f"match.lead-in.{topic}"):
            cards = list(self.rules.stakes)
            text = joined([line(self.language, key, cards=cards, n=len(cards)), text])
        silent = topic == "sans" and self.rules.play_calls == "none"
        key, language = f"match.lesson.{'pass' if silent else topic}", self.language
        title = language.say(key) if language.has(key) else self.rules.payment(topic).title
        return Lesson(topic, language.words(title), text)

    def of(self, topic: str) -> Line:
        if topic == "goal":
            chips = self.rules.chips_for(self._match.size)
            start = self.rule("chips.start", "value", n=chips) if chips else ()
            return joined([self.say("goal"), start])
        if topic in _SENTENCES:
            return self.told(*_SENTENCES[topic])
        return self.payment(self.rules.payment(topic))

    def _no_penalty(self) -> Line:
        return () if self.rules.fines_held_cards else self.told("scoring.held_penalty")

    def _deal(self, size: int) -> Line:
        rules = self.rules
        counts = sorted(set(rules.hands(size)))
        hand = self.say("hand", size=size, counts=counts, n=counts[-1])
        if rules.deal_whole_pack:
            return joined([hand, self.rule("deal.whole_pack", "true" if counts[1:] else "evenly")])
        talon = self.say("talon-of" if rules.talon(size) else "no-talon", n=rules.talon(size))
        return joined([self.stating("deal.cards", hand, size), talon])
