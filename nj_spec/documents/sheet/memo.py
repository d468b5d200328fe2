"""A pocket reminder for a child of seven: what to do, in short sentences, in the order of play."""

from collections.abc import Callable, Iterator
from typing import Any

from nj_spec.cards import JOKERS, rank_of
from nj_spec.documents.blocks import Block, Heading, Items, Line, Page, joined, line, words
from nj_spec.documents.sheet.clauses import custom, starred
from nj_spec.documents.sheet.page import unofficial
from nj_spec.documents.sheet.payments import payment_sentence, payments_in
from nj_spec.documents.sheet.prose import HANDS, ender_kinds, named_prices
from nj_spec.game.examples import featured_card
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.payment_phrases import card_kinds
from nj_spec.rules.payments import OWN
from nj_spec.rules.variant import Variant


def memo_page(
    variant: Variant, language: Language, players: int | None, *, settled: bool = False
) -> Page:
    """A `settled` one is an event's, where the chips are not for the table to agree on."""
    if settled:
        variant = variant.with_rules(variant.rules.changed({"chips.sharing": "fixed"}))
    memo, blocks = _Memo(variant, language, players), list[Block]()
    for part, lines in (("start", memo.start()), ("play", memo.play()), ("end", memo.end())):
        blocks += [Heading(language.say(f"memo.title.{part}")), Items(list(filter(None, lines)))]
    name, footer = inert(language.words(variant.name)), unofficial(variant, language)
    return Page("memo", language.say("words.game"), name, [], blocks, [footer] if footer else [])


class _Memo:
    """It asks for every rule, once, so that every custom finds its place."""

    def __init__(self, variant: Variant, language: Language, players: int | None) -> None:
        self._variant, self._language = variant, language
        self._rules = variant.rules.at(players) if players else variant.rules

    def _say(self, key: str, /, **blanks: Any) -> Line:
        return line(self._language, f"memo.{key}", **blanks)

    def _custom(self, key: str) -> Line:
        return custom(self._variant, self._language, key)

    def _rule(self, key: str, form: str = "", /, **blanks: Any) -> Line:
        """None for a value that asks nothing of a child."""
        rule, value = RULES[key], self._rules[key]
        name = f"{key}.{form or (str(value).lower() if rule.kind.choices else 'value')}"
        idle = not (form or rule.kind.choices) and rule.is_off(self._rules)
        if idle or not rule.has_its_needs(self._rules) or not self._language.has(f"memo.{name}"):
            return self._custom(key)
        return self._custom(key) or self._say(name, **{"n": value, **blanks})

    def _told(self, *keys: str) -> Line:
        return joined(map(self._rule, keys))

    def _payments(self, section: str) -> Iterator[Line]:
        for payment in payments_in(self._variant, section):
            sentence = payment_sentence(self._language, payment, "memo", self._rules)
            yield starred(sentence) if payment.rule == OWN else sentence

    def _by_size(self, amount: Callable[[int], Any], sizes: tuple[int, ...]) -> str:
        say = self._language.say
        return say("words.separator").join(say("memo.for-size", n=amount(n), size=n) for n in sizes)

    def start(self) -> Iterator[Line]:
        rules, packet = self._rules, self._rules.deal_packet
        equipment = self._told("chips.sharing", "chips.denominations", "board.layout")
        dealers = self._told("deal.first_dealer", "deal.next_dealer")
        pack = joined([self._rule("players"), self._rule("deal.jokers")])
        yield joined([pack, self._chips(), equipment, dealers])
        yield joined([self._stakes(), self._told("board.multiplier", "board.staked_when")])
        yield from self._payments("opening")
        packets = self._rule("deal.packet") if packet > 1 else self._custom("deal.packet")
        yield joined([self._rule("deal.whole_pack"), self._hands(rules.round_sizes), packets])
        yield self._told("deal.direction", "play.opener", "play.opening")

    def _chips(self) -> Line:
        chips, sizes = self._variant.rules.chips_for, self._rules.players
        if len(set(map(chips, sizes))) == 1:
            return self._rule("chips.start", n=chips(sizes[0]))
        return self._rule("chips.start", "by-size", each=self._by_size(chips, sizes))

    def _stakes(self) -> Line:
        rules = self._rules
        stakes = [Phrase("memo.stake", {"n": n, "card": c}) for c, n in rules.stakes.items()]
        if not {"board.stakes", "board.staked_by"} & set(self._variant.instead):
            return self._rule("board.staked_by", stakes=stakes)
        who = self._rule("board.staked_by", f"{rules.board_staked_by}-alone")
        return joined([who, self._rule("board.stakes", stakes=stakes)])

    def _hands(self, sizes: tuple[int, ...]) -> Line:
        def counts(size: int) -> list[int]:
            return sorted(set(self._rules.hands(size)))

        if set(HANDS) & set(self._variant.instead):
            return self._custom("deal.cards")
        if len(sizes) == 1:
            return self._rule("deal.cards", counts=counts(sizes[0]), n=counts(sizes[0])[-1])
        each = self._by_size(lambda size: self._language.join(counts(size), "or"), sizes)
        talon = any(map(self._rules.talon, sizes))
        return self._rule("deal.cards", "by-size" if talon else "by-size-all", each=each)

    def play(self) -> Iterator[Line]:
        rules, language = self._rules, self._language
        yield self._told("play.suits", "play.pile", "play.holding_back", "play.asked_first")
        endless = (rules.play_blocked, rules.play_king) == ("skip-rank", "wrap")
        blocked = self._rule("play.blocked", "skip-rank-wrap" * endless)
        yield joined([self._rule("play.calls"), blocked])
        stops = self._rule("play.stops", cards=card_kinds(language, rules.stop_cards))
        yield joined([self._rule("play.king"), stops if rules.stop_cards else ()])
        yield () if rules.stop_cards else self._custom("play.stops")
        yield self._custom("play.wild") or self._wild_cards()
        yield self._rule("play.run_bonus")
        call = self._rule("claim.by", rank=rank_of(featured_card(rules)))
        yield joined([self._rule("claim.when"), call, self._rule("claim.forgotten")])
        yield self._custom("payments")
        yield from self._payments("play")

    def _wild_cards(self) -> Line:
        language, wild = self._language, self._rules.wild_cards
        suited = [card for card in wild if card not in JOKERS]
        stops = self._rules.stop_cards if wild else ()
        forms = {"value": wild, "stops": stops, "led": suited, "led-joker": wild[len(suited) :]}
        return joined(
            self._say(f"play.wild.{form}", cards=card_kinds(language, cards))
            for form, cards in forms.items()
            if cards
        )

    def end(self) -> Iterator[Line]:
        rules, language = self._rules, self._language
        yield joined([self._say("win"), self._rule("scoring.cards"), self._prices()])
        to = Phrase(f"memo.to.{rules.scoring_held_paid_to}")
        fine = self._told("scoring.held_multiplier", "scoring.held_paid_to", "scoring.order")
        yield joined([self._rule("scoring.held_penalty", to=to), fine, self._say("pots-stay")])
        yield from self._payments("closing")
        yield self._opera()
        yield from self._payments("grand-opera")
        last = rules.eliminates and len(rules.round_sizes) == 1
        ruin = self._rule("game.ruin", "ends-game" * last, fewest=min(rules.round_sizes))
        limits = self._told("game.deals_each", "game.rounds", "game.minutes")
        left = Phrase(f"memo.left.{'kitty' if rules.has_kitty else 'board'}")
        ending = [self._rule("game.ruined_when"), ruin, limits]
        yield joined([*ending, self._rule("game.leftover", left=left), self._say("richest")])
        yield from (words(language.words(note)) for note in self._variant.notes)

    def _prices(self) -> Line:
        rules, instead = self._rules, self._variant.instead
        prices = {} if "scoring.overrides" in instead else dict(rules.scoring_overrides)
        if rules.scoring_cards != "per-card" and "scoring.cards" not in instead:
            prices = {card: rules.scale_price(card) for card in JOKERS} | prices
        named = named_prices(self._language, rules, prices).values()
        said = (self._say("price", cards=cards, n=n) for cards, n in named)
        return joined([*said, self._custom("scoring.overrides")])

    def _opera(self) -> Line:
        rules = self._rules
        enders = [Phrase(f"memo.ender.{kind}") for kind in ender_kinds(rules)]
        restarts = rules.grand_opera_restarts
        spares_kitty = rules.grand_opera_sweep and rules.has_kitty
        one_run = restarts == "after-king" and not enders
        unskipped = rules.has_opera and rules.play_blocked == "skip-rank" and restarts != "any"
        unskipped &= "grand_opera.restarts" not in self._variant.instead
        return joined(
            [
                self._rule("grand_opera.condition"),
                self._rule("grand_opera.restarts", "none" * one_run, enders=enders),
                self._say("grand_opera.restarts.skipping") if unskipped else (),
                self._rule("grand_opera.scale", "normal" * rules.scores_per_card),
                self._rule("grand_opera.multiplier", "once" * (rules.grand_opera_multiplier == 1)),
                self._rule("grand_opera.sweep", "but-kitty" * spares_kitty),
                self._rule("grand_opera.penalty_chips", rules.opera_penalties),
            ]
        )
