"""The sentence of a payment that has none of its own, under its title."""

from nj_spec.documents.blocks import Line, line
from nj_spec.language import Language
from nj_spec.rules.payment_phrases import payment_phrase
from nj_spec.rules.payments import Payment
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant


def payment_sentence(
    language: Language,
    payment: Payment,
    topic: str = "sheet",
    rules: Rules | None = None,
    *,
    titled: bool = True,
) -> Line:
    """`topic` is "sheet" or "memo". `rules` fits the words to a table."""
    title = language.words(payment.title).strip()
    sentence = payment_phrase(language, payment, rules, child=topic == "memo")
    form = "exclaimed" if title.endswith(tuple(".!?…:")) else "titled"
    return line(
        language, f"words.payment.{form if titled else 'bare'}", title=title, sentence=sentence
    )


def payments_in(variant: Variant, section: str) -> list[Payment]:
    """Those of a stage, or of the "grand-opera", that no rule's sentence and no custom states."""
    return [
        payment
        for payment in variant.rules.all_payments
        if not payment.stated_by
        and payment.rule not in variant.instead
        and section == (payment.when if payment.when == "grand-opera" else payment.stage)
    ]
