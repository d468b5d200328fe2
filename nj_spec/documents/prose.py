"""The sentences of a rule sheet, section by section. It says only what applies."""

from collections.abc import Collection, Iterator
from typing import Any

from nj_spec.cards import KING, YELLOW_DWARF, rank_of
from nj_spec.documents.blocks import Line, Span, joined, line
from nj_spec.documents.phrases import sizes_phrase
from nj_spec.language import Language, Phrase
from nj_spec.play.examples import featured_card
from nj_spec.rules.needs import sizes_without_opera
from nj_spec.rules.variant import Variant

MARKS = {"interpreted": "*", "default": "°"}
_MOST_CHIPS_TO_COUNT_OUT = 300


def legend(language: Language, kinds: Collection[str]) -> Line:
    return joined(
        (Span(mark + "\u00a0"), *line(language, f"sheet.legend.{kind}"))
        for kind, mark in MARKS.items()
        if kind in kinds
    )


class Prose:
    def __init__(self, variant: Variant, language: Language, players: int | None) -> None:
        self.variant, self.language, self.players = variant, language, players
        self.rules = variant.rules
        self.marks_used: set[str] = set()
        sizes = self.rules.round_sizes
        if players and self.rules.game_ruin != "eliminates":
            sizes = (players,)
        self.sizes = [size for size in sizes if size <= (players or size)]
        """The numbers of players that a round can have at this table."""
        self.house_rules = [key for key in variant.house_rules if self._matters_here(key)]

    def _matters_here(self, key: str) -> bool:
        if key == "deal.cards" and self.variant.base:
            before = self.variant.base.rules.deal_cards
            return any(before.get(size) != self.rules.deal_cards[size] for size in self.sizes)
        return key != "players" or not self.players

    def say(self, key: str, /, *rules: str, **blanks: Any) -> Line:
        """A sentence that states these rules, marked for where they came from."""
        text = line(self.language, f"sheet.{key}", **blanks)
        kinds = {kind for rule in rules for kind in self._origins(rule)} & set(MARKS)
        self.marks_used |= kinds
        marks = "".join(mark for kind, mark in MARKS.items() if kind in kinds)
        house = any(rule in self.house_rules for rule in rules)
        spans = (*text, Span(marks, "mark")) if marks else text
        return tuple(span._replace(house=house) for span in spans)

    def _origins(self, key: str) -> set[str]:
        entries: dict[str, Collection[Any]] = {
            "board.stakes": self.rules.board_stakes,
            "deal.cards": self.sizes,
        }
        return {self.variant.origin(key, entry).kind for entry in entries.get(key, [None])}

    def ruling(self, key: str, **blanks: Any) -> Line:
        """What the engine does where no rule has a say: a default, and marked as one."""
        self.marks_used.add("default")
        return (*self.say(key, **blanks), Span(MARKS["default"], "mark"))

    def choice(self, key: str, **blanks: Any) -> Line:
        return self.say(f"{key}.{self.rules[key]}", key, **blanks)

    def facts(self) -> Line:
        sizes = sizes_phrase(self.language, [self.players] if self.players else self.rules.players)
        players = self.say("players", *([] if self.players else ["players"]), sizes=sizes)
        return joined([players, self.say("pack")], " · ")

    def setting_up(self) -> Iterator[Line]:
        rules, chips = self.rules, self.rules.chips_start
        handed = [self.say("chips" if chips else "no-chips", "chips.start", n=chips)]
        if self.players and chips:
            handed.append(self.say("chips-in-all", n=chips * self.players))
        if 30 <= chips <= _MOST_CHIPS_TO_COUNT_OUT:
            tens, fives = chips // 30, chips // 15
            ones = chips - 10 * tens - 5 * fives
            handed.append(self.say("change", tens=tens, fives=fives, ones=ones))
        yield joined([self.say("equipment", n=len(rules.board_stakes)), *handed])
        yield joined([self.choice("deal.direction"), self.choice("deal.first_dealer")])
        yield self.say("next-dealer")

    def stakes(self) -> Line:
        rules = self.rules
        boxes = [
            Phrase(
                f"sheet.{'stake-dwarf' if card == YELLOW_DWARF else 'stake'}",
                {"n": n, "card": card},
            )
            for card, n in rules.stakes.items()
        ]
        keys = ["board.stakes", "board.staked_by"]
        if rules.board_multiplier > 1 or "board.multiplier" in self.house_rules:
            keys.append("board.multiplier")
        return self.say(
            f"board.staked_by.{rules.board_staked_by}", *keys, n=rules.stake_total, boxes=boxes
        )

    def deal(self) -> Line:
        rules, packet = self.rules, self.rules.deal_packet
        sentences = [self.say("packet-one" if packet == 1 else "packet", "deal.packet", n=packet)]
        left = [52 - size * rules.deal_cards[size] for size in self.sizes]
        if len(self.sizes) == 1:
            [size] = self.sizes
            sentences.append(self.say("hand", "deal.cards", size=size, n=rules.deal_cards[size]))
            sentences.append(self.say("talon-of" if left[0] else "no-talon", n=left[0]))
        else:
            sentences.append(self.say("talon" if any(left) else "no-talon"))
        return joined(sentences)

    def play(self) -> Iterator[Line]:
        rules = self.rules
        opener = Phrase(f"sheet.play.opener.{rules.play_opener}")
        opening: str = rules.play_opening
        if opening == "longest-run" and rules.play_suits == "followed":
            opening += "-in-suit"
        opens = self.say(f"play.opening.{opening}", "play.opener", "play.opening", opener=opener)
        yield joined([opens, self.choice("play.suits")])
        yield joined([self.say("next-player"), self.choice("play.holding_back")])
        blocked: str = rules.play_blocked
        if blocked == "skip-rank" and rules.play_king == "wrap":
            # Whoever laid last still holds some card, and with no way out must lay it.
            can_fail = rules.play_holding_back == "allowed" or rules.play_suits == "followed"
            blocked += "-wrap" if can_fail else "-always"
        yield self.say(f"play.blocked.{blocked}", "play.blocked")
        endings = [self.choice("play.king")]
        if rules.play_stops:
            stops = [Phrase("sheet.a-card", {"card": card}) for card in rules.play_stops]
            endings.append(self.say("stops", "play.stops", cards=stops, n=len(stops)))
        if rules.play_run_bonus:
            endings.append(self.say("bonus", "play.run_bonus", n=rules.play_run_bonus))
        yield joined(endings)
        yield self.choice("claim.when", rank=rank_of(featured_card(rules)))

    def settlement(self) -> Line:
        rules = self.rules
        sentences = [self.say("round-won"), self.choice("scoring.cards")]
        if rules.scoring_overrides:
            prices = [
                Phrase("sheet.override", {"card": card, "n": n})
                for card, n in rules.scoring_overrides.items()
            ]
            sentences.append(
                self.say("overrides", "scoring.overrides", prices=prices, n=len(prices))
            )
        penalty = self.choice("scoring.held_penalty", stakes=self._each_stake())
        return joined([*sentences, penalty])

    def _each_stake(self) -> list[Phrase]:
        return [
            Phrase("sheet.stake-for", {"n": n, "card": c}) for c, n in self.rules.stakes.items()
        ]

    def grand_opera(self) -> Line:
        rules = self.rules
        impossible = [size for size in sizes_without_opera(rules) if size in self.sizes]
        sentences = [self.choice("grand_opera.condition"), self._restarts()]
        if impossible:
            sentences.append(self.say("opera-impossible", sizes=impossible))
        if impossible == self.sizes:
            return joined(sentences)
        times = rules.grand_opera_multiplier
        keys = ["grand_opera.scale"]
        if times > 1 or "grand_opera.multiplier" in self.house_rules:
            keys.append("grand_opera.multiplier")
        scale = (
            "times"
            if times > 1 and rules.grand_opera_scale == "normal"
            else rules.grand_opera_scale
        )
        sweep = str(rules.grand_opera_sweep).lower()
        sentences.append(self.say(f"grand_opera.sweep.{sweep}", "grand_opera.sweep"))
        sentences.append(self.say(f"grand_opera.scale.{scale}", *keys, n=times))
        if rules.scoring_held_penalty != "none":
            penalties: str = rules.grand_opera_penalty_chips
            if penalties != "waived" and not rules.grand_opera_sweep:
                penalties = "due"
            key = "grand_opera.penalty_chips"
            sentences.append(self.say(f"{key}.{penalties}", key))
        return joined(sentences)

    def _restarts(self) -> Line:
        rules = self.rules
        by_king = rules.play_king == "new-run"
        by_stop = any(not by_king or rank_of(card) != KING for card in rules.play_stops)
        restarts: str = rules.grand_opera_restarts
        if restarts == "after-king":
            enders = ["king"] * by_king + ["stop"] * by_stop
            restarts = "after-" + "-or-".join(enders) if enders else "none"
        sentence = self.say(f"grand_opera.restarts.{restarts}", "grand_opera.restarts")
        skipping = rules.play_blocked == "skip-rank" and restarts != "any"
        return joined([sentence, self.say("no-skipping") if skipping else ()])

    def ending(self) -> Line:
        rules = self.rules
        sentences = [self.choice("game.ruin", n=rules.stake_total)]
        if rules.game_ruin == "eliminates":
            gaps = [size for size in range(2, max(self.sizes)) if size not in rules.deal_cards]
            sentences.append(
                self.say("stops-at", sizes=[1, *gaps]) if gaps else self.say("last-one")
            )
        other_end = "" if rules.game_ruin == "credit" else "-anyway"
        if rules.game_rounds:
            sentences.append(self.say(f"rounds{other_end}", "game.rounds", n=rules.game_rounds))
            other_end = "-anyway"
        if rules.game_minutes:
            sentences.append(self.say(f"minutes{other_end}", "game.minutes", n=rules.game_minutes))
        left = rules.game_ruin == "eliminates"
        return joined([*sentences, self.say("richest-left" if left else "richest")])

    def rulings(self) -> Iterator[Line]:
        rules = self.rules
        forgotten = self.choice("claim.forgotten", stakes=self._each_stake())
        limited = rules.claim_when == "ends-run" and rules.claim_forgotten.startswith("match")
        yield joined([forgotten, self.say("only-when-taking") if limited else ()])
        if rules.game_ruin == "credit":
            yield self.ruling("cannot-pay-credit")
        elif rules.scoring_held_penalty == "none":
            yield self.ruling("cannot-pay")
        else:
            yield self.ruling("cannot-pay-in-order", cards=list(rules.stakes))
        yield self.ruling("left-on-board")
        yield self.ruling("tie")
