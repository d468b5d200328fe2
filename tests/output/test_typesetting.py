"""Any size of type, the face for low vision, and low ink."""

import re

import pypdfium2
import pytest
import typst

import nj_spec

from proofs import faults
from support import pdf_text, read_pdf, spaced, squeezed

KIT = {"parts": ["sheet", "board", "grid", "memo"]}
CROWDED = {
    "name": "Les règles de l’arrière-grand-mère Anticonstitutionnellement",
    "extends": "vilac+hocs",
    "deal.jokers": 2,
    "board.stakes": {"AS": 100, "2H": 1, "QC": 1},
    "chips.start": 5000,
    "game.rounds": 3,
}


def pdf(subject, **options):
    return nj_spec.render(subject, format="pdf", **options)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("#place[Donneur]#place(dx: 9pt)[Manche]", "overlap"),
        ("#place(dx: 500pt, box(width: 9cm)[Donneur])", "clipped"),
        ("#table(columns: (9mm, 30mm), rows: 9mm)[Donneur][]", "struck"),
    ],
)
def test_the_proofreader_finds_each_fault(source, kind):
    assert {found for _, found, _ in faults(typst.compile(source.encode()))} == {kind}


@pytest.mark.parametrize("look", [("fr", "sans", "a4"), ("en", "serif", "letter")], ids="-".join)
@pytest.mark.parametrize("size", [10, 16, 24, 36])
@pytest.mark.parametrize("part", ["kit", "tournament", "comparison"])
def test_no_text_overlaps_or_is_clipped(part, size, look):
    subject, options = {
        "kit": (CROWDED, dict(KIT)),
        "tournament": ("dujardin+game.rounds=2", {"tables": [5], "games": 8, "parts": "grid"}),
        "comparison": (nj_spec.diff("dujardin", "classic", "mistigri"), {}),
    }[part]
    options |= dict(zip(("lang", "font", "paper"), look, strict=True))
    assert faults(pdf(subject, size=size, **options)) == []


def sizes_in(data):
    found = set()

    def visit(text, matrix, text_matrix, font, size):
        if re.search(r"[a-z]{3}", text):
            found.add(round(size * abs(matrix[0] * text_matrix[0])))

    for page in read_pdf(data).pages:
        page.extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize("part", ["grid", "memo"])
def test_no_word_is_smaller_than_was_asked(part):
    assert min(sizes_in(pdf("dujardin", parts=part, size=24))) == 24
    assert pdf("dujardin", parts=part, large=True) == pdf("dujardin", parts=part, size=16)


def test_a_split_grid_keeps_every_column():
    text = pdf_text(pdf("game.rounds=1", parts="grid", size=36, players=8))
    assert text.count("Round") > 2
    assert all(
        each in squeezed(text) for each in ("Dealer", "10♦", "J♣", "Q♠", "K♥", "7♦", "Total")
    )
    assert len(re.findall(r"\b60\b", text.partition("Dealer")[2])) == 8


def test_the_sans_face_sets_all_but_the_suits():
    letters = {}

    def visit(text, matrix, text_matrix, font, size):
        if font:
            letters.setdefault("Atkinson" in font["/BaseFont"], set()).update(text.strip())

    for page in read_pdf(pdf("dujardin", lang="fr", font="sans", **KIT)).pages:
        page.extract_text(visitor_text=visit)
    assert set("éÀœ«’") <= letters[True]
    assert {char for char in letters[False] if char.isalnum()} == set()
    assert 'Atkinson Hyperlegible Next";font-weight' in nj_spec.render(
        "dujardin", format="html", font="sans"
    )


@pytest.mark.parametrize("part", ["sheet", "board", "grid"])
def test_low_ink_leaves_the_paper_white(part):
    def tinted(**options):
        """Pixels of green, gold or cream."""
        page = pypdfium2.PdfDocument(pdf("dujardin", parts=part, **options))[0]
        bytes_ = bytes(page.render(scale=0.5, prefer_bgrx=True).buffer)
        pixels = zip(bytes_[::4], bytes_[1::4], bytes_[2::4], strict=True)
        return sum(green > min(blue, red) + 20 for blue, green, red in pixels)

    assert tinted(low_ink=True) < tinted() / 50


def test_a_range_of_cards_stays_on_one_line():
    assert "17–18" in pdf_text(pdf("vilac", lang="fr")).replace("\u2060", "")
    assert '<span class="whole">17–18</span>' in nj_spec.render("vilac", format="html")


def test_alternative_text_names_cards_in_words():
    page = nj_spec.render("dujardin", format="html", lang="fr", **KIT)
    labels = " ".join(re.findall(r'aria-label="([^"]*)"', page))
    assert "sur la dame de pique" in spaced(labels)
    assert "Anne : 5 de trèfle et 6 de cœur" in spaced(labels)
    assert not set(labels) & set("♣♦♥♠")


def test_a_right_to_left_name_leaves_its_sentence_in_order():
    variant = {"name": "a", "options": [{"name": "שלום", "chips.start": 77}]}
    layer = pypdfium2.PdfDocument(pdf(variant))[0].get_textpage()
    name, chips = (layer.get_charbox(layer.search(text).get_next()[0]) for text in ("ש", "77"))
    assert name[0] < chips[0]


@pytest.mark.parametrize("size", ["7", "37", "huge", "nan", "-1"])
def test_a_bad_size_is_told_the_range(cli, size):
    result = cli("render", "dujardin", f"--size={size}")
    assert (result.status, "from 8 to 36" in spaced(result.err)) == (2, True)


def test_the_api_checks_them_too():
    with pytest.raises(nj_spec.InputError, match="from 8 to 36"):
        nj_spec.render("dujardin", size=72)
    with pytest.raises(nj_spec.InputError, match="`sans`"):
        nj_spec.render("dujardin", font="comic")
