"""The sentence of a payment that has none of its own, under its title."""

from nj_spec.documents.blocks import Line, line
from nj_spec.language import Language
from nj_spec.rules.payment_phrases import payment_phrase
from nj_spec.rules.payments import Payment
from nj_spec.rules.resolved import Rules


def payment_sentence(
    language: Language, payment: Payment, topic: str = "sheet", rules: Rules | None = None
) -> Line:
    """`topic` is "sheet" or "memo". `rules` fits the words to a table."""
    title = language.words(payment.title).strip()
    sentence = payment_phrase(language, payment, rules, child=topic == "memo")
    form = "exclaimed" if title.endswith(tuple(".!?…:")) else "titled"
    return line(language, f"words.payment.{form}", title=title, sentence=sentence)
