"""Who pays what to whom in a round, and why, in the sheet's words. It needs only the events."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from nj_spec.documents.blocks import Line, joined
from nj_spec.documents.narration import Narrator
from nj_spec.documents.sheet.clauses import custom
from nj_spec.documents.sheet.prose import Prose
from nj_spec.engine.events import Forfeited, PublicEvent, Ruined, Transfer, Won
from nj_spec.engine.ledger import Ledger
from nj_spec.game.replay import takings
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.payments import Payment
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant


class Reason(NamedTuple):
    topic: str
    """A payment's key, or "ruin"."""
    title: str
    why: Line
    sentences: Sequence[str]
    titled: Sequence[str]
    """The same, for where the `title` does not stand above them."""
    settles: bool
    """It comes once the round is won, and not as it goes."""


class Quotes(Prose):
    """The sheet's sentences away from the sheet, where its marks would have no legend."""

    titles_payments = False
    """A payment is quoted under a heading, which is its title."""

    def __init__(self, variant: Variant, language: Language, players: int | None) -> None:
        manners = {key: text for key, text in variant.instead.items() if RULES[key].manners}
        super().__init__(replace(variant, instead=manners), language, players)
        self._with_customs = variant

    def _sentence(self, key: str) -> Line:
        """A rule that is played keeps its sentence beside the custom, since that is what counts."""
        ours = () if self.replaced(key) else custom(self._with_customs, self.language, key)
        return joined([super()._sentence(key), ours])

    def prices(self, grand_opera: bool | None) -> Line:
        """What the cards left in a hand cost."""
        return self.payment(
            next(p for p in self.rules.payments_due(bool(grand_opera)) if p.key == "hand")
        )

    def _marked(self, text: Line, kind: str) -> Line:
        return text


def explain(
    variant: Variant,
    language: Language,
    names: Sequence[str],
    events: Sequence[PublicEvent],
    *,
    you: int | None = None,
    players: int | None = None,
) -> list[Reason]:
    """In the order in which each topic first comes up. The seat `you` is spoken to."""
    quotes = Quotes(variant, language, players)
    narrators = [Narrator(language, variant.rules, names, you, titles=t) for t in (False, True)]
    won = next(event for event in events if isinstance(event, Won))
    payments = {payment.key: payment for payment in variant.rules.payments_due(won.grand_opera)}
    topics: dict[str, list[PublicEvent]] = {}
    for event in events:
        if topic := _topic(event):
            topics.setdefault(topic, []).append(event)
    reasons = []
    for topic, about in topics.items():
        payment: Payment | None = payments.get(topic)
        why = quotes.payment(payment) if payment else quotes.told(*_UNPAID[topic])
        short = any(isinstance(event, Transfer) and event.amount < event.due for event in about)
        title = language.words(payment.title) if payment else language.say(f"story.topic.{topic}")
        why = joined([why, quotes.say("cannot-pay") if short else ()])
        settles = events.index(about[0]) > events.index(won)
        sentences, titled = (narrator.sentences(about, events) for narrator in narrators)
        reasons.append(Reason(topic, title, why, sentences, titled, settles))
    return reasons


_UNPAID = {"forgotten": ("claim.forgotten",), "ruin": ("game.ruined_when", "game.ruin")}
"""The sentences of the topics that can come up with no payment."""


def _topic(event: PublicEvent) -> str | None:
    if isinstance(event, Transfer):
        return event.debt
    return {Forfeited: "forgotten", Ruined: "ruin"}.get(type(event))


def account(rules: Rules, language: Language, events: Sequence[PublicEvent], seat: int) -> str:
    """All that one player paid and got, as "−15 stake, +6 J♣, +8 cards"."""
    items = []
    for (debt, box), chips in takings(events, seat).items():
        if not chips:
            continue
        key, blanks = f"story.item.{debt}", {"card": box, "n": abs(chips)}
        label = language.say(key, **blanks) if language.has(key) else rules.payment(debt).title
        items.append(f"{language.number(chips, signed=True)}\u00a0{language.words(label)}")
    return ", ".join(items)


def handovers(before: Ledger, after: Ledger) -> list[tuple[int | str, int | str, int]] | None:
    """Payer, payee and amount: a few moves of chips that turn one position into the other.

    Chips that a player has taken since are theirs already. None if others must come or go.
    """
    had, has = ({**dict(enumerate(each.chips())), **each.pots()} for each in (before, after))
    owed, moves = {party: has[party] - had[party] for party in has}, []
    for old, new in zip(before.accounts, after.accounts, strict=True):
        owed[new.seat] -= max(0, new.borrowed - old.borrowed)
    if sum(owed.values()):
        return None
    while any(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        chips = min(-owed[payer], owed[payee])
        owed[payer] += chips
        owed[payee] -= chips
        moves.append((payer, payee, chips))
    return moves
