"""The sheet's worked examples and its tip. One that a custom would make untrue is left out."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from nj_spec.cards import rank_of
from nj_spec.documents.blocks import CardRow, Paragraph, joined
from nj_spec.documents.card_rows import card_row
from nj_spec.documents.narration import Narrator
from nj_spec.documents.sheet.prose import AMOUNTS, Prose
from nj_spec.engine.events import Blocked, Laid, PublicEvent, RunEnded, Sans, Took, Transfer
from nj_spec.game.examples import example_opera, example_run, example_settlement
from nj_spec.language import Phrase, example_names
from nj_spec.rules.declarations import RULES

_COURSE_OF_PLAY = [key for key, rule in RULES.items() if rule.shapes_play and rule.phase == "play"]
_MOST_CARDS_DRAWN = 12


def run(prose: Prose, size: int) -> Iterator[CardRow]:
    untrue = prose.replaced(*_COURSE_OF_PLAY, *AMOUNTS, "claim.when", "play.run_bonus", "payments")
    if untrue or min(prose.rules.hands(size)) <= 3:
        return
    names, played = example_names(size), example_run(prose.rules, size)
    story = _Story(prose, names)
    caption = prose.say("example.run", size=size, story=" ".join(story.of(played.history)))
    denied = played.denied if story.says_sans else ()
    yield card_row(prose.language, names, played.events, caption, denied=denied)


class _Story:
    """A few cards for a beginner: unlike a replay, it has what the players say."""

    def __init__(self, prose: Prose, names: Sequence[str]) -> None:
        rules, self._language, self._names = prose.rules, prose.language, names
        self._narrator = Narrator(prose.language, rules, names)
        self.says_sans = rules.play_calls != "none" and not prose.replaced("play.calls")
        self._calls = rules.claim_by == "call" and not prose.replaced("claim.by")

    def _say(self, key: str, /, **blanks: Any) -> str:
        return self._language.say(f"sheet.example.does.{key}", **blanks)

    def of(self, history: Sequence[PublicEvent]) -> Iterator[str]:
        opening = next(event for event in history if isinstance(event, Laid))
        verb = "lays"
        for teller, group in groupby(_tellers(history, opening), lambda pair: pair[0]):
            events = [event for _, event in group]
            if isinstance(teller, int):
                *deeds, last = self._deeds(events, verb, opening)
                blanks = {"name": self._names[teller], "deeds": deeds, "last": last}
                yield self._say("turn" if deeds else "short-turn", **blanks)
            elif teller == "chips":
                yield from self._narrator.sentences(events)
            else:
                ranks = (event.rank for event in events if isinstance(event, Blocked))
                yield self._say(teller, rank=self._language.rank(next(ranks, 0)))
            verb = {"blocked": "goes-on", "chips": verb}.get(str(teller), "lays")

    def _deeds(self, events: Sequence[PublicEvent], verb: str, opening: Laid) -> Iterator[str]:
        rank, laid = self._language.rank, list[Laid]()
        for event in (*events, None):
            just_laid = bool(laid)
            if laid and (not isinstance(event, Laid) or event.leads):
                leads = laid[0].leads and laid[0] is not opening
                yield self._say("leads" if leads else verb, cards=list(map(self._card, laid)))
                laid, verb = [], "lays"
            if isinstance(event, Laid):
                laid.append(event)
            elif isinstance(event, Sans):
                yield self._say("says" if self.says_sans else "passes", rank=rank(event.rank))
            elif isinstance(event, Took):
                if self._calls and just_laid:
                    yield self._say("calls", rank=rank(rank_of(event.box)))
                yield self._say("takes", n=event.amount)

    def _card(self, laid: Laid) -> str:
        if laid.stands_for is None:
            return self._language.say("sheet.a-card", card=laid.card)
        return self._say("wild", card=laid.card, rank=self._language.rank(laid.stands_for))


def _tellers(history: Sequence[PublicEvent], last: Laid) -> Iterator[tuple[int | str, PublicEvent]]:
    """From that card on, each event worth telling, with its seat or else its kind of sentence."""
    for event in history[history.index(last) :]:
        last = event if isinstance(event, Laid) else last
        if isinstance(event, Laid | Took | Sans):
            yield from [(event.seat, event)] * (event.seat == last.seat)
        elif isinstance(event, Transfer):
            yield "chips", event
        elif isinstance(event, Blocked):
            yield "blocked", event
        elif isinstance(event, RunEnded) and event.cause == "stop":
            yield "stopped", event


def settlement(prose: Prose, size: int) -> Iterator[Paragraph]:
    if prose.replaced("scoring", *AMOUNTS, "payments"):
        return
    example = example_settlement(prose.rules, size)
    key = "to-box" if example.penalty_to_box else "to-winner" if example.penalty else "no-penalty"
    others = [
        Phrase("sheet.example.also-for", {"n": n, "title": prose.rules.payment(debt).title})
        for debt, n in example.others.items()
    ]
    also = prose.say("example.also", payments=others) if others else ()
    yield Paragraph(joined([prose.say(f"example.{key}", **vars(example)), also]), "example")


def opera(prose: Prose) -> Iterator[CardRow]:
    """At the table with the shortest hands."""
    size = prose.players or max(prose.rules.players)
    keys = ("grand_opera.condition", "grand_opera.restarts", "deal.cards", "deal.whole_pack")
    if prose.replaced(*_COURSE_OF_PLAY, *keys):
        return
    laid, names = example_opera(prose.rules, size), example_names(size)
    if 0 < len(laid) <= _MOST_CARDS_DRAWN:
        cards = [each.card for each in laid]
        caption = prose.say("example.opera", size=size, name=names[0], cards=cards)
        yield card_row(prose.language, names, laid, caption)


def tip(prose: Prose) -> Iterator[Paragraph]:
    rules = prose.rules
    tips = {
        "wild": rules.wild_cards,
        "fines": rules.fines_held_cards,
        "courts": rules.scoring_cards == "courts-ten" and not rules.scoring_overrides,
        "runs": rules.play_asked_first == "same-player",
    }
    key = next((key for key, holds in tips.items() if holds), None)
    if key and not prose.replaced(*_COURSE_OF_PLAY, "scoring"):
        yield Paragraph(prose.say(f"tip.{key}"), "example")
