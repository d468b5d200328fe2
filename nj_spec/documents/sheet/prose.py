"""The sentences of a rule sheet, each found by its key. A rule that cannot apply gives none.

A key is a rule's, or that of some plain words in `sheet.toml`. One whose sentence takes blanks,
or has several forms, has a method of its name here.
"""

from nj_spec.cards import YELLOW_DWARF, rank_of
from nj_spec.documents.blocks import Line, Table, joined, listed, row, words
from nj_spec.documents.sheet.clauses import Clauses
from nj_spec.documents.sheet.payments import payment_sentence
from nj_spec.game.examples import featured_card
from nj_spec.language import Phrase, Text
from nj_spec.rules.declarations import RULES
from nj_spec.rules.own_payments import Stage
from nj_spec.rules.payments import Payment
from nj_spec.rules.phrases import sizes_phrase
from nj_spec.rules.sizes import usual_size

SETUP = (
    *("equipment", "chips.sharing", "chips.start", "change", "chips-in-all"),
    *("deal.direction", "deal.first_dealer", "deal.next_dealer"),
)
STAKES = ("board.staked_when", "board.staked_by", "board.stakes", "board.multiplier")
DEAL = ("deal.packet", "deal.cards", "deal.whole_pack")
PLAY = (
    ("play.opener", "play.opening", "pile"),
    ("play.suits", "play.calls", "play.asked_first", "play.holding_back"),
    ("play.blocked",),
    ("play.king", "play.stops", "play.run_bonus"),
    ("claim.when", "claim.by"),
)
SETTLEMENT = (
    *("round-won", "scoring.cards", "scoring.overrides"),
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
    *("game.deals_each", "game.rounds", "game.minutes", "richest"),
)
RULINGS = {
    "forgetting": ("forgot", "claim.forgotten", "only-when-taking", "too-late"),
    "shortage": ("cannot-pay", "scoring.order"),
    "tie": ("tie",),
}
_CHIPS_TO_COUNT_OUT = range(30, 301)


class Prose(Clauses):
    def told(self, *keys: str) -> Line:
        return joined(map(self._sentence, keys))

    def _sentence(self, key: str) -> Line:
        method = getattr(self, "_" + key.replace(".", "_").replace("-", "_"), None)
        sentence: Line = method() if method else self.rule(key) if key in RULES else self.say(key)
        return sentence

    def payment(self, payment: Payment) -> Line:
        if payment.stated_by:
            return self.told(*payment.stated_by)
        return self.stating(
            payment.rule, payment_sentence(self.language, payment, rules=self.rules)
        )

    def payments(self, stage: Stage) -> list[Line]:
        """Those that no other sentence states."""
        unstated = (each for each in self.rules.all_payments if not each.stated_by)
        return [self.payment(payment) for payment in unstated if payment.stage == stage]

    def facts(self) -> Line:
        sizes = sizes_phrase(self.language, [self.players] if self.players else self.rules.players)
        players = self.say("players", sizes=sizes)
        about = (
            self._about("age", self.variant.age),
            self._about("duration", self.variant.duration),
        )
        players = players if self.players else self.stating("players", players)
        return joined([players, self.say("pack"), *about], " · ")

    def _about(self, key: str, text: Text | None) -> Line:
        """As the source gives it, but a bare number needs its unit."""
        given = self.language.words(text) if text else ""
        return self.say(key, n=given) if given.isdecimal() else words(given) if given else ()

    def _equipment(self) -> Line:
        cards = list(self.rules.stakes)
        return self.say("equipment", n=len(cards), cards=cards)

    @property
    def _chips(self) -> int:
        return self.rules.chips_for(self.players or self.rules.players[0])

    @property
    def _chips_vary(self) -> bool:
        return not self.players and len(set(map(self.rules.chips_for, self.rules.players))) > 1

    def _chips_start(self) -> Line:
        fixed = self.rules.chips_sharing == "fixed"
        if self._chips_vary:
            return self.rule("chips.start", "by-size" if fixed else "by-size-suggested")
        form = "zero" if not self._chips else "value" if fixed else "suggested"
        return self.rule("chips.start", form, n=self._chips)

    def _change(self) -> Line:
        chips = self._chips
        if chips not in _CHIPS_TO_COUNT_OUT or self._chips_vary:
            return self.say("points") if chips else ()
        tens, fives = chips // 30, chips // 15
        ones = chips - 10 * tens - 5 * fives
        return self.say("change", n=chips, tens=tens, fives=fives, ones=ones)

    def _chips_in_all(self) -> Line:
        total = self._chips * (self.players or 0)
        return self.say("chips-in-all", n=total) if total else ()

    def _board_staked_by(self) -> Line:
        return self.rule("board.staked_by", n=self.rules.stake_total)

    def _board_stakes(self) -> Line:
        boxes = {
            card: self.say("stake-dwarf" if card == YELLOW_DWARF else "stake", n=n, card=card)
            for card, n in self.rules.stakes.items()
        }
        return self._enumerated("board.stakes", boxes)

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
        if others:
            return ()
        counts = sorted(set(self.rules.hands(size)))
        hand = self.say("hand", size=size, counts=counts, n=counts[-1])
        return hand if self.rules.deal_whole_pack else self.stating("deal.cards", hand, size)

    def _deal_whole_pack(self) -> Line:
        rules, talons = self.rules, list(map(self.rules.talon, self.sizes))
        if rules.deal_whole_pack:
            unequal = any(len(set(rules.hands(size))) > 1 for size in self.sizes)
            return self.rule("deal.whole_pack", "true" if unequal else "evenly")
        key = "no-talon" if not any(talons) else "talon" if len(talons) > 1 else "talon-of"
        return self.say(key, n=talons[0])

    def deal_table(self) -> Table:
        rules, sizes = self.rules, self.sizes
        head = [self.say("column.players"), *(words(str(size)) for size in sizes)]
        hands = {size: words("–".join(map(str, sorted(set(rules.hands(size)))))) for size in sizes}
        rows = [row(*self._hands_row(hands))]
        if any(map(rules.talon, sizes)):
            rows.append(row(self.say("column.talon"), *(str(rules.talon(size)) for size in sizes)))
        if self._chips_vary:
            amounts = [rules.chips_for(n) if n in rules.players else "–" for n in sizes]
            title = self.stating("chips.start", self.say("column.chips"))
            rows.append(row(title, *map(self.language.words, amounts)))
        return Table(head, rows, "deal")

    def _hands_row(self, hands: dict[int, Line]) -> list[Line]:
        title = self.say("column.cards")
        if self.rules.deal_whole_pack:
            return [title, *hands.values()]
        # "15°" reads as degrees, so the title carries that mark, and the exceptions their own.
        marked = {n: self.stating("deal.cards", text, n) for n, text in hands.items()}
        unset = [n for n in hands if self.variant.origin("deal.cards", n).kind == "default"]
        if unset and all(marked[n] != hands[n] for n in hands if n not in unset):
            cells = (hands[n] if n in unset else marked[n] for n in hands)
            return [self.stating("deal.cards", title, unset[0]), *cells]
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
        kinds = {"king": self.rules.play_king == "new-run", "stop": bool(self.rules.stop_cards)}
        return [Phrase(f"sheet.ender.{kind}") for kind, there in kinds.items() if there]

    def _play_stops(self) -> Line:
        stops = [Phrase("sheet.a-card", {"card": card}) for card in self.rules.stop_cards]
        return self.rule("play.stops", cards=stops, n=len(stops)) if stops else ()

    def _play_wild(self) -> Line:
        return self.rule("play.wild", cards=self.rules.play_wild)

    def _play_run_bonus(self) -> Line:
        skips = self.rules.play_blocked == "skip-rank"
        dead_end = Phrase("sheet.ender.skipped" if skips else "sheet.ender.blocked")
        enders = self._enders + [dead_end] * self.rules.runs_get_blocked
        return self.rule("play.run_bonus", enders=enders)

    def _claim_by(self) -> Line:
        return self.rule("claim.by", rank=rank_of(featured_card(self.rules)))

    def _scoring_overrides(self) -> Line:
        overrides = self.rules.scoring_overrides.items()
        prices = {card: self.say("override", card=card, n=n) for card, n in overrides}
        if not prices:
            return ()
        heading = self.say("overrides", n=len(prices))
        return joined([heading, self._enumerated("scoring.overrides", prices)])

    @property
    def _each_stake(self) -> list[Phrase]:
        stakes = self.rules.stakes.items()
        return [Phrase("sheet.stake-for", {"n": n, "card": card}) for card, n in stakes]

    def _scoring_held_penalty(self) -> Line:
        return self.rule("scoring.held_penalty", stakes=self._each_stake)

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
        return joined([self.rule("grand_opera.sweep"), self.say("penalties-after") if left else ()])

    def _game_ruined_when(self) -> Line:
        rules = self.rules
        return self.rule("game.ruined_when", n=rules.stake_total, cards=list(rules.stakes))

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

    def _richest(self) -> Line:
        return self.say("richest-left" if self._goes_on_after_ruin else "richest")

    def _forgot(self) -> Line:
        by = self.rules.claim_by
        return () if by == "automatic" else self.say(f"forgot.{by}")

    def _claim_forgotten(self) -> Line:
        return self.rule("claim.forgotten", stakes=self._each_stake)

    def _only_when_taking(self) -> Line:
        fined = any(payment.when == "forgets" for payment in self.rules.all_payments)
        return self.say("only-when-taking") if fined and self.rules.claim_when != "played" else ()

    def _too_late(self) -> Line:
        return () if RULES["claim.forgotten"].is_off(self.rules) else self.convention("too-late")

    def _cannot_pay(self) -> Line:
        return self.convention("cannot-pay-credit" if self.rules.on_credit else "cannot-pay")

    def _tie(self) -> Line:
        return self.convention("tie")
