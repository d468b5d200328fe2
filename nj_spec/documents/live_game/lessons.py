"""The sheet's sentences, each for the moment when its rule first comes into play."""

from collections.abc import Iterator
from typing import NamedTuple

from nj_spec.cards import KING, rank_of
from nj_spec.documents.blocks import Line, joined
from nj_spec.documents.live_game.settlement import Grounds
from nj_spec.engine.events import Blocked, Forfeited, Laid, Paid, PublicEvent, RunEnded, Sans, Won
from nj_spec.game.match import YOU, Match
from nj_spec.language import Language


class Lesson(NamedTuple):
    topic: str
    title: str
    text: Line


class Lessons(Grounds):
    def __init__(self, match: Match, language: Language) -> None:
        super().__init__(match.variant, language, match.size)
        self._match = match

    def topics(self, event: PublicEvent) -> Iterator[str]:
        """Those that this event brings into play. It is public, so they give nothing away."""
        rules = self.rules
        match event:
            case Laid(seat, card):
                yield "run"
                if rules.play_asked_first == "next-player":
                    yield "sans"
                if rank_of(card) == KING and card not in rules.run_enders:
                    yield "king"
                if card in rules.stakes:
                    yield "claim"
                if seat == YOU and self._match.must_remember(event):
                    yield "call"
            case Sans():
                yield "sans"
            case Blocked():
                yield "blocked"
            case RunEnded(cause=cause) if cause != "blocked":
                yield "stop" if self._is_stop(cause) else "king"
            case Forfeited(seat) if seat != YOU:
                yield "forgotten"
            case Paid(debt=debt, amount=amount, due=due):
                yield from ["bonus"] * (debt == "bonus") + ["short"] * (amount < due)
            case Won(grand_opera=opera):
                yield from ["opera"] * opera + ["won", "ending"]

    def _is_stop(self, cause: str) -> bool:
        # A king that is also listed as a stop card is no news to the sheet.
        return cause == "stop" and bool(self.rules.stop_cards)

    def lesson(self, topic: str) -> Lesson:
        kind, _, size = topic.partition(":")
        text = self._deal(int(size)) if kind == "deal" else self.of(kind)
        return Lesson(kind, self.language.say(f"match.lesson.{kind}"), text)

    def of(self, topic: str, grand_opera: bool = False) -> Line:
        rules = self.rules
        match topic:
            case "goal":
                chips = rules.chips_for(self._match.size)
                start = self.rule("chips.start", "value", n=chips) if chips else ()
                return joined([self.say("goal"), start])
            case "dealer":
                return self.rule("deal.next_dealer")
            case "opening":
                return self.opening()
            case "run":
                return joined(map(self.rule, ("play.suits", "play.calls")))
            case "sans":
                return joined(map(self.rule, ("play.asked_first", "play.holding_back")))
            case "blocked":
                return self._blocked()
            case "king":
                return self.rule("play.king")
            case "stop":
                return list(self._run_endings())[1]
            case "claim":
                return joined(self._claims())
            case "call" | "forgotten":
                return next(self.rulings())
            case "short":
                return list(self.rulings())[1]
            case "opera":
                return joined([*self.grand_opera(), *self.opera_steps()])
            case "won":
                free = rules.scoring_held_penalty == "none"
                held = self.rule("scoring.held_penalty") if free else ()
                return joined([self.say("round-won"), held, self.say("pots-stay")])
            case "ending":
                return joined(self.ending())
        return super().of(topic, grand_opera)

    def _deal(self, size: int) -> Line:
        rules = self.rules
        counts = sorted(set(rules.hands(size)))
        hand = self.say("hand", size=size, counts=counts, n=counts[-1])
        if rules.deal_whole_pack:
            return joined([hand, self.rule("deal.whole_pack", "true" if counts[1:] else "evenly")])
        talon = self.say("talon-of" if rules.talon(size) else "no-talon", n=rules.talon(size))
        return joined([self.stating("deal.cards", hand, size), talon])
