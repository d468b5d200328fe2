"""Two to four variants: what differs, and the variant that one choice a row makes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nj_spec.comparison.agreement import Agreement, Point
from nj_spec.comparison.comparison import with_witnesses
from nj_spec.documents.blocks import (
    Document,
    Paragraph,
    Row,
    Table,
    capitalised,
    line,
    row,
    wide_row,
    words,
)
from nj_spec.documents.diff.page import comparison_document
from nj_spec.documents.questions.agreement import (
    clash_problem,
    goes_with,
    idle_problem,
    settled,
    topic,
    way,
)
from nj_spec.language import Language, Text
from nj_spec.output.html import to_fragment
from nj_spec.problems import Problem
from nj_spec.rules.payments import OWN
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.rules import wording
from nj_spec.website.rules.answers import state_of
from nj_spec.website.rules.sheets import about
from nj_spec.website.rules.subjects import Subject, subject_of


def _sides(request: Request) -> list[Subject]:
    return [subject_of(reference, request.language) for reference in request.asked["variants"]]


def _agreement(sides: Sequence[Subject], language: Language) -> Agreement:
    """Where two have the same name, their authors tell them apart, or else numbers do."""
    names, variants = [side.name for side in sides], []
    for side in sides:
        author = side.state.get("author", "").strip() if names.count(side.name) > 1 else ""
        name = language.say("questions.agree.nth", name=side.name, n=author)
        variants.append(replace(side.variant, name=Text.of(name)) if author else side.variant)
    return Agreement(variants)


def compare(request: Request) -> Reply:
    """`points` has the keys of the rows, in the order in which an address holds their choices."""
    language, sides = request.language, _sides(request)
    agreement = _agreement(sides, language)
    document = _by_point(comparison_document(agreement.comparison, language), agreement, language)
    return {
        "html": to_fragment(document, 2),
        "sides": [about(side) for side in sides],
        "names": [language.words(each.name) for each in agreement.variants],
        "points": [point.key for point in agreement.points],
    }


def _by_point(document: Document, agreement: Agreement, language: Language) -> Document:
    [page] = document.pages
    blocks = [
        block._replace(rows=list(_rows(block.rows, agreement, language)))
        if isinstance(block, Table) and block.role == "choices"
        else block
        for block in page.blocks
    ]
    return document._replace(pages=[page._replace(blocks=blocks)])


def _rows(rows: Sequence[Row], agreement: Agreement, language: Language) -> Iterator[Row]:
    """A row for each payment, and linked rules side by side, under the first one's heading."""
    headings: dict[str, Row] = {}
    own: dict[str, list[Row]] = {}
    heading, key = rows[0], ""
    for each in rows:
        if each.role == "heading":
            heading = each
        else:
            key = each.key or key
            headings[key] = heading
            own.setdefault(key, []).append(each)
    shown, ordered = [], agreement.in_order()
    for at, point in enumerate(ordered):
        heading = headings[OWN if point.payment else point.key]
        moved_up = any(
            agreement.points.index(p) < agreement.points.index(point) for p in ordered[at:]
        )
        if heading not in shown and not moved_up:
            shown.append(heading)
            yield heading
        yield from [_payment_row(agreement, point, language)] if point.payment else own[point.key]
        if remark := goes_with(agreement, point, language):
            yield wide_row(words(remark), "note")


def _payment_row(agreement: Agreement, point: Point, language: Language) -> Row:
    sides = range(len(agreement.variants))
    cells = (capitalised(way(agreement, point, at, language)) for at in sides)
    return row(words(topic(agreement, point, language), "strong"), *cells)._replace(key=point.key)


def examples(request: Request) -> Reply:
    """The blocks that witnesses add to a comparison, as a page of their own: they take a while."""
    language = request.language
    comparison = _agreement(_sides(request), language).comparison
    document = comparison_document(with_witnesses(comparison), language)
    [page], [plain] = document.pages, comparison_document(comparison, language).pages
    none = [Paragraph(line(language, "site.compare.no-example"))]
    blocks = page.blocks[len(plain.blocks) :] or none
    page = page._replace(title=language.say("site.compare.examples"), blocks=blocks, footer=())
    return {"html": to_fragment(document._replace(pages=[page]), 2)}


def agree(request: Request) -> Reply:
    """`choices` gives, by a row's key, the side chosen so far. A problem's `rules` are its rows.

    The `state` comes once every row has its choice, and none clash.
    """
    language, choices = request.language, request.asked["choices"]
    agreement = _agreement(_sides(request), language)

    def beside(problem: Problem, *points: Point) -> wording.Worded:
        return wording.plainly(problem, language) | {"rules": [point.key for point in points]}

    clashes = [
        beside(clash_problem(agreement, clash, choices, keyed=False), *clash.points)
        for clash in agreement.clashes(choices)
    ]
    idle = agreement.idle(choices)
    warnings = [
        beside(idle_problem(agreement, point, reason, choices, keyed=False), point)
        for point, reason in idle.items()
    ]
    warnings += (
        beside(Problem(each.conflict.code, None, each.conflict.blanks, "warning"), *each.points)
        for each in agreement.warnings(choices)
        if not idle.keys() & each.points
    )
    reply: Reply = {"problems": clashes + warnings}
    if clashes or agreement.open_points(choices):
        return reply
    variant = settled(agreement, choices, None, language).variant
    return reply | {"state": variant and state_of(variant, language)}
