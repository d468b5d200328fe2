"""The sentences of a rule sheet, section by section. A rule that cannot apply gives none."""

from collections.abc import Iterator

from nj_spec.cards import YELLOW_DWARF, rank_of
from nj_spec.documents.blocks import Line, Table, joined, listed, row, words
from nj_spec.documents.sheet.clauses import Clauses
from nj_spec.game.examples import featured_card
from nj_spec.language import Phrase, Text
from nj_spec.rules.phrases import sizes_phrase
from nj_spec.rules.sizes import usual_size

_CHIPS_TO_COUNT_OUT = range(30, 301)


class Prose(Clauses):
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

    def equipment(self) -> Line:
        cards = list(self.rules.stakes)
        return self.say("equipment", n=len(cards), cards=cards)

    def _chips_vary(self) -> bool:
        return not self.players and len(set(map(self.rules.chips_for, self.rules.players))) > 1

    def chips(self) -> Iterator[Line]:
        rules, fixed = self.rules, self.rules.chips_sharing == "fixed"
        chips = rules.chips_for(self.players or rules.players[0])
        yield self.rule("chips.sharing")
        if self._chips_vary():
            yield self.rule("chips.start", "by-size" if fixed else "by-size-suggested")
        else:
            form = "zero" if not chips else "value" if fixed else "suggested"
            yield self.rule("chips.start", form, n=chips)
        if chips in _CHIPS_TO_COUNT_OUT and not self._chips_vary():
            tens, fives = chips // 30, chips // 15
            ones = chips - 10 * tens - 5 * fives
            yield self.say("change", n=chips, tens=tens, fives=fives, ones=ones)
        elif chips:
            yield self.say("points")
        if self.players and chips:
            yield self.say("chips-in-all", n=chips * self.players)

    def dealer(self) -> Iterator[Line]:
        yield self.rule("deal.direction")
        yield self.rule("deal.first_dealer")
        yield self.rule("deal.next_dealer")

    def stakes(self) -> Iterator[Line]:
        rules = self.rules
        boxes = {
            card: self.say("stake-dwarf" if card == YELLOW_DWARF else "stake", n=n, card=card)
            for card, n in rules.stakes.items()
        }
        yield self.rule("board.staked_when")
        yield self.rule("board.staked_by", n=rules.stake_total)
        yield self._enumerated("board.stakes", boxes)
        yield self.rule("board.multiplier")

    def _enumerated(self, key: str, parts: dict[str, Line]) -> Line:
        stop, *items = self.entries(key, words("."), parts)
        text = listed(self.language, items)
        return (*(span._replace(house=span.house or stop[0].house) for span in text), *stop)

    def deal(self) -> Iterator[Line]:
        rules = self.rules
        packet = rules.deal_packet
        uneven = any(cards % packet for size in self.sizes for cards in rules.hands(size))
        yield self.rule("deal.packet", "one" if packet == 1 else "uneven" if uneven else "")
        if len(self.sizes) == 1:
            [size] = self.sizes
            counts = sorted(set(rules.hands(size)))
            hand = self.say("hand", size=size, counts=counts, n=counts[-1])
            yield hand if rules.deal_whole_pack else self.stating("deal.cards", hand, size)
        talons = list(map(rules.talon, self.sizes))
        if rules.deal_whole_pack:
            unequal = any(len(set(rules.hands(size))) > 1 for size in self.sizes)
            yield self.rule("deal.whole_pack", "true" if unequal else "evenly")
        elif any(talons):
            yield self.say("talon" if len(talons) > 1 else "talon-of", n=talons[0])
        else:
            yield self.say("no-talon")

    def deal_table(self) -> Table:
        rules, sizes = self.rules, self.sizes
        head = [self.say("column.players"), *(words(str(size)) for size in sizes)]
        hands = {size: words("–".join(map(str, sorted(set(rules.hands(size)))))) for size in sizes}
        rows = [row(*self._hands_row(hands))]
        if any(map(rules.talon, sizes)):
            rows.append(row(self.say("column.talon"), *(str(rules.talon(size)) for size in sizes)))
        if self._chips_vary():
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

    def opening(self) -> Line:
        rules = self.rules
        in_suit = rules.play_opening == "longest-run" and rules.play_suits == "followed"
        opening = self.rule("play.opening", "longest-run-in-suit" if in_suit else "")
        return joined([self.rule("play.opener"), opening])

    def play(self) -> Iterator[Line]:
        yield joined([self.opening(), self.say("pile")])
        run = ("play.suits", "play.calls", "play.asked_first", "play.holding_back")
        yield joined(map(self.rule, run))
        yield self._blocked()
        yield joined(self._run_endings())
        yield joined(self._claims())

    def _blocked(self) -> Line:
        rules, form = self.rules, ""
        if rules.play_blocked == "skip-rank" and rules.play_king == "wrap":
            form = "skip-rank-wrap" if rules.can_fail_to_skip else "skip-rank-always"
        return self.rule(
            "play.blocked", form, order=Phrase(f"sheet.order.{rules.play_asked_first}")
        )

    def _enders(self) -> list[Phrase]:
        rules = self.rules
        kinds = {"king": rules.play_king == "new-run", "stop": bool(rules.stop_cards)}
        return [Phrase(f"sheet.ender.{kind}") for kind, there in kinds.items() if there]

    def _run_endings(self) -> Iterator[Line]:
        stops = [Phrase("sheet.a-card", {"card": card}) for card in self.rules.stop_cards]
        yield self.rule("play.king")
        if stops:
            yield self.rule("play.stops", cards=stops, n=len(stops))
        skips = self.rules.play_blocked == "skip-rank"
        dead_end = Phrase("sheet.ender.skipped" if skips else "sheet.ender.blocked")
        blocked = [dead_end] * self.rules.runs_get_blocked
        yield self.rule("play.run_bonus", enders=[*self._enders(), *blocked])

    def _claims(self) -> Iterator[Line]:
        yield self.rule("claim.when")
        yield self.rule("claim.by", rank=rank_of(featured_card(self.rules)))

    def settlement(self) -> Iterator[Line]:
        overrides = self.rules.scoring_overrides
        yield self.say("round-won")
        yield self.rule("scoring.cards")
        if overrides:
            prices = {card: self.say("override", card=card, n=n) for card, n in overrides.items()}
            yield self.say("overrides", n=len(prices))
            yield self._enumerated("scoring.overrides", prices)
        yield self.rule("scoring.held_penalty", stakes=self._each_stake())
        yield self.rule("scoring.held_multiplier")
        yield self.rule("scoring.held_paid_to")
        yield self.say("pots-stay")

    def _each_stake(self) -> list[Phrase]:
        stakes = self.rules.stakes.items()
        return [Phrase("sheet.stake-for", {"n": n, "card": card}) for card, n in stakes]

    def sizes_without_opera(self) -> list[int]:
        return [size for size in self.rules.sizes_without_opera if size in self.sizes]

    def grand_opera(self) -> Iterator[Line]:
        rules, enders = self.rules, self._enders()
        yield self.rule("grand_opera.condition")
        no_restart = rules.grand_opera_restarts == "after-king" and not enders
        form = "none" if no_restart else rules.grand_opera_restarts
        skips = rules.play_blocked == "skip-rank"
        yield self.rule("grand_opera.restarts", form + "-skipping" * skips, enders=enders)
        if impossible := self.sizes_without_opera():
            yield self.say("opera-impossible", sizes=impossible)
        if rules.opera_pays_less:
            yield self.say("opera-pays-less")
        yield self.say("opera-steps")

    def opera_steps(self) -> Iterator[Line]:
        rules, fate = self.rules, self.rules.opera_penalties
        as_usual = rules.grand_opera_scale == "per-card" and rules.scores_per_card
        form = "per-card-as-usual" if as_usual else rules.grand_opera_scale
        hands = self.rule("grand_opera.scale", form + "-times" * (rules.grand_opera_multiplier > 1))
        times = self.rule("grand_opera.multiplier") if rules.grand_opera_multiplier > 1 else ()
        yield joined([hands, times])
        yield self.rule("grand_opera.penalty_chips", fate)
        left = fate == "left" and rules.fines_held_cards
        yield joined([self.rule("grand_opera.sweep"), self.say("penalties-after") if left else ()])

    def ending(self) -> Iterator[Line]:
        rules = self.rules
        can_go_on = rules.game_ruin == "eliminates" and min(self.sizes) < max(self.sizes)
        stops = rules.game_ruin == "eliminates" and not can_go_on
        yield self.rule("game.ruined_when", n=rules.stake_total, cards=list(rules.stakes))
        yield self.rule("game.ruin", "ends-game" if stops else "")
        if can_go_on:
            fewest = min(self.sizes)
            gaps = [size for size in range(fewest, max(self.sizes)) if size not in self.sizes]
            yield self.say("stops-at" if gaps else "stops-under", n=fewest, sizes=gaps)
        size = self.players or usual_size(rules.players)
        yield self.rule("game.deals_each", size=size, rounds=size * (rules.game_deals_each or 0))
        yield self.rule("game.rounds")
        yield self.rule("game.minutes")
        yield self.say("richest-left" if can_go_on else "richest")

    def rulings(self) -> Iterator[Line]:
        rules = self.rules
        forgotten = self.rule("claim.forgotten", stakes=self._each_stake())
        limited = rules.claim_when != "played" and rules.claim_forgotten.startswith("match")
        only = self.say("only-when-taking") if limited else ()
        deadline = () if rules.claim_forgotten == "no-effect" else self.convention("too-late")
        yield joined([self.say(f"forgot.{rules.claim_by}"), forgotten, only, deadline])
        short = self.convention(
            "cannot-pay-credit" if rules.game_ruin == "credit" else "cannot-pay"
        )
        yield joined([short, self.rule("scoring.order", cards=list(rules.stakes))])
        yield self.convention("tie")
