"""Every way in which chips change hands, each as one `Payment`.

The ledger pays them, and whatever tells, counts or restates a round reads them from here.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from nj_spec.cards import in_order
from nj_spec.language import Phrase, Text
from nj_spec.rules.declarations import Declarations
from nj_spec.rules.own_payments import BOARD, WHEN, Stage

MOMENTS: dict[str, Stage] = {
    **WHEN,
    "claims": "play",
    "forgets": "play",
    "earns-bonus": "play",
    "loses": "closing",
}
"""When a payment can fall due. Each moment concerns one player at a time."""
OWN = "payments"
"""The rule that holds a family's own. Their keys start with it."""
_NOTED = ("lays", "passes", "says-sans", "ends-run", "laid-nothing")

Amount = int | Literal["all", "hand", "pot", "stake", "unfined"]
"""So many chips; all that the payer holds; what the payer's hand costs; or, of the card's box,
what it holds, its stake, or what it held before the losers paid."""


@dataclass(frozen=True)
class Payment:
    key: str
    """The `debt` of its events, and the name of its words in the catalogues."""
    when: str
    payer: str
    payee: str
    """Each is "player", "opponents", "everyone", "dealer", "winner", "kitty", the "box" of the
    card concerned, or a board card."""
    chips: Amount
    cards: tuple[str, ...] = ()
    """If there are any, it falls once for each of them that the moment concerns, in this order."""
    after: tuple[str, ...] = ()
    in_a_row: int = 0
    """For a card laid: the player's card just before, and its place among theirs in the run."""
    times: int = 1
    opera: bool | None = None
    """Whether it is due only after a Grand Opéra, or only without one."""
    told_if_empty: bool = False
    told_as_one: bool = False
    """All that one player pays or gets by it is told as one sum."""
    rule: str = ""
    """The rule that sets it. The sheet composes its sentence, unless it is `stated_by` others."""
    stated_by: tuple[str, ...] = ()
    name: Text | None = None

    @property
    def title(self) -> Phrase | Text:
        return self.name or Phrase(f"story.topic.{self.key}")

    @property
    def note(self) -> str:
        """Its key in a variant file, and in a scored round."""
        return self.key.removeprefix(f"{OWN}.")

    @property
    def stage(self) -> Stage:
        return MOMENTS[self.when]

    @property
    def is_noted(self) -> bool:
        """Whether a table must note it, since it does not follow from how the round came out."""
        return self.when in _NOTED or (self.when == "goes-out" and bool(self.cards))

    @property
    def trigger(self) -> tuple[object, ...]:
        """Payments with the same one fall together."""
        return self.when, self.cards, self.after, self.in_a_row


def built_in_payments(rules: Declarations, board: tuple[str, ...]) -> Iterator[Payment]:
    """Those of one moment are paid in this order. `board` is in board order."""
    yield Payment(
        "stake",
        "deals" if rules.board_staked_by == "dealer" else "round-starts",
        *("player", "box", "stake", board),
        told_as_one=True,
        stated_by=("board.staked_when", "board.staked_by", "board.stakes", "board.multiplier"),
    )
    yield _told(Payment("took", "claims", "box", "player", "all", board), "claim.when")
    if fine := _MATCHED.get(rules.claim_forgotten):
        forgotten = Payment("forgotten", "forgets", "player", "box", fine, board)
        yield _told(forgotten, "claim.forgotten")
    if rules.play_run_bonus:
        bonus = Payment("bonus", "earns-bonus", "everyone", "player", rules.play_run_bonus)
        yield replace(bonus, told_as_one=True, stated_by=("play.run_bonus",))
    hands, penalties = list(_hands(rules)), list(_penalties(rules, board))
    yield from hands + penalties if rules.scoring_order == "hand-first" else penalties + hands
    if rules.grand_opera_sweep:
        amount: Amount = "all" if rules.grand_opera_penalty_chips == "swept" else "unfined"
        sweep = Payment("sweep", "grand-opera", "box", "player", amount, board)
        yield replace(sweep, told_as_one=True, stated_by=("grand_opera.sweep",))


def own_payments(rules: Declarations) -> Iterator[Payment]:
    for title, own in rules.payments.items():
        cards = in_order(rules.board_stakes if own.cards == BOARD else own.cards)
        said: dict[str, Any] = vars(own) | {"cards": cards, "name": own.name or Text.of(title)}
        yield Payment(f"{OWN}.{title}", rule=OWN, **said)


_MATCHED: dict[str, Amount] = {"match-pot": "pot", "match-stake": "stake"}


def _told(payment: Payment, *stated_by: str) -> Payment:
    return replace(payment, told_if_empty=True, stated_by=stated_by)


def _hands(rules: Declarations) -> Iterator[Payment]:
    hand, scale = (
        Payment("hand", "loses", "player", "winner", "hand"),
        ("scoring.cards", "scoring.overrides"),
    )
    yield _told(replace(hand, opera=False), *scale)
    usual = scale if rules.grand_opera_scale == "normal" else ()
    yield _told(replace(hand, opera=True), *usual, "grand_opera.scale", "grand_opera.multiplier")


def _penalties(rules: Declarations, board: tuple[str, ...]) -> Iterator[Payment]:
    if fine := _MATCHED.get(rules.scoring_held_penalty):
        held = Payment("held", "loses", "player", rules.scoring_held_paid_to, fine, board)
        opera = False if rules.grand_opera_penalty_chips == "waived" else None
        yield _told(
            replace(held, times=rules.scoring_held_multiplier, opera=opera),
            *("scoring.held_penalty", "scoring.held_multiplier", "scoring.held_paid_to"),
        )
