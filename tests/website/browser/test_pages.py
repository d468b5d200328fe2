"""The pages that need no Python."""

import pytest

import nj_spec

from support import LANGUAGES, pdf_text, read_pdf, spaced
from website.browser.visiting import JARGON, check_screen, downloaded, expect

FOR_PLAYERS = [
    "index",
    "rules",
    "variants",
    "variants/dujardin",
    "variants/famille",
    "variants/long",
]


@pytest.mark.parametrize("prefix", ["", "en/"])
def test_they_are_accessible_plain_and_load_no_python(visitor, host, node_modules, prefix):
    page = visitor(width=390).open()
    for name in (*FOR_PLAYERS, "reference", "licences"):
        page.goto(f"{host.address}{prefix}{name}.html")
        check_screen(page, node_modules)
        if name in FOR_PLAYERS:
            text = page.inner_text("main").replace("lowest card", "").replace("lowest", "")
            assert not JARGON.findall(text), name
    assert not [path for path in host.asked if "pyodide" in path or "python" in path]


def test_a_phones_first_screen_leads_to_how_to_play(visitor, host):
    page = visitor(width=320).open("index.html")
    page.set_viewport_size({"width": 320, "height": 568})
    target = page.get_by_role("link", name="Imprimer la règle Dujardin").get_attribute("href")
    assert "Règle Dujardin" in pdf_text(page.request.get(host.address + target).body())
    for place in (".hero", "#menu"):
        if place == "#menu":
            page.click("#menu summary")
        link = page.locator(place).get_by_role("link", name="Lire la règle du jeu")
        expect(link).to_be_in_viewport(ratio=1)
        link.click()
        expect(page.locator(".paper .lead")).to_be_in_viewport()
        assert "Videz votre main" in page.inner_text(".paper .lead")


def test_they_work_from_disk_without_javascript(visitor, site):
    page = visitor(java_script_enabled=False).open((site / "index.html").as_uri())
    page.get_by_role("link", name="<i>Chez Mémé</i>", exact=True).click()
    assert "90 jetons" in spaced(page.inner_text(".paper"))
    page.get_by_role("link", name="English").click()
    assert "90 chips" in spaced(page.inner_text(".paper"))


def test_a_board_is_saved_under_a_name_of_its_own(visitor, tmp_path):
    page = visitor().open("variants/classic.html")
    page.click(".uses summary")
    assert downloaded(page, "text=Le plateau à imprimer", tmp_path).name == "classic-plateau.pdf"


def test_the_table_of_variants_prints_whole(visitor):
    printed = visitor().open("variants.html").pdf(prefer_css_page_size=True)
    assert len(read_pdf(printed).pages) <= 3
    text = spaced(pdf_text(printed))
    assert "la valeur de chaque carte (as 1, figures 10)" in text
    assert "Mistigri" in text


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_html_prints_on_as_many_pages_as_the_pdf(visitor, lang, paper):
    page = visitor().open()

    def pages(subject, **options):
        page.set_content(nj_spec.render(subject, lang=lang, paper=paper, format="html", **options))
        page.evaluate("document.fonts.ready")
        return len(read_pdf(page.pdf(prefer_css_page_size=True)).pages)

    assert {name: pages(name) for name in nj_spec.bundled()} == dict.fromkeys(nj_spec.bundled(), 1)
    assert pages("dujardin+two-player+value-scoring+hocs+run-bonus") == 1
    assert pages("dujardin", parts="memo") == pages("vilac+hocs+run-bonus", parts="memo") == 1
    event = {"people": 7, "parts": ["grid", "memo"]}
    as_pdf = read_pdf(nj_spec.render("dujardin", lang=lang, paper=paper, format="pdf", **event))
    assert pages("dujardin", **event) == len(as_pdf.pages) == 10
    assert pages("dujardin", tables=[4, 8], parts=["sheet", "board", "grid"]) == 6
    assert pages(nj_spec.diff("dujardin", "classic", "mistigri")) == 1
