"""Cross-rule checks: errors for games that cannot be played, warnings for rules that misfire."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from nj_spec.cards import CARDS, PACK
from nj_spec.language import Phrase
from nj_spec.rules.declarations import MOST_BOXES, RULES
from nj_spec.rules.idle_payments import idle_payments
from nj_spec.rules.kinds import USUAL, CardList, EntryTable
from nj_spec.rules.own_payments import BOARD, MOST_PAYMENTS
from nj_spec.rules.resolved import DEFAULTS, Rules
from nj_spec.rules.rule import Occasion, Rule
from nj_spec.rules.variant import Setting

_LIMITS = tuple(
    rule.key
    for rule in sorted(RULES.values(), key=lambda rule: not rule.common)
    if rule.occasion in (Occasion.ROUND_LIMIT, Occasion.TIME_LIMIT)
)
CONFLICTS = {
    "box-count": ("board.stakes",),
    "chips-under-stake": ("chips.start", "board.multiplier", "board.stakes"),
    "no-chips-row": ("chips.start", "players"),
    "no-deal-row": ("players", "deal.cards"),
    "deal-too-large": ("deal.cards", "deal.jokers"),
    "endless-credit": (*_LIMITS, "game.ruin"),
    "nothing-to-forget": ("claim.forgotten", "claim.by"),
    "layout-not-board": ("board.layout", "board.stakes"),
    "too-many-payments": ("payments",),
    "payment-box-missing": ("payments", "board.stakes"),
    "payment-card-without-box": ("payments", "board.stakes"),
}
"""The errors that lie between rules, each with the rules that can settle it."""
SETTLED_BY = {
    "endless-credit": ("game.rounds", 8),
    "nothing-to-forget": ("claim.forgotten", "no-effect"),
    "layout-not-board": ("board.layout", USUAL),
    "packet-over-hand": ("deal.packet", 1),
    "opera-impossible": ("grand_opera.restarts", "any"),
    "opera-without-reward": ("grand_opera.sweep", True),
    "opera-pays-less": ("grand_opera.scale", "normal"),
}
"""The conflicts that one value settles, whatever the other rules."""


@dataclass(frozen=True)
class Conflict:
    code: str
    settings: tuple[Setting, ...]
    """The settings involved, likeliest culprit first."""
    blanks: dict[str, Any] = field(default_factory=dict)
    also_reads: tuple[str, ...] = ()
    """Rules that the conflict depends on, but that nobody would blame."""
    only_if_own: bool = False
    """Not worth a warning unless the user's own file wrote the first setting."""


def _whole(*keys: str) -> tuple[Setting, ...]:
    return tuple((key, None) for key in keys)


def errors(rules: Rules) -> Iterator[Conflict]:
    boxes, fewest = len(rules.board_stakes), min(map(rules.chips_for, rules.players))
    if not 1 <= boxes <= MOST_BOXES:
        yield Conflict("box-count", _whole("board.stakes"), {"boxes": boxes, "most": MOST_BOXES})
    elif rules.game_ruin != "credit" and fewest < rules.stake_total:
        yield Conflict(
            "chips-under-stake",
            _whole(*CONFLICTS["chips-under-stake"]),
            {"chips": fewest, "total": rules.stake_total},
            also_reads=("game.ruin",),
        )
    if (chips := rules.chips_by_size) and (missing := [n for n in rules.players if n not in chips]):
        rows = ", ".join(f"{n}: {chips[min(chips, key=lambda k: abs(k - n))]}" for n in missing)
        blanks = {"sizes": missing, "rows": rows}
        yield Conflict("no-chips-row", _whole(*CONFLICTS["no-chips-row"]), blanks)
    for size, cards in rules.deal_cards.items():
        if size * cards > len(rules.pack):
            yield deal_too_large(size, cards, len(rules.pack))
    if missing := [size for size in rules.players if size not in rules.deal_cards]:
        rows = ", ".join(f"{size}: {suggested_hand(size)}" for size in missing)
        settings = (*_whole("players"), *(("deal.cards", size) for size in missing))
        yield Conflict("no-deal-row", settings, {"sizes": missing, "rows": rows})
    if rules.game_ruin == "credit" and all(RULES[key].is_off(rules) for key in _LIMITS):
        yield Conflict("endless-credit", _whole("game.ruin", *_LIMITS))
    if rules.claim_by == "automatic" and rules.claim_forgotten != "no-effect":
        yield Conflict("nothing-to-forget", _whole(*CONFLICTS["nothing-to-forget"]))
    if rules.board_layout != USUAL and set(rules.board_layout) != set(rules.board_stakes):
        blanks = {"cards": list(rules.stakes), "example": ", ".join(rules.stakes)}
        yield Conflict("layout-not-board", _whole(*CONFLICTS["layout-not-board"]), blanks)
    yield from _payment_errors(rules)


def _payment_errors(rules: Rules) -> Iterator[Conflict]:
    if extra := list(rules.payments)[MOST_PAYMENTS:]:
        counts = {"n": len(rules.payments), "most": MOST_PAYMENTS}
        yield Conflict("too-many-payments", (("payments", extra[0]),), counts)
    for title, own in rules.payments.items():
        boxed = own.cards if "box" in (own.payer, own.payee) and own.cards != BOARD else ()
        for code, cards in (
            ("payment-box-missing", own.boxes),
            ("payment-card-without-box", boxed),
        ):
            if missing := [card for card in cards if card not in rules.board_stakes]:
                settings = (("payments", title), *(("board.stakes", card) for card in missing))
                blanks = {"title": own.name or title, "card": missing[0], "board": [*rules.stakes]}
                yield Conflict(code, settings, blanks)


def deal_too_large(size: int, cards: int, pack: int = len(PACK)) -> Conflict:
    blanks = {
        "size": size,
        "cards": cards,
        "total": size * cards,
        "most": pack // size,
        "pack": pack,
    }
    return Conflict("deal-too-large", (("deal.cards", size), *_whole("deal.jokers")), blanks)


def suggested_hand(size: int) -> int:
    """A hand for this many players that leaves a talon."""
    return DEFAULTS.deal_cards.get(size, 22 if size == 2 else 48 // size)


def warnings(rules: Rules) -> Iterator[Conflict]:
    """For rules with no errors."""
    idle = idle_payments(rules) if rules.payments else {}
    yield from _deal_warnings(rules)
    yield from _opera_warnings(rules, idle)
    yield from _moot_warnings(rules)
    yield from _payment_warnings(rules, idle)


def _deal_warnings(rules: Rules) -> Iterator[Conflict]:
    if rules.game_ruin == "eliminates":
        gaps = [size for size in range(2, max(rules.players)) if size not in rules.deal_cards]
        if gaps:
            rows = ", ".join(f"{size}: {suggested_hand(size)}" for size in gaps)
            settings = (*_whole("game.ruin"), *(("deal.cards", size) for size in gaps))
            yield Conflict("elimination-stops-early", settings, {"sizes": gaps, "rows": rows})
    for size in rules.deal_cards:
        if size not in rules.round_sizes:
            settings = (("deal.cards", size), *_whole("players", "game.ruin"))
            yield Conflict("unused-deal-row", settings, {"size": size}, only_if_own=True)
    largest = max(max(rules.hands(size)) for size in rules.round_sizes)
    if rules.deal_packet > largest:
        blanks = {"packet": rules.deal_packet, "cards": largest}
        yield Conflict("packet-over-hand", _whole("deal.packet", "deal.cards"), blanks)
    if single := [size for size in rules.round_sizes if max(rules.hands(size)) == 1]:
        yield Conflict("one-card-hand", (("deal.cards", single[0]),), {"sizes": single})


def _opera_warnings(rules: Rules, idle: Mapping[str, str]) -> Iterator[Conflict]:
    if rules.grand_opera_condition == "none":
        return
    if sizes := rules.sizes_without_opera:
        settings = (
            *_whole("grand_opera.restarts", "play.king", "play.suits", "play.stops"),
            *(("deal.cards", size) for size in sizes),
        )
        blanks = {"sizes": sizes, "longest": rules.longest_opera}
        yield Conflict("opera-impossible", settings, blanks)
    for title, own in rules.payments.items():
        if (
            own.when == "grand-opera"
            and own.payer not in ("player", "winner")
            and title not in idle
        ):
            return  # the family has a reward of its own
    usual_payment = rules.grand_opera_scale == "normal" or rules.scores_per_card
    usual_penalty = (
        rules.grand_opera_penalty_chips != "waived" or rules.scoring_held_penalty == "none"
    )
    rewarded = rules.grand_opera_sweep or rules.grand_opera_multiplier > 1
    if rules.opera_pays_less:
        settings = _whole("grand_opera.sweep", "grand_opera.scale", "grand_opera.multiplier")
        yield Conflict(
            "opera-pays-less", (*settings, *_whole("scoring.cards", "scoring.overrides"))
        )
    elif usual_payment and usual_penalty and not rewarded:
        yield Conflict(
            "opera-without-reward", _whole("grand_opera.sweep", "grand_opera.multiplier")
        )


def _moot_warnings(rules: Rules) -> Iterator[Conflict]:
    for rule in (RULES[key] for key in rules.differences(DEFAULTS)):
        if rule.manners or rule.is_off(rules):
            continue
        for entry, value_without in _undoings(rule, rules.whole(rule.key)):
            reason = rule.why_moot(rules, value_without)
            # An unused row of the deal has a warning of its own.
            if reason and (rule.key, reason) != ("deal.cards", "unused-row"):
                undealt = entry in CARDS and entry not in rules.pack
                yield _no_effect(rule, entry, "no-joker" if undealt else reason)


def _payment_warnings(rules: Rules, idle: Mapping[str, str]) -> Iterator[Conflict]:
    for title, own in rules.payments.items():
        undealt = [card for card in own.cards_named if card not in rules.pack]
        if title in idle or undealt:
            about = {"key": "payments", "entry": title, "title": own.name or title}
            part = "payment" if title in idle else "payment-joker"
            reason = Phrase(f"words.moot.{idle.get(title, 'no-joker')}")
            what = Phrase(f"problems.no-effect.{part}", about)
            blanks = {"key": "payments", "what": what, "reason": reason}
            yield Conflict("no-effect", (("payments", title),), blanks, only_if_own=True)


def _undoings(rule: Rule, value: Any) -> Iterator[tuple[Any, Any]]:
    """Each part that departs from the default, with the value if that part alone were undone."""
    if isinstance(rule.kind, CardList):
        yield from ((card, [other for other in value if other != card]) for card in value)
    elif isinstance(rule.kind, EntryTable):
        for entry in (entry for entry in value if value[entry] != rule.default.get(entry)):
            undone = {**value, entry: rule.default.get(entry)}
            yield entry, {each: n for each, n in undone.items() if n is not None}
    else:
        yield None, rule.default


def _no_effect(rule: Rule, entry: Any, reason: str) -> Conflict:
    part = "rule" if entry is None else "card" if entry in CARDS else "row"
    what = Phrase(f"problems.no-effect.{part}", {"key": rule.key, "entry": entry})
    blanks = {"key": rule.key, "what": what, "reason": Phrase(f"words.moot.{reason}")}
    setting = (rule.key, entry if isinstance(rule.kind, EntryTable) else None)
    return Conflict("no-effect", (setting,), blanks, only_if_own=True)
