"""A pocket reminder for a child of seven: what to do, in short sentences, in the order of play."""

from collections.abc import Iterator
from typing import Any

from nj_spec.documents.blocks import Block, Heading, Items, Line, Page, joined, line
from nj_spec.documents.sheet.payments import payment_sentence
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.rules.own_payments import Stage
from nj_spec.rules.variant import Variant


def memo_page(variant: Variant, language: Language, players: int | None) -> Page:
    memo, blocks = _Memo(variant, language, players), list[Block]()
    for part, lines in (("start", memo.start()), ("play", memo.play()), ("end", memo.end())):
        blocks += [Heading(language.say(f"memo.title.{part}")), Items(list(filter(None, lines)))]
    name = inert(language.words(variant.name))
    return Page("memo", language.say("words.game"), name, [], blocks)


class _Memo:
    def __init__(self, variant: Variant, language: Language, players: int | None) -> None:
        self._language, self._players = language, players
        self._rules = variant.rules.at(players) if players else variant.rules

    def _say(self, key: str, /, **blanks: Any) -> Line:
        return line(self._language, f"memo.{key}", **blanks)

    def _rule(self, key: str, /, **blanks: Any) -> Line:
        """None for a value that asks nothing of a child."""
        name = f"{key}.{str(self._rules[key]).lower()}"
        return self._say(name, **blanks) if self._language.has(f"memo.{name}") else ()

    def _payments(self, stage: Stage) -> Iterator[Line]:
        for payment in self._rules.all_payments:
            if payment.stage == stage and not payment.stated_by:
                yield payment_sentence(self._language, payment, "memo", self._rules)

    def start(self) -> Iterator[Line]:
        rules = self._rules
        stakes = [Phrase("memo.stake", {"n": n, "card": c}) for c, n in rules.stakes.items()]
        yield self._rule("board.staked_by", stakes=stakes)
        yield from self._payments("opening")
        counts = sorted(set(rules.hands(self._players or 0)))
        hand = self._say("hand", counts=counts, n=counts[-1]) if counts else ()
        yield joined([hand, self._rule("play.opener"), self._rule("play.opening")])

    def play(self) -> Iterator[Line]:
        rules = self._rules
        yield joined(map(self._rule, ("play.suits", "play.asked_first", "play.holding_back")))
        yield joined([self._say("sans"), self._rule("play.blocked")])
        stops = self._say("stops", cards=list(map(self._language.card, rules.stop_cards)))
        yield joined([self._rule("play.king"), stops if rules.stop_cards else ()])
        if rules.play_run_bonus:
            yield self._say("bonus", n=rules.play_run_bonus)
        matters = rules.claim_forgotten != "no-effect"
        call = self._rule("claim.by") if matters else ()
        yield joined([self._rule("claim.when"), call, self._rule("claim.forgotten")])
        yield from self._payments("play")

    def end(self) -> Iterator[Line]:
        rules = self._rules
        prices = rules.scoring_overrides.items()
        own = (self._say("price", card=card, n=n) for card, n in prices)
        yield joined([self._say("win"), self._rule("scoring.cards"), *own])
        if rules.fines_held_cards:
            times = self._say("times", n=rules.scoring_held_multiplier)
            to = Phrase(f"memo.to.{rules.scoring_held_paid_to}")
            penalty = self._rule("scoring.held_penalty", to=to)
            yield joined([penalty, times if rules.scoring_held_multiplier > 1 else ()])
        if rules.has_opera:
            yield joined([self._rule("grand_opera.condition"), self._rule("grand_opera.sweep")])
        yield from self._payments("closing")
        yield self._say("richest")
