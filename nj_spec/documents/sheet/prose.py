"""The sentences of a rule sheet, each found by its key. A rule that cannot apply gives none.

A key is a rule's, or that of some plain words in `sheet.toml`. One whose sentence takes blanks,
or has several forms, has a method of its name here.
"""

from collections.abc import Mapping

from nj_spec.cards import JOKERS, YELLOW_DWARF, rank_of
from nj_spec.documents.blocks import Line, Table, joined, listed, row, words
from nj_spec.documents.sheet.clauses import Clauses, starred
from nj_spec.documents.sheet.payments import payment_sentence, payments_in
from nj_spec.game.examples import example_tokens, featured_card
from nj_spec.language import Language, Phrase, Text
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import USUAL
from nj_spec.rules.payment_phrases import card_kinds
from nj_spec.rules.payments import OWN, Payment
from nj_spec.rules.phrases import sizes_phrase
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import usual_size

SETUP = (
    ("players", "deal.jokers", "equipment", "initials", "board.layout", "saucers", "kitty"),
    ("chips.sharing", "chips.start", "chips-in-all", "chips.denominations"),
    ("deal.direction", "deal.first_dealer", "deal.next_dealer"),
)
STAKES = ("board.staked_when", "board.staked_by", "board.stakes", "board.multiplier")
DEAL = ("deal.packet", "deal.cards", "deal.whole_pack")
RULINGS = {
    "forgetting": ("claim.forgotten", "only-when-taking", "too-late"),
    "shortage": ("cannot-pay", "scoring.order"),
}
PLAY = (
    ("play.opener", "play.opening", "play.pile"),
    ("play.suits", "play.asked_first", "play.calls", "play.holding_back"),
    ("play.blocked",),
    ("play.king", "play.stops", "play.run_bonus"),
)
SPECIAL_CARDS = (
    ("play.wild",),
    ("claim.when", "claim.by", *RULINGS["forgetting"]),
)
SETTLEMENT = (
    *("round-won", "scoring.cards", "joker-price", "scoring.overrides"),
    *("scoring.held_penalty", "scoring.held_multiplier", "scoring.held_paid_to", "pots-stay"),
)
OPERA = (
    *("grand_opera.condition", "grand_opera.restarts"),
    *("opera-impossible", "opera-pays-less", "opera-steps"),
)
OPERA_STEPS = (
    ("grand_opera.scale", "grand_opera.multiplier"),
    ("grand_opera.penalty_chips",),
    ("grand_opera.sweep",),
)
ENDING = (
    *("game.ruined_when", "game.ruin", "too-few"),
    *("game.deals_each", "game.rounds", "game.minutes", "game.leftover", "richest"),
)
AMOUNTS = ("board.stakes", "board.multiplier", "board.staked_by")
"""The rules that decide what the boxes hold."""
HANDS = ("deal.cards", "deal.whole_pack")
_FOLLOWS_FROM = {
    "chips-in-all": ("chips.start", "chips.sharing"),
    "joker-price": ("scoring.cards",),
    "only-when-taking": ("claim.when", "claim.forgotten"),
    "too-late": ("claim.by", "claim.forgotten"),
    "opera-impossible": ("grand_opera.condition", "grand_opera.restarts", *HANDS),
    "opera-pays-less": ("grand_opera", "scoring"),
    "too-few": ("game.ruin",),
}
"""Sentences that a custom for one of these rules could make untrue."""


def ender_kinds(rules: Rules) -> list[str]:
    """The cards after which their player starts another run."""
    kinds = {
        "king": rules.play_king == "new-run",
        "stop": rules.stop_cards,
        "joker": rules.deal_jokers,
    }
    return [kind for kind, there in kinds.items() if there]


def named_prices(
    language: Language, rules: Rules, prices: Mapping[str, int]
) -> dict[str, tuple[str, int]]:
    """By card in the pack, its name and its price. Two jokers at one price are named once."""
    dealt = {card: n for card, n in prices.items() if card in rules.pack}
    named = {card: (card_kinds(language, [card])[0], n) for card, n in dealt.items()}
    if JOKERS[0] in dealt and dealt[JOKERS[0]] == dealt.get(JOKERS[1]):
        named[JOKERS[0]] = (card_kinds(language, JOKERS)[0], named.pop(JOKERS[1])[1])
    return named


class Prose(Clauses):
    titles_payments = True

    def told(self, *keys: str) -> Line:
        return joined(map(self._sentence, keys))

    def _sentence(self, key: str) -> Line:
        if self.replaced(key, *_FOLLOWS_FROM.get(key, ())):
            return self.custom(key)
        method = getattr(self, "_" + key.replace(".", "_").replace("-", "_"), None)
        sentence: Line = method() if method else self.rule(key) if key in RULES else self.say(key)
        return sentence

    def payment(self, payment: Payment) -> Line:
        if payment.stated_by or self.replaced(payment.rule):
            return self.told(*payment.stated_by or [payment.rule])
        table = self.rules.at(self.players) if self.players else self.rules
        sentence = payment_sentence(
            self.language, payment, rules=table, titled=self.titles_payments
        )
        return starred(sentence) if payment.rule == OWN else self.stating(payment.rule, sentence)

    def payments(self, section: str) -> list[Line]:
        return list(map(self.payment, payments_in(self.variant, section)))

    def _players(self) -> Line:
        """They are under the title, so this is only the place for a custom."""
        return ()

    def facts(self) -> Line:
        sizes = sizes_phrase(self.language, [self.players] if self.players else self.rules.players)
        players = self.say("players", sizes=sizes)
        about = (
            self._about("age", self.variant.age),
            self._about("duration", self.variant.duration),
        )
        players = players if self.players else self.stating("players", players)
        players = () if self.replaced("players") and not self.players else players
        pack = () if self.replaced("deal.jokers") else self.say("pack", n=len(self.rules.pack))
        return joined([players, pack, *about], " · ")

    def _about(self, key: str, text: Text | None) -> Line:
        """As the source gives it, but a bare number needs its unit."""
        given = self.language.words(text) if text else ""
        return self.say(key, n=given) if given.isdecimal() else words(given) if given else ()

    def _deal_jokers(self) -> Line:
        return self.rule("deal.jokers", "" if self.rules.deal_jokers else "none")

    def _equipment(self) -> Line:
        """The stakes name the same cards, and carry their marks."""
        cards = list(self.rules.stakes)
        return self.say("equipment", n=len(cards), cards=cards)

    def _board_layout(self) -> Line:
        cards = self.rules.board_layout
        if cards == USUAL:
            return ()
        places = {"centre": cards[0], "top": cards[1:3], "bottom": cards[3:]}
        return self.rule("board.layout", "five" * (len(cards) == 5), cards=cards, **places)

    def _kitty(self) -> Line:
        return starred(self.say("kitty")) if self.rules.has_kitty else ()

    @property
    def _chips(self) -> int:
        return self.rules.chips_for(self.players or self.rules.players[0])

    @property
    def _chips_vary(self) -> bool:
        return not self.players and len(set(map(self.rules.chips_for, self.rules.players))) > 1

    def _chips_sharing(self) -> Line:
        return () if self.settled else self.rule("chips.sharing")

    def _chips_start(self) -> Line:
        fixed = self.settled or self.rules.chips_sharing == "fixed"
        if self._chips_vary:
            return self.rule("chips.start", "by-size" if fixed else "by-size-suggested")
        form = "zero" if not self._chips else "value" if fixed else "suggested"
        return self.rule("chips.start", form, n=self._chips)

    def _chips_denominations(self) -> Line:
        values = self.rules.chips_denominations
        known = not self._chips_vary and not self.replaced("chips.start")
        tokens = [
            Phrase(f"sheet.tokens.{'other' if at else 'first'}", {"n": n, "value": value})
            for at, (value, n) in enumerate(example_tokens(self._chips * known, values).items())
        ]
        form = "ones" if len(values) == 1 else "counted" if tokens else "value"
        return self.rule("chips.denominations", form, values=values[1:], tokens=tokens)

    def _chips_in_all(self) -> Line:
        total = self._chips * (self.players or 0)
        return self.say("chips-in-all", n=total) if total else ()

    def _board_staked_by(self) -> Line:
        alone = f"{self.rules.board_staked_by}-alone" * self.replaced("board.stakes")
        return self.rule("board.staked_by", alone, n=self.rules.stake_total)

    def _board_stakes(self) -> Line:
        boxes = {
            card: self.say("stake-dwarf" if card == YELLOW_DWARF else "stake", n=n, card=card)
            for card, n in self.rules.stakes.items()
        }
        unled = self.replaced("board.staked_by")
        heading = self.say("board.stakes.heading", n=self.rules.stake_total) if unled else ()
        return joined([heading, self._enumerated("board.stakes", boxes)])

    def _board_multiplier(self) -> Line:
        return () if self.replaced("board.stakes") else self.rule("board.multiplier")

    def _enumerated(self, key: str, parts: dict[str, Line]) -> Line:
        stop, *items = self.entries(key, words("."), parts)
        text = listed(self.language, items)
        return (*(span._replace(house=span.house or stop[0].house) for span in text), *stop)

    def _deal_packet(self) -> Line:
        packet = self.rules.deal_packet
        uneven = any(cards % packet for size in self.sizes for cards in self.rules.hands(size))
        return self.rule("deal.packet", "one" if packet == 1 else "uneven" if uneven else "")

    def _deal_cards(self) -> Line:
        """Several sizes have a table instead."""
        size, *others = self.sizes
        if others or self.replaced(*HANDS):
            return ()
        counts = sorted(set(self.rules.hands(size)))
        hand = self.say("hand", size=size, counts=counts, n=counts[-1])
        return hand if self.rules.deal_whole_pack else self.stating("deal.cards", hand, size)

    def _deal_whole_pack(self) -> Line:
        rules, talons = self.rules, list(map(self.rules.talon, self.sizes))
        if rules.deal_whole_pack:
            unequal = any(len(set(rules.hands(size))) > 1 for size in self.sizes)
            return self.rule("deal.whole_pack", "true" if unequal else "evenly")
        if self.replaced("deal.cards"):
            return ()
        counted = len(talons) == 1 and not self.replaced("deal.jokers")
        key = "no-talon" if not any(talons) else "talon-of" if counted else "talon"
        return self.stating("deal.whole_pack", self.say(key, n=talons[0]))

    def deal_table(self) -> Table:
        rules, sizes = self.rules, self.sizes
        head = [self.say("column.players"), *(words(str(size)) for size in sizes)]
        hands = {size: words("–".join(map(str, sorted(set(rules.hands(size)))))) for size in sizes}
        rows = [] if self.replaced(*HANDS) else [row(*self._hands_row(hands))]
        if any(map(rules.talon, sizes)) and not self.replaced(*HANDS, "deal.jokers"):
            rows.append(row(self.say("column.talon"), *(str(rules.talon(size)) for size in sizes)))
        if self._chips_vary and not self.replaced("chips.start"):
            amounts = [rules.chips_for(n) if n in rules.players else "–" for n in sizes]
            title = self.stating("chips.start", self.say("column.chips"))
            rows.append(row(title, *map(self.language.words, amounts)))
        return Table(head, rows, "deal")

    def _hands_row(self, hands: dict[int, Line]) -> list[Line]:
        title = self.say("column.cards")
        if self.rules.deal_whole_pack:
            return [title, *hands.values()]
        # "15°" reads as degrees, so the title carries that mark, and the exceptions their own.
        unset = [n for n in hands if self.variant.origin("deal.cards", n).kind == "default"]
        marked = {n: self.stating("deal.cards", hands[n], n) for n in hands if n not in unset}
        if unset and all(text != hands[n] for n, text in marked.items()):
            return [self.stating("deal.cards", title, unset[0]), *(hands | marked).values()]
        return self.entries("deal.cards", title, hands)

    def _play_opening(self) -> Line:
        in_suit = (self.rules.play_opening, self.rules.play_suits) == ("longest-run", "followed")
        return self.rule("play.opening", "longest-run-in-suit" * in_suit)

    def _play_blocked(self) -> Line:
        rules, form = self.rules, ""
        if rules.play_blocked == "skip-rank" and rules.play_king == "wrap":
            form = "skip-rank-wrap" if rules.can_fail_to_skip else "skip-rank-always"
        order = Phrase(f"sheet.order.{rules.play_asked_first}")
        return self.rule("play.blocked", form, order=order)

    @property
    def _enders(self) -> list[Phrase]:
        return [Phrase(f"sheet.ender.{kind}") for kind in ender_kinds(self.rules)]

    def _play_stops(self) -> Line:
        stops = self.rules.stop_cards
        return self.rule("play.stops", cards=card_kinds(self.language, stops)) if stops else ()

    def _play_wild(self) -> Line:
        rules, wild = self.rules, self.rules.wild_cards
        suited, jokers = [card for card in wild if card not in JOKERS], rules.deal_jokers
        imposed = rules.play_opening != "any" or rules.play_blocked == "next-held"
        forms = {
            "value": wild,
            "own-box": set(wild) & set(rules.stakes),
            "for-a-stop": rules.stop_cards,
            "own-stop": set(wild) & set(rules.stop_cards),
            "led": suited,
            "led-joker": jokers,
            "imposed": jokers and imposed,
        }
        text = joined(
            self.say(f"play.wild.{form}", cards=card_kinds(self.language, cards))
            for form, applies in forms.items()
            if applies and (cards := suited if form == "led" else wild)
        )
        return text and self.stating("play.wild" if suited else "deal.jokers", text)

    def _play_run_bonus(self) -> Line:
        skips = self.rules.play_blocked == "skip-rank"
        dead_end = Phrase("sheet.ender.skipped" if skips else "sheet.ender.blocked")
        enders = self._enders + [dead_end] * self.rules.runs_get_blocked
        return self.rule("play.run_bonus", enders=enders)

    def _claim_by(self) -> Line:
        return self.rule("claim.by", rank=rank_of(featured_card(self.rules)))

    def _joker_price(self) -> Line:
        rules = self.rules
        on_scale = set(rules.pack) & set(JOKERS) - set(rules.scoring_overrides)
        dear = on_scale and rules.scoring_cards != "per-card"
        return self.stating("deal.jokers", self.say("joker-price")) if dear else ()

    def _scoring_overrides(self) -> Line:
        named = named_prices(self.language, self.rules, self.rules.scoring_overrides).items()
        prices = {card: self.say("override", cards=name, n=n) for card, (name, n) in named}
        if not prices:
            return ()
        heading = self.say("overrides", n=len(prices))
        return joined([heading, self._enumerated("scoring.overrides", prices)])

    @property
    def _each_stake(self) -> list[Phrase]:
        stakes = self.rules.stakes.items()
        return [Phrase("sheet.stake-for", {"n": n, "card": card}) for card, n in stakes]

    def _scoring_held_penalty(self) -> Line:
        alone = self.rules.scoring_held_penalty == "match-stake" and self.replaced("board.stakes")
        form = "match-stake-alone" * alone
        return self.rule("scoring.held_penalty", form, stakes=self._each_stake)

    def _scoring_held_paid_to(self) -> Line:
        """Its words point to the box that the penalty's own sentence names."""
        adrift = self.replaced("scoring.held_penalty") and self.rules.scoring_held_paid_to == "box"
        return () if adrift else self.rule("scoring.held_paid_to")

    def _pots_stay(self) -> Line:
        """The sweep is the one rule about chips that nobody took, so it lends its origin."""
        stated = self.variant.origin("grand_opera.sweep").kind == "stated"
        ours = "grand_opera.sweep" in self.house_rules
        return self._marked(self.say("pots-stay"), "stated" if stated and not ours else "default")

    def _scoring_order(self) -> Line:
        return self.rule("scoring.order", cards=list(self.rules.stakes))

    def sizes_without_opera(self) -> list[int]:
        return [size for size in self.rules.sizes_without_opera if size in self.sizes]

    def _grand_opera_restarts(self) -> Line:
        rules, enders = self.rules, self._enders
        no_restart = rules.grand_opera_restarts == "after-king" and not enders
        form = "none" if no_restart else rules.grand_opera_restarts
        skips = rules.play_blocked == "skip-rank"
        return self.rule("grand_opera.restarts", form + "-skipping" * skips, enders=enders)

    def _opera_impossible(self) -> Line:
        sizes = self.sizes_without_opera()
        return self.say("opera-impossible", sizes=sizes) if sizes else ()

    def _opera_pays_less(self) -> Line:
        return self.say("opera-pays-less") if self.rules.opera_pays_less else ()

    def _grand_opera_scale(self) -> Line:
        rules = self.rules
        as_usual = rules.grand_opera_scale == "per-card" and rules.scores_per_card
        form = "per-card-as-usual" if as_usual else rules.grand_opera_scale
        return self.rule("grand_opera.scale", form + "-times" * (rules.grand_opera_multiplier > 1))

    def _grand_opera_multiplier(self) -> Line:
        return self.rule("grand_opera.multiplier") if self.rules.grand_opera_multiplier > 1 else ()

    def _grand_opera_penalty_chips(self) -> Line:
        return self.rule("grand_opera.penalty_chips", self.rules.opera_penalties)

    def _grand_opera_sweep(self) -> Line:
        left = self.rules.opera_penalties == "left" and self.rules.fines_held_cards
        left &= not self.replaced("grand_opera.penalty_chips")
        after = {"penalties-after": left, "kitty-stays": self.rules.has_kitty}
        said = (self.say(key) for key, due in after.items() if due and self.rules.grand_opera_sweep)
        sweep = self.rule("grand_opera.sweep")
        return sweep and joined([sweep, *said])

    def _game_ruined_when(self) -> Line:
        rules = self.rules
        alone = rules.game_ruined_when == "cannot-stake" and self.replaced(*AMOUNTS)
        blanks = {"n": rules.stake_total, "cards": list(rules.stakes)}
        return self.rule("game.ruined_when", "cannot-stake-alone" * alone, **blanks)

    @property
    def _goes_on_after_ruin(self) -> bool:
        return self.rules.game_ruin == "eliminates" and len(self.sizes) > 1

    def _game_ruin(self) -> Line:
        stops = self.rules.game_ruin == "eliminates" and not self._goes_on_after_ruin
        return self.rule("game.ruin", "ends-game" * stops)

    def _too_few(self) -> Line:
        fewest = min(self.sizes)
        gaps = [size for size in range(fewest, max(self.sizes)) if size not in self.sizes]
        key = "stops-at" if gaps else "stops-under"
        return self.say(key, n=fewest, sizes=gaps) if self._goes_on_after_ruin else ()

    def _game_deals_each(self) -> Line:
        size = self.players or usual_size(self.rules.players)
        rounds = size * (self.rules.game_deals_each or 0)
        return self.rule("game.deals_each", size=size, rounds=rounds)

    def _game_leftover(self) -> Line:
        where = Phrase(f"sheet.game.leftover.{'kitty' if self.rules.has_kitty else 'board'}")
        return self.rule("game.leftover", where=where)

    def _richest(self) -> Line:
        return self.convention("richest-left" if self._goes_on_after_ruin else "richest")

    def _claim_forgotten(self) -> Line:
        by = "other" if self.replaced("claim.by") else self.rules.claim_by
        if by == "automatic":
            return ()
        forgot = Phrase(f"sheet.forgot.{by}")
        return self.rule("claim.forgotten", forgot=forgot, stakes=self._each_stake)

    def _only_when_taking(self) -> Line:
        fined = any(payment.when == "forgets" for payment in self.rules.all_payments)
        return self.say("only-when-taking") if fined and self.rules.claim_when != "played" else ()

    def _too_late(self) -> Line:
        return () if RULES["claim.forgotten"].is_off(self.rules) else self.convention("too-late")

    def _cannot_pay(self) -> Line:
        return self.convention("cannot-pay-credit" if self.rules.on_credit else "cannot-pay")
