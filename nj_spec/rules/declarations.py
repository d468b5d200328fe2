"""The rules, each declared once with all that is known of it. `rule.py` explains the fields."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, Literal, get_args

from nj_spec.cards import KING, rank_of
from nj_spec.rules.kinds import (
    USUAL,
    CardList,
    CardOrder,
    Choice,
    Denominations,
    Entries,
    EntryTable,
    Flag,
    Kind,
    Limit,
    Number,
    NumberBySize,
    TableSizes,
)
from nj_spec.rules.own_payments import Payments, PaymentTable
from nj_spec.rules.rule import Gist, Need, Occasion, Rule

MOST_BOXES = 12
MOST_CHIPS_AT_START = 1_000_000
_BOARD = {"10D": 1, "JC": 2, "QS": 3, "KH": 4, "7D": 5}
_DEAL = {3: 15, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6}
_RUIN = Need("on-credit", lambda rules: rules.game_ruin != "credit")
_OPERA_POSSIBLE = Need("no-opera", lambda rules: rules.has_opera)
_OPERA = (
    Need("no-opera", lambda rules: rules.grand_opera_condition != "none", "one-without-opera"),
    _OPERA_POSSIBLE,
)
_PENALTY = Need("no-penalty", lambda rules: rules.fines_held_cards)
_PRICES = Gist("same-prices", lambda rules: list(map(rules.price, rules.pack)))
_FIRST_LIMIT = Gist("other-limit", lambda rules: list(map(rules.round_limit, rules.players)))


def rule(key: str, default: Any, kind: Kind | None = None, **known: Any) -> Any:
    """Declare a rule. With no kind, it is a choice among its `Literal` values."""
    default = kind.freeze(default) if kind else default
    return field(default=default, metadata={"declared": (key, kind, known)})


def _all_hands(rules: Any) -> list[tuple[int, ...]]:
    return [rules.hands(size) for size in rules.round_sizes]


def _dearest(rules: Any) -> str:
    return str(list(rules.stakes)[-1])


def _other_stakes(rules: Any) -> list[dict[str, int]]:
    """One chip on every box; twice as much on the dearest."""
    stakes, card = rules.board_stakes, _dearest(rules)
    return [dict.fromkeys(stakes, 1), {**stakes, card: 2 * stakes[card]}]


def _other_deals(rules: Any) -> list[dict[int, int]]:
    """Shorter hands; the longest; a row for each number that eliminations can leave."""
    deal, sizes = rules.deal_cards, rules.players
    hands = [{size: min(deal[size], most) for size in sizes} for most in (11, 10, 9, 8, 7, 6, 5)]
    hands.append({size: len(rules.pack) // size for size in sizes})
    hands.append({size: 44 // size for size in range(2, max(sizes)) if size not in deal})
    return [{**deal, **rows} for rows in hands]


def _other_stops(rules: Any) -> list[list[str]]:
    """None; the dearest board card; the other board cards; all of them."""
    cards = [card for card in rules.stakes if rank_of(card) != KING]
    return [[], cards[-1:], cards[:-1], cards]


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class Declarations:
    """One field for each rule. `Rules` adds what follows from their values."""

    players: tuple[int, ...] = rule(
        "players",
        range(3, 9),
        TableSizes(),
        common=True,
        samples=((4,), (2, 3, 4)),
        context={"deal.cards": {2: 22, **_DEAL}},
    )
    chips_start: int = rule(
        "chips.start",
        60,
        NumberBySize(0, MOST_CHIPS_AT_START, "chips"),
        common=True,
        gists=(Gist("unused-row", lambda r: list(map(r.chips_for, r.players))),),
        samples=(15, 100, {size: 20 * size for size in _DEAL}),
    )
    chips_by_size: Entries[int] | None = None
    """`chips.start` by table size, if so given. `chips_start` is then the usual size's."""
    chips_sharing: Literal["fixed", "agreed", "whole-box"] = rule(
        "chips.sharing", "fixed", manners=True, off=("fixed",)
    )
    chips_denominations: tuple[int, ...] = rule(
        "chips.denominations", (1, 5, 10), Denominations(), manners=True, samples=((1,), (1, 2, 20))
    )

    board_stakes: Entries[str] = rule(
        "board.stakes",
        _BOARD,
        EntryTable(Number(1, 10_000, "chips"), by_card=True, is_inventory=True),
        multiplied_by="board.multiplier",
        samples=({**_BOARD, "7D": 10}, {"AS": 1}),
        tries=_other_stakes,
    )
    board_multiplier: int = rule(
        "board.multiplier", 1, Number(1, 100, "times"), off=(1,), samples=(2,), tries=(1, 2, 3)
    )
    board_staked_by: Literal["everyone", "dealer"] = rule("board.staked_by", "everyone")
    board_staked_when: Literal["before-deal", "after-deal"] = rule(
        "board.staked_when", "before-deal", manners=True
    )
    board_layout: tuple[str, ...] | str = rule(
        "board.layout", USUAL, CardOrder(), manners=True, samples=(tuple(_BOARD),)
    )

    deal_cards: Entries[int] = rule(
        "deal.cards",
        _DEAL,
        EntryTable(Number(1, 27, "cards"), by_card=False),
        gists=(
            Gist("unused-row", lambda r: {n: r.deal_cards.get(n) for n in r.round_sizes}),
            Gist("whole-pack", _all_hands),
        ),
        samples=({2: 22, **_DEAL, 4: 13},),
        context={"deal.cards": {2: 22, **_DEAL}},
        tries=_other_deals,
        shapes_play=True,
        assumption="same-play",
    )
    deal_jokers: int = rule(
        "deal.jokers",
        0,
        Number(0, 2, "jokers"),
        occasion=Occasion.WILD_CARD,
        off=(0,),
        samples=(1, 2),
        tries=(0, 1, 2),
        only_if_named=True,
        shapes_play=True,
        assumption="same-play",
    )
    deal_whole_pack: bool = rule(
        "deal.whole_pack",
        False,
        Flag(),
        gists=(Gist("same-hands", _all_hands),),
        off=(False,),
        shapes_play=True,
        assumption="same-play",
    )
    deal_next_dealer: Literal["next", "lot"] = rule(
        "deal.next_dealer", "next", occasion=Occasion.SECOND_DEAL
    )
    deal_packet: int = rule("deal.packet", 1, Number(1, 13, "cards"), manners=True, samples=(3,))
    deal_first_dealer: Literal["youngest", "lot", "highest-card", "first-jack"] = rule(
        "deal.first_dealer", "youngest", manners=True
    )
    deal_direction: Literal["agreed", "clockwise", "counterclockwise"] = rule(
        "deal.direction", "agreed", manners=True
    )

    play_opener: Literal["after-dealer", "dealer"] = rule(
        "play.opener", "after-dealer", assumption="same-play"
    )
    play_opening: Literal["any", "lowest", "longest-run"] = rule(
        "play.opening", "any", shapes_play=True, assumption="same-play"
    )
    play_suits: Literal["ignored", "followed"] = rule(
        "play.suits", "ignored", shapes_play=True, assumption="same-play"
    )
    play_asked_first: Literal["same-player", "next-player"] = rule(
        "play.asked_first", "same-player", shapes_play=True, assumption="same-play"
    )
    play_calls: Literal["missing-card", "every-card", "none"] = rule(
        "play.calls", "missing-card", manners=True, off=("missing-card",)
    )
    play_pile: Literal["common", "own", "row"] = rule("play.pile", "common", manners=True)
    play_holding_back: Literal["forbidden", "allowed"] = rule(
        "play.holding_back",
        "forbidden",
        common=True,
        occasion=Occasion.PASS,
        off=("forbidden",),
        shapes_play=True,
        assumption="same-play",
    )
    play_king: Literal["new-run", "wrap"] = rule(
        "play.king",
        "new-run",
        common=True,
        occasion=Occasion.KING,
        shapes_play=True,
        assumption="same-play",
    )
    play_stops: tuple[str, ...] = rule(
        "play.stops",
        (),
        CardList(),
        gists=(Gist("kings-stop-anyway", lambda r: (r.run_enders, r.stop_cards)),),
        occasion=Occasion.STOP,
        off=((),),
        samples=(("7D",), ("10D", "JC", "QS")),
        tries=_other_stops,
        shapes_play=True,
        assumption="same-play",
    )
    play_wild: tuple[str, ...] = rule(
        "play.wild",
        (),
        CardList(),
        gists=(Gist("wild-anyway", lambda r: r.wild_cards),),
        occasion=Occasion.WILD_CARD,
        off=((),),
        samples=(("7D",), ("KC", "KD", "KH", "KS")),
        tries=lambda r: ((), (_dearest(r),)),
        only_if_named=True,
        shapes_play=True,
        assumption="same-play",
    )
    play_blocked: Literal["new-run", "skip-rank", "next-held"] = rule(
        "play.blocked",
        "new-run",
        common=True,
        occasion=Occasion.BLOCK,
        shapes_play=True,
        assumption="same-play",
    )
    play_run_bonus: int = rule(
        "play.run_bonus",
        0,
        Number(0, 10_000, "chips"),
        needs=(Need("runs-never-end", lambda r: bool(r.run_enders) or r.runs_get_blocked),),
        occasion=Occasion.BONUS,
        off=(0,),
        samples=(1,),
        tries=(0, 1, 2),
    )

    claim_when: Literal["played", "ends-run", "unless-led"] = rule(
        "claim.when", "played", occasion=Occasion.CLAIM, assumption="same-claims"
    )
    claim_by: Literal["call", "picking-up", "automatic"] = rule("claim.by", "call", manners=True)
    claim_forgotten: Literal["no-effect", "forfeit", "match-pot", "match-stake"] = rule(
        "claim.forgotten",
        "no-effect",
        common=True,
        occasion=Occasion.FORGOTTEN_CLAIM,
        off=("no-effect",),
        assumption="none-forgotten",
        assumed_if=lambda before, _: before.claim_forgotten == "no-effect",
    )

    scoring_cards: Literal["per-card", "value", "courts-ten"] = rule(
        "scoring.cards", "per-card", common=True, gists=(_PRICES,)
    )
    scoring_overrides: Entries[str] = rule(
        "scoring.overrides",
        {},
        EntryTable(Number(0, 10_000, "chips"), by_card=True),
        gists=(_PRICES,),
        occasion=Occasion.OWN_PRICE,
        off=({},),
        samples=({"7D": 20}, {"AS": 0}),
        tries=lambda r: ({}, {**r.scoring_overrides, _dearest(r): 20}),
    )
    scoring_held_penalty: Literal["match-pot", "match-stake", "none"] = rule(
        "scoring.held_penalty", "match-pot", common=True, occasion=Occasion.HELD_CARD, off=("none",)
    )
    scoring_held_multiplier: int = rule(
        "scoring.held_multiplier",
        1,
        Number(1, 10, "times"),
        needs=(_PENALTY,),
        occasion=Occasion.HELD_CARD,
        off=(1,),
        samples=(2,),
        tries=(1, 2, 3),
    )
    scoring_held_paid_to: Literal["box", "winner"] = rule(
        "scoring.held_paid_to", "box", needs=(_PENALTY,), occasion=Occasion.HELD_CARD, off=("box",)
    )
    scoring_order: Literal["hand-first", "penalties-first"] = rule(
        "scoring.order",
        "hand-first",
        needs=(_PENALTY, _RUIN, Need("all-to-winner", lambda r: r.scoring_held_paid_to == "box")),
        occasion=Occasion.SHORT_PAYMENT,
        off=("hand-first",),
    )

    grand_opera_condition: Literal["unbroken", "alone", "none"] = rule(
        "grand_opera.condition",
        "unbroken",
        common=True,
        needs=(_OPERA_POSSIBLE,),
        occasion=Occasion.OPERA,
        off=("none",),
        shapes_play=True,
        assumption="same-operas",
        assumed_if=lambda _, after: after.grand_opera_condition != "none",
    )
    grand_opera_restarts: Literal["after-king", "any", "none"] = rule(
        "grand_opera.restarts",
        "after-king",
        needs=_OPERA,
        gists=(
            Gist(
                "no-restart",
                lambda r: (
                    r.grand_opera_restarts if r.run_enders else r.grand_opera_restarts == "any"
                ),
            ),
        ),
        occasion=Occasion.OPERA,
        shapes_play=True,
        assumption="same-operas",
        assumed_if=lambda _, after: after.grand_opera_condition != "none",
    )
    grand_opera_sweep: bool = rule(
        "grand_opera.sweep", True, Flag(), needs=_OPERA, occasion=Occasion.OPERA
    )
    grand_opera_scale: Literal["normal", "per-card"] = rule(
        "grand_opera.scale",
        "normal",
        needs=_OPERA,
        gists=(Gist("per-card-anyway", lambda r: r.scores_per_card or r.grand_opera_scale),),
        occasion=Occasion.OPERA,
        context={"scoring.cards": "value"},
    )
    grand_opera_multiplier: int = rule(
        "grand_opera.multiplier",
        1,
        Number(1, 10, "times"),
        needs=_OPERA,
        occasion=Occasion.OPERA,
        samples=(2,),
        tries=(1, 2, 3),
    )
    grand_opera_penalty_chips: Literal["left", "swept", "waived"] = rule(
        "grand_opera.penalty_chips",
        "left",
        needs=(*_OPERA, _PENALTY),
        gists=(Gist("no-sweep", lambda r: r.opera_penalties),),
        occasion=Occasion.OPERA_WITH_HELD_CARD,
    )

    game_ruin: Literal["ends-game", "eliminates", "credit"] = rule(
        "game.ruin", "ends-game", common=True, occasion=Occasion.RUIN, context={"game.rounds": 10}
    )
    game_ruined_when: Literal["cannot-stake", "no-chips"] = rule(
        "game.ruined_when",
        "cannot-stake",
        needs=(_RUIN,),
        occasion=Occasion.RUIN,
        off=("cannot-stake",),
    )
    game_leftover: Literal["nobody", "shared", "last-winner"] = rule(
        "game.leftover", "nobody", occasion=Occasion.LEFTOVER, only_if_named=True
    )
    game_deals_each: int | None = rule(
        "game.deals_each",
        None,
        Limit(1, 100, "deals"),
        gists=(_FIRST_LIMIT,),
        occasion=Occasion.ROUND_LIMIT,
        off=(None,),
        samples=(1, 2),
        tries=(None, 1, 2, 4),
    )
    game_rounds: int | None = rule(
        "game.rounds",
        None,
        Limit(1, 10_000, "rounds"),
        common=True,
        gists=(_FIRST_LIMIT,),
        occasion=Occasion.ROUND_LIMIT,
        off=(None,),
        samples=(1, 5),
        tries=(None, 3, 6, 10, 15, 24),
    )
    game_minutes: int | None = rule(
        "game.minutes",
        None,
        Limit(1, 1_440, "minutes", step=5),
        occasion=Occasion.TIME_LIMIT,
        off=(None,),
        samples=(10,),
        tries=(None, 10, 20, 30, 45, 60, 90),
        assumption="same-time",
        assumed_if=lambda _, after: after.game_minutes,
    )

    payments: Payments = rule(
        "payments",
        {},
        PaymentTable(),
        occasion=Occasion.OWN_PAYMENT,
        off=({},),
        samples=(
            {"Le nain": {"when": "goes-out", "cards": ["7D"], "from": "opponents", "chips": 5}},
            {
                "Le sou du sans": {"when": "says-sans", "to": "kitty", "chips": 1},
                "La cagnotte": {"when": "goes-out", "from": "kitty", "chips": "all"},
            },
        ),
    )


def _declared(declaration: Field[Any]) -> Rule:
    key, kind, known = declaration.metadata["declared"]
    return Rule(key, kind or Choice(get_args(declaration.type)), declaration.default, **known)


_DECLARED = [_declared(each) for each in fields(Declarations) if each.metadata]
RULES: Mapping[str, Rule] = {each.key: each for each in _DECLARED}
SECTIONS = tuple(dict.fromkeys(each.section for each in RULES.values() if each.section))
