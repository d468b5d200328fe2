"""The sentence of a payment that has none of its own: its title, then when, who and how much."""

from nj_spec.documents.blocks import Line, line
from nj_spec.language import Language, Phrase
from nj_spec.rules.payments import Payment


def payment_sentence(language: Language, payment: Payment, topic: str) -> Line:
    """`topic` is the catalogue that has the parts: "sheet" or "memo"."""
    when = Phrase(f"{topic}.payment.when.{payment.when}")
    parties = Phrase(f"{topic}.payment.{payment.payer}.{payment.payee}", {"n": payment.chips})
    return line(language, f"{topic}.payment.sentence", title=payment.title, when=when, what=parties)
