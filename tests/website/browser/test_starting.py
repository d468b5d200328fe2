"""Before Python is ready, and when it never will be."""

import threading

import pytest

from support import pdf_text, spaced
from website.browser.visiting import JARGON, expect, sheet, view, write_rules


@pytest.fixture
def warm_python():
    """Here it starts from nothing, as it does for a real visitor."""
    return {}


def test_a_returning_visitor_sees_their_sheet_before_python(visitor, host, tmp_path):
    person = visitor(profile=tmp_path)
    page = person.open("ours.html")
    write_rules(page, "Chez Mémé", 100)
    text = sheet(page)
    person.leave()

    host.held = threading.Event()
    page = visitor(profile=tmp_path).open("ours.html")
    assert sheet(page) == text
    expect(page.locator("#status")).to_be_visible()
    assert not JARGON.search(page.inner_text("main"))

    page.click("#edit")
    page.fill("[name='chips.start']", "110")
    assert page.is_disabled("#print")
    # The old sheet is still on screen, and the browser's own Print must not give it.
    printed = spaced(pdf_text(page.pdf()))
    assert "pas encore prête" in printed
    assert "100 jetons" not in printed
    page.click("#see-sheet")
    view(page, "rules")
    assert "pas encore prête" in spaced(pdf_text(page.pdf()))
    host.held.set()
    assert "110 jetons" in sheet(page)
    expect(page.locator("#status")).to_be_hidden()


def test_a_first_visitor_answers_questions_before_python_has_come(visitor, host):
    host.held = threading.Event()
    page = visitor(width=390).open("ours.html#edit")
    write_rules(page, "Chez Mémé", 100)
    expect(page.locator("#status")).to_be_visible()
    host.held.set()
    assert "100 jetons" in sheet(page)


@pytest.mark.parametrize(
    ("file", "answer", "said"),
    [
        ("pyodide.js", 404, "Il manque un fichier"),
        ("pyodide.asm.js", 404, "Il manque un fichier"),
        ("python_stdlib.zip", 404, "Il manque un fichier"),
        ("python.bin", 404, "Il manque un fichier"),
        ("pyodide.asm.wasm", None, "Vérifiez votre connexion"),
        ("worker.js", None, "Vérifiez votre connexion"),
        ("app/shelf.js", None, "Vérifiez votre connexion"),
        ("pyodide.asm.wasm", b"\0asm\1\0\0\0\x7f", "n’a pas pu lancer"),
        ("pyodide.asm.js", b"class {", "n’a pas pu lancer"),
    ],
)
def test_a_failure_to_load_says_what_is_wrong(visitor, host, file, answer, said):
    host.answers[file] = answer
    page = visitor(width=390, expect_errors=True).open()
    # With the page's clock stopped, no message can come from giving up waiting.
    page.add_init_script("window.setTimeout = () => 0")
    page.goto(host.address + "ours.html")
    expect(page.locator("#failure")).to_contain_text(said)
    page.evaluate("scrollTo(0, 1500)")
    expect(page.locator("#failure")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("browser_with", "said"),
    [
        ("WebAssembly.validate = () => false", "trop ancien"),
        ("window.Worker = class { terminate() {} }", "trop ancien"),
        ("delete window.WebAssembly", "réglage de sécurité"),
    ],
)
def test_a_browser_that_cannot_run_python_downloads_none(visitor, host, browser_with, said):
    page = visitor().open()
    page.add_init_script(browser_with)
    page.goto(host.address + "ours.html")
    expect(page.locator("#failure")).to_contain_text(said)
    expect(page.locator("#form")).to_be_visible()
    assert page.workers == []
    assert not [path for path in host.asked if "pyodide" in path or "worker" in path]


def test_the_form_opened_from_disk_says_why_it_cannot_work(visitor, site):
    page = visitor(expect_errors=True).open((site / "ours.html").as_uri())
    expect(page.locator("#failure")).to_contain_text("serveur web")
