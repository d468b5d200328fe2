"""The dialogue in which a payment is put together: its blanks, as they stand after each change."""

from collections.abc import Iterator
from typing import Any

from nj_spec.documents.questions.payments import SOME, Blank, Sentence, Terms, titled
from nj_spec.language import Language
from nj_spec.rules.own_payments import AMOUNTS, CHIPS
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.rules.answers import checked, rules_of


def payment(request: Request) -> Reply:
    """From a `row` of the answer, or the dialogue's `fields`. `taken` has the others' titles."""
    asked, language = request.asked, request.language
    rules = rules_of(checked(asked["state"]))
    wanted = _filled_in(asked["fields"]) if "fields" in asked else Terms(*asked.get("row", ()))
    sentence = Sentence(wanted, rules, language)
    terms = sentence.terms
    [named], [unnamed] = (
        titled([terms._replace(title=title)], language, asked["taken"])
        for title in (terms.title, "")
    )
    reply = {
        "blanks": [each for blank in sentence.blanks for each in _lists(blank, language)],
        "number": terms.chips if terms.chips.isdigit() else None,
        "untitled": unnamed.title,
    }
    if terms.chips.isdigit() and wanted.chips not in (terms.chips, *AMOUNTS):
        text = language.say("questions.payment.bad-number", low=CHIPS.low, high=CHIPS.high)
        return reply | {"problems": [{"severity": "error", "text": text}]}
    return reply | {"row": named, "sentence": terms.sentence(language, rules)}


def _filled_in(fields: list[list[str]]) -> Terms:
    """Cards come from several lists of one name."""
    said = {key: " ".join(v for k, v in fields if k == key).strip() for key, _ in fields}
    number = said.pop("number", "1")
    return Terms(**said | ({"chips": number} if said.get("chips") == SOME else {}))


def _lists(blank: Blank, language: Language) -> Iterator[dict[str, Any]]:
    """A list for each card chosen, and one more to add another."""
    chosen, options = list(blank.chosen) or [""], dict(blank.options)
    if len(chosen) > 1:
        options[""] = language.say("questions.payment.not-this")
    for at, value in enumerate(chosen):
        lead = language.say("words.or") if at else blank.lead
        yield {"name": blank.key, "lead": lead, "value": value, "options": [*options.items()]}
    if blank.takes_cards and blank.chosen:
        others = [(v, words) for v, words in options.items() if v and v not in chosen]
        more = language.say("questions.payment.or")
        yield {"name": blank.key, "lead": "", "value": "", "options": [("", more), *others]}
