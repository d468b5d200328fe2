"""Reads the PDFs back."""

import re
import warnings

import pytest

import nj_spec
from nj_spec.cards import PACK
from nj_spec.documents.blocks import CardRow, Items, Paragraph
from nj_spec.documents.sheet.page import sheet
from nj_spec.language import speak
from nj_spec.output.layout import starred

from support import AWKWARD, LANGUAGES, pdf_text, read_pdf, squeezed

SIZES = {"a4": (595, 842), "letter": (612, 792)}


def pdf(subject, **options):
    return nj_spec.render(subject, format="pdf", **options)


def placed_text(page):
    """Each piece of text with its size and position."""
    pieces = []

    def visit(text, matrix, text_matrix, font, size):
        x, y = text_matrix[4:]
        position = (
            matrix[0] * x + matrix[2] * y + matrix[4],
            matrix[1] * x + matrix[3] * y + matrix[5],
        )
        pieces.append((text.strip(), round(size * abs(matrix[0] * text_matrix[0]), 1), *position))

    page.extract_text(visitor_text=visit)
    return [piece for piece in pieces if piece[0]]


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", nj_spec.bundled())
def test_every_bundled_sheet_is_one_page_with_the_facts_of_the_text(name, lang, paper):
    variant = nj_spec.load(name)
    [page] = read_pdf(pdf(variant, lang=lang, paper=paper)).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == SIZES[paper]
    printed, plain = squeezed(page.extract_text()), squeezed(nj_spec.render(variant, lang=lang))
    printed = printed.replace("\u2060", "")  # what ties a mark to its word
    document = sheet(variant, speak(lang))
    lines = list(document.footer)
    for block in document.blocks:
        if isinstance(block, Items):
            lines += block.items
        elif isinstance(block, Paragraph | CardRow):
            lines.append(block.text if isinstance(block, Paragraph) else block.caption)
    assert len(lines) > 15
    for line in lines:
        sentence = squeezed("".join(span.text for span in starred(line)))
        assert sentence in printed
        assert sentence in plain


def body_size(data):
    return next(
        size for text, size, *_ in placed_text(read_pdf(data).pages[0]) if "Take a pack" in text
    )


def test_type_sizes():
    crowded = {"extends": "dujardin", "notes": ["Une coutume."] * 60}
    assert body_size(pdf("classic")) >= 11
    assert body_size(pdf(crowded)) == 10
    assert body_size(pdf("dujardin", large=True)) == 16


@pytest.mark.parametrize("large", [False, True])
def test_long_notes_flow_on_and_stay_on_the_page(large):
    notes = [f"Coutume numéro {n}, " + "bien longue " * 20 for n in range(40)] + ["W" * 400]
    sources = [
        {"title": f"Source {n}", "url": "https://example.com/" + "a" * 150} for n in range(20)
    ]
    data = pdf(
        {"name": "M" * 150, "extends": "dujardin", "notes": notes, "sources": sources}, large=large
    )
    text, pages = squeezed(pdf_text(data)), read_pdf(data).pages
    assert len(pages) > 1
    assert all(f"Coutumenuméro{n}," in text for n in range(40))
    assert all(f"Source{n}," in text for n in range(20))
    assert text.count("W") >= 400
    assert all(0 < x < 575 and 0 < y < 842 for page in pages for *_, x, y in placed_text(page))


def test_it_is_tagged_titled_and_reproducible():
    data = pdf("dujardin", lang="fr")
    reader = read_pdf(data)
    assert reader.metadata.title == "Le Nain Jaune · Règle Dujardin"
    assert reader.root_object["/Lang"] == "fr"
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert "/StructTreeRoot" in reader.root_object
    assert reader.metadata.creation_date is None
    assert not reader.pages[0].images
    assert data == pdf("dujardin", lang="fr")


@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_names_and_notes_are_intact(text):
    data = pdf({"name": text, "notes": [text], "sources": [{"title": text}]})
    assert squeezed(pdf_text(data)).count(squeezed(text)) == 3


def test_only_web_addresses_are_live():
    urls = ["https://example.com/a", "javascript:alert(1)", "file:///a"]
    [page] = read_pdf(pdf({"sources": [{"title": "t", "url": url} for url in urls]})).pages
    assert {link.get_object()["/A"]["/URI"] for link in page["/Annots"]} == {urls[0]}


def test_a_character_that_no_font_has_gets_a_warning():
    with pytest.warns(UserWarning, match=r"U\+10FFF0"):
        assert "[U+10FFF0]" in pdf_text(pdf({"name": "a\U0010fff0b"}))
    with warnings.catch_warnings(action="error"):
        assert "Ωmega Жук" in pdf_text(pdf({"name": "Ωmega Жук"}))


@pytest.mark.parametrize("boxes", range(1, 13))
def test_the_board_holds_any_number_of_boxes(boxes):
    stakes = dict.fromkeys(["10D", "JC", "QS", "KH", "7D"], "none")
    stakes |= {card: 101 + n for n, card in enumerate(PACK[3::4][:boxes])}
    variant = {"board.stakes": stakes, "chips.start": 5000}
    [page] = read_pdf(pdf(variant, parts="board")).pages
    assert page.mediabox.width > page.mediabox.height
    assert sorted(re.findall(r"stake:(\d+)", squeezed(page.extract_text()))) == [
        str(101 + n) for n in range(boxes)
    ]


def test_an_event_has_a_numbered_sheet_and_grid_for_each_table():
    pages = read_pdf(pdf("dujardin", tables=[5, 5, 4], title="Fête 2027")).pages
    texts = [squeezed(page.extract_text()) for page in pages]
    assert [re.search(r"Table(\d)", text)[1] for text in texts] == list("112233")
    assert [re.search(r"eachgets(\d+)", text)[1] for text in texts[::2]] == ["9", "9", "12"]
    assert [re.search(r"board=(\d+)", text)[1] for text in texts[1::2]] == ["300", "300", "240"]
    assert all("fête2027" in text.lower() for text in texts)


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_comparison_is_one_page(count, lang, paper):
    variants = ["dujardin", "classic", "mistigri", "dujardin+value-scoring+last-standing+hocs"][
        :count
    ]
    [page] = read_pdf(pdf(nj_spec.diff(*variants), lang=lang, paper=paper)).pages
    assert all(nj_spec.load(variant).fingerprint in page.extract_text() for variant in variants)


def test_reports_have_their_charts():
    simulation = nj_spec.simulate("dujardin", players=4, games=10, bots="lowest")
    assert "Games by number of rounds" in pdf_text(pdf(simulation))
    comparison = nj_spec.diff("dujardin", "classic", measure=True, games=5, bots="lowest")
    assert "no difference" in pdf_text(pdf(comparison))


def test_the_footer_is_read_after_the_body():
    reader = read_pdf(pdf("dujardin"))

    def marked_content(element):
        kids = element.get_object().get("/K", [])
        for kid in kids if isinstance(kids, list) else [kids]:
            yield from [int(kid)] if isinstance(kid, int) else marked_content(kid)

    texts, current = {}, []

    def note(operator, operands, *_):
        if operator == b"BDC" and "/MCID" in operands[1]:
            current[:] = [operands[1]["/MCID"]]

    def add(text, *_):
        texts[tuple(current)] = texts.get(tuple(current), "") + text

    drawn = reader.pages[0].extract_text(visitor_operand_before=note, visitor_text=add)
    order = marked_content(reader.trailer["/Root"]["/StructTreeRoot"])
    tagged = "".join(texts.get((number,), "") for number in order)
    for text in map(squeezed, (drawn, tagged)):
        assert text.index("Bethefirst") < text.index("sharedwin") < text.index("Fingerprint")
