"""Large print, the face for low vision and low ink, as a browser prints them."""

import pytest

import nj_spec

from proofs import faults
from support import pdf_text, read_pdf, spaced
from website.browser.visiting import check_screen, expect, sheet

# Words of a drawing that reach out of its frame, where they are cut off.
CLIPPED = """() => [...document.querySelectorAll("svg text")].filter((text) => {
  const [it, frame] = [text, text.ownerSVGElement].map((each) => each.getBoundingClientRect());
  return it.left < frame.left - 1 || it.right > frame.right + 1;
}).map((text) => text.textContent)"""


def printed(page):
    page.evaluate("document.fonts.ready")
    return page.pdf(prefer_css_page_size=True)


@pytest.mark.parametrize(
    ("size", "font"), [(10, "sans"), (16, "serif"), (24, "sans"), (36, "sans")]
)
def test_no_part_overlaps_or_is_clipped_in_html(visitor, size, font):
    options = {"parts": ["sheet", "board", "grid", "memo"], "size": size, "font": font}
    page = visitor().context.new_page()
    variant = "vilac+game.rounds=2"
    page.set_content(
        nj_spec.render(variant, format="html", lang="fr", tables=[3], games=2, **options)
    )
    assert page.evaluate(CLIPPED) == []
    pdf = printed(page)
    assert faults(pdf) == []
    texts = [spaced(each.extract_text()) for each in read_pdf(pdf).pages]
    last_slip = max(at for at, text in enumerate(texts) if "Fiche n°" in text)
    assert all("Table 1" in text for text in texts[last_slip + 1 :])


def test_the_board_fills_one_upright_page(visitor):
    page = visitor().context.new_page()
    page.set_content(nj_spec.render("dujardin", format="html", parts="board", paper="letter"))
    [paper] = read_pdf(printed(page)).pages
    assert paper.mediabox.height > paper.mediabox.width
    page.emulate_media(media="print")
    assert page.locator(".drawing svg").bounding_box()["height"] > 230 * 96 / 25.4


def test_a_phone_prints_any_part_large_and_remembers(visitor, node_modules):
    page = visitor(width=360).open("ours.html#rules=dujardin")
    sheet(page)
    page.click("#look summary")
    page.select_option("#look-size", "24")
    page.check("#look-sans")
    page.check("#look-low-ink")
    page.select_option("#look-part", "memo")
    expect(page.locator("#sheet .memo.large.sans.low-ink")).to_be_visible()
    expect(page.locator("#print")).to_be_enabled()
    check_screen(page, node_modules)
    pdf = printed(page)
    assert "Pour commencer" in pdf_text(pdf)
    assert b"Atkinson" in pdf
    assert faults(pdf) == []

    page.reload()
    expect(page.locator("#sheet .sheet.large.sans.low-ink")).to_be_visible()
    check_screen(page, node_modules)
