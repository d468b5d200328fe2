"""The rules, each declared once. The schema, the reference and the questions derive from here."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, Literal, get_args

from nj_spec.cards import INDEX, rank_of
from nj_spec.rules.kinds import (
    CardList,
    Choice,
    Entries,
    EntryTable,
    Flag,
    Kind,
    Limit,
    Number,
    TableSizes,
)

MOST_BOXES = 12


@dataclass(frozen=True)
class Rule:
    key: str
    kind: Kind
    default: Any
    manners: bool
    """Table manners are printed and compared, and never played."""
    common: bool
    """Families often differ on it, so the questionnaires ask it first."""

    @property
    def attribute(self) -> str:
        return self.key.replace(".", "_")

    @property
    def section(self) -> str:
        return self.key.rpartition(".")[0]

    @property
    def phase(self) -> str:
        """The moment of play that the rule belongs to."""
        return "setup" if self.section in ("", "chips", "board") else self.section


def rule(
    key: str, default: Any, kind: Kind | None = None, *, manners: bool = False, common: bool = False
) -> Any:
    """Declare a rule. With no kind, it is a choice among its `Literal` values."""
    default = kind.freeze(default) if kind else default
    return field(default=default, metadata={"declared": (key, kind, manners, common)})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Every rule of a variant. `rules["scoring.cards"]` is `rules.scoring_cards`."""

    players: tuple[int, ...] = rule("players", range(3, 9), TableSizes(), common=True)
    chips_start: int = rule("chips.start", 60, Number(0, 1_000_000, "chips"), common=True)

    board_stakes: Entries[str] = rule(
        "board.stakes",
        {"10D": 1, "JC": 2, "QS": 3, "KH": 4, "7D": 5},
        EntryTable(Number(1, 10_000, "chips"), by_card=True),
    )
    board_multiplier: int = rule("board.multiplier", 1, Number(1, 100, "times"))
    board_staked_by: Literal["everyone", "dealer"] = rule("board.staked_by", "everyone")

    deal_cards: Entries[int] = rule(
        "deal.cards",
        {3: 15, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6},
        EntryTable(Number(1, 26, "cards"), by_card=False),
    )
    deal_packet: int = rule("deal.packet", 1, Number(1, 13, "cards"), manners=True)
    deal_first_dealer: Literal["youngest", "lot", "highest-card", "first-jack"] = rule(
        "deal.first_dealer", "youngest", manners=True
    )
    deal_direction: Literal["agreed", "clockwise", "counterclockwise"] = rule(
        "deal.direction", "agreed", manners=True
    )

    play_opener: Literal["after-dealer", "dealer"] = rule("play.opener", "after-dealer")
    play_opening: Literal["any", "lowest", "longest-run"] = rule("play.opening", "any")
    play_suits: Literal["ignored", "followed"] = rule("play.suits", "ignored")
    play_holding_back: Literal["forbidden", "allowed"] = rule(
        "play.holding_back", "forbidden", common=True
    )
    play_king: Literal["new-run", "wrap"] = rule("play.king", "new-run", common=True)
    play_stops: tuple[str, ...] = rule("play.stops", (), CardList())
    play_blocked: Literal["new-run", "skip-rank", "next-held"] = rule(
        "play.blocked", "new-run", common=True
    )
    play_run_bonus: int = rule("play.run_bonus", 0, Number(0, 10_000, "chips"))

    claim_when: Literal["played", "ends-run"] = rule("claim.when", "played")
    claim_forgotten: Literal["no-effect", "forfeit", "match-pot", "match-stake"] = rule(
        "claim.forgotten", "no-effect", common=True
    )

    scoring_cards: Literal["per-card", "value", "courts-ten"] = rule(
        "scoring.cards", "per-card", common=True
    )
    scoring_overrides: Entries[str] = rule(
        "scoring.overrides", {}, EntryTable(Number(0, 10_000, "chips"), by_card=True)
    )
    scoring_held_penalty: Literal["match-pot", "match-stake", "none"] = rule(
        "scoring.held_penalty", "match-pot", common=True
    )

    grand_opera_condition: Literal["unbroken", "alone", "none"] = rule(
        "grand_opera.condition", "unbroken", common=True
    )
    grand_opera_restarts: Literal["after-king", "any", "none"] = rule(
        "grand_opera.restarts", "after-king"
    )
    grand_opera_sweep: bool = rule("grand_opera.sweep", True, Flag())
    grand_opera_scale: Literal["normal", "per-card"] = rule("grand_opera.scale", "normal")
    grand_opera_multiplier: int = rule("grand_opera.multiplier", 1, Number(1, 10, "times"))
    grand_opera_penalty_chips: Literal["left", "swept", "waived"] = rule(
        "grand_opera.penalty_chips", "left"
    )

    game_ruin: Literal["ends-game", "eliminates", "credit"] = rule(
        "game.ruin", "ends-game", common=True
    )
    game_rounds: int | None = rule("game.rounds", None, Limit(1, 10_000, "rounds"), common=True)
    game_minutes: int | None = rule("game.minutes", None, Limit(1, 1_440, "minutes"))

    def __post_init__(self) -> None:
        for declared in RULES.values():
            value = getattr(self, declared.attribute)
            if not declared.kind.accepts(value):
                raise ValueError(f"{declared.key} cannot be {value!r}")
            object.__setattr__(self, declared.attribute, declared.kind.freeze(value))

    def __getitem__(self, key: str) -> Any:
        return getattr(self, RULES[key].attribute)

    def changed(self, values: Mapping[str, Any]) -> "Rules":
        """A copy with these rules replaced whole, given by dotted name."""
        return replace(self, **{RULES[key].attribute: value for key, value in values.items()})

    def plain(self, key: str) -> Any:
        """A rule's value as JSON."""
        return RULES[key].kind.plain(self[key])

    def differences(self, other: "Rules") -> list[str]:
        return [key for key in RULES if self[key] != other[key]]

    @property
    def fingerprint(self) -> str:
        # Defaults are left out, so that a rule added to the language changes no fingerprint.
        changes = {key: self.plain(key) for key in self.differences(DEFAULTS)}
        return hashlib.sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:8]

    @property
    def stakes(self) -> dict[str, int]:
        """What each box really costs, multiplier included, in board order."""
        order = sorted(self.board_stakes, key=lambda card: (self.board_stakes[card], INDEX[card]))
        return {card: self.board_stakes[card] * self.board_multiplier for card in order}

    @property
    def stake_total(self) -> int:
        return sum(self.stakes.values())

    def scale_price(self, card: str) -> int:
        """What a card left in hand pays by the scale alone."""
        rank = rank_of(card) + 1
        if self.scoring_cards == "value":
            return min(rank, 10)
        return 10 if self.scoring_cards == "courts-ten" and rank > 10 else 1

    def price(self, card: str) -> int:
        return self.scoring_overrides.get(card, self.scale_price(card))

    @property
    def round_sizes(self) -> tuple[int, ...]:
        """The numbers of players that a round can have, eliminations included."""
        if self.game_ruin != "eliminates":
            return self.players
        return tuple(size for size in self.deal_cards if size <= max(self.players))


def _declared(declaration: Field[Any]) -> Rule:
    key, kind, manners, common = declaration.metadata["declared"]
    kind = kind or Choice(get_args(declaration.type))
    return Rule(key, kind, declaration.default, manners, common)


RULES: Mapping[str, Rule] = {each.key: each for each in map(_declared, fields(Rules))}
SECTIONS = tuple(dict.fromkeys(each.section for each in RULES.values() if each.section))
DEFAULTS = Rules()
