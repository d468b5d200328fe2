"""Two variants: what differs, and the variant that one choice a row makes of them."""

from nj_spec.comparison.comparison import compare as compared, with_witnesses
from nj_spec.documents.blocks import Paragraph, line
from nj_spec.documents.diff.page import comparison_document
from nj_spec.documents.questions.draft import base_variant
from nj_spec.language.safety import inert
from nj_spec.output.html import to_fragment
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.rules import wording
from nj_spec.website.rules.answers import base_of, draft_of, new_state
from nj_spec.website.rules.sheets import about
from nj_spec.website.rules.subjects import subject_of


def compare(request: Request) -> Reply:
    language = request.language
    sides = [subject_of(reference, language) for reference in request.asked["variants"]]
    comparison = compared([side.variant for side in sides])
    html = to_fragment(comparison_document(comparison, language), 2)
    return {"html": html, "sides": [about(side) for side in sides]}


def examples(request: Request) -> Reply:
    """The blocks that witnesses add to a comparison, as a page of their own: they take a while."""
    language = request.language
    comparison = compared(
        [subject_of(each, language).variant for each in request.asked["variants"]]
    )
    document = comparison_document(with_witnesses(comparison), language)
    [page], [plain] = document.pages, comparison_document(comparison, language).pages
    none = [Paragraph(line(language, "site.compare.no-example"))]
    blocks = page.blocks[len(plain.blocks) :] or none
    page = page._replace(title=language.say("site.compare.examples"), blocks=blocks, footer=())
    return {"html": to_fragment(document._replace(pages=[page]), 2)}


def agree(request: Request) -> Reply:
    """`choices` gives, for the key of each row, the side that was chosen."""
    language, choices = request.language, request.asked["choices"]
    variants = [subject_of(each, language).variant for each in request.asked["variants"]]
    comparison = compared(variants)
    chosen = {found.rule: found.values[choices[found.rule]] for found in comparison.differences}
    rules = variants[0].rules.changed(chosen)
    notes = [note for note in variants[0].notes if all(note in v.notes for v in variants)]
    for number, custom in enumerate(comparison.customs):
        notes += filter(None, [custom[choices[f"note.{number}"]]])
    # A game whose own notes were not all agreed on would bring them back.
    games = [id_ for id_ in map(base_of, variants) if set(base_variant(id_).notes) <= set(notes)]
    base = min(games or [""], key=lambda id_: len(rules.differences(base_variant(id_).rules)))
    own = (inert(language.words(note)) for note in notes if note not in base_variant(base).notes)
    name = language.say("site.agreed", one=variants[0].name, other=variants[1].name)
    state = new_state(base, rules, inert(name), "\n".join(own), language)
    picked = {key: texts[choices[f"instead.{key}"]] for key, texts in comparison.instead.items()}
    customs = {**variants[0].instead, **picked}
    instead = {key: inert(language.words(text)) for key, text in customs.items() if text}
    state |= {"instead": instead} if instead else {}
    problems = draft_of(state, language).problems
    return {"state": state, "problems": wording.in_form(problems, state, None, language)}
