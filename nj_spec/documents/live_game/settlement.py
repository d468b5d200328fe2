"""Who pays what to whom in a round, and why, in the sheet's words. It needs only the events."""

from collections.abc import Sequence
from typing import NamedTuple

from nj_spec.documents import narration
from nj_spec.documents.blocks import Line, joined
from nj_spec.documents.sheet.prose import Prose
from nj_spec.engine.events import Event, Forfeited, Paid, Ruined, Took, Won
from nj_spec.language import Language
from nj_spec.rules.variant import Variant

_BEFORE_THE_END = ("stake", "took", "forgotten", "bonus")


class Reason(NamedTuple):
    topic: str
    """A payment's `debt`, or "took", "sweep" or "ruin"."""
    title: str
    why: Line
    sentences: Sequence[str]

    @property
    def settles(self) -> bool:
        """It belongs to the settlement, and not to what was paid as the round went."""
        return self.topic not in _BEFORE_THE_END


def explain(
    variant: Variant,
    language: Language,
    names: Sequence[str],
    events: Sequence[Event],
    *,
    you: int | None = None,
    players: int | None = None,
) -> list[Reason]:
    """In the order in which each topic first comes up. The seat `you` is spoken to."""
    opera = any(isinstance(event, Won) and event.grand_opera for event in events)
    topics: dict[str, list[Event]] = {}
    for event in events:
        if topic := _topic(event):
            topics.setdefault(topic, []).append(event)
    grounds, reasons = Grounds(variant, language, players), []
    spared = "held" in topics and variant.rules.opera_penalties == "left"
    for topic, about in topics.items():
        short = any(isinstance(event, Paid) and event.amount < event.due for event in about)
        why = joined([grounds.of(topic, opera), grounds.say("cannot-pay") if short else ()])
        told = narration.sentences(language, names, about, spared=spared, you=you)
        reasons.append(Reason(topic, language.say(f"story.topic.{topic}"), why, told))
    return reasons


def _topic(event: Event) -> str | None:
    match event:
        case Paid(debt=debt):
            return debt
        case Took(swept=swept):
            return "sweep" if swept else "took"
        case Forfeited():
            return "forgotten"
        case Ruined():
            return "ruin"
    return None


class Grounds(Prose):
    """The sheet's sentences, by topic."""

    def _marked(self, text: Line, kind: str) -> Line:
        # A mark means nothing away from the sheet's legend.
        return text

    def of(self, topic: str, grand_opera: bool = False) -> Line:
        match topic:
            case "stake":
                return joined(self.stakes())
            case "took":
                return self.rule("claim.when")
            case "forgotten":
                return self.rule("claim.forgotten", stakes=self._each_stake())
            case "bonus":
                return list(self._run_endings())[-1]
            case "hand":
                return self._hands(grand_opera)
            case "held":
                penalty = self.rule("scoring.held_penalty", stakes=self._each_stake())
                terms = map(self.rule, ("scoring.held_multiplier", "scoring.held_paid_to"))
                return joined([penalty, *terms])
            case "sweep":
                return list(self.opera_steps())[-1]
            case "opera":
                return joined(list(self.grand_opera())[:2])
            case "ruin":
                return joined(list(self.ending())[:2])
        raise ValueError(f"no rule is about {topic!r}")

    def scale(self) -> Line:
        return joined(list(self.settlement())[1 : 4 if self.rules.scoring_overrides else 2])

    def _hands(self, grand_opera: bool) -> Line:
        usual = self.scale() if not grand_opera or self.rules.grand_opera_scale == "normal" else ()
        return joined([usual, next(self.opera_steps()) if grand_opera else ()])
