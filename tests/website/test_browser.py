"""The site and the HTML sheets in real Chromium, on loopback. See docs/architecture.md."""

import base64
import functools
import http.server
import importlib.util
import json
import os
import shutil
import threading

import pytest

import nj_spec

from support import DATA, LANGUAGES, pdf_text, read_pdf, squeezed

LOADING_MS = 120_000
PAGES = ["index", "variants", "reference", "variants/dujardin", "variants/famille"]
WIDTHS = {"phone": 360, "desktop": 1280}


@pytest.fixture(scope="module")
def browser(node_modules):
    chromium = os.environ.get("NJ_SPEC_CHROMIUM") or shutil.which("chromium")
    needs = {
        "Playwright": importlib.util.find_spec("playwright"),
        "Chromium": chromium,
        "Pyodide and axe-core (NJ_SPEC_NODE_MODULES)": node_modules,
    }
    if missing := ", ".join(name for name, found in needs.items() if not found):
        stop = pytest.fail if os.environ.get("NJ_SPEC_REQUIRE_BROWSER") else pytest.skip
        stop(f"the browser tests need {missing}")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def address(browser, site):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Handler, directory=site.parent.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/jeux/nain/"
        server.shutdown()


@pytest.fixture
def visitor(browser, address):
    """Opens pages as a new visitor. No error may reach a console, nor any request leave."""
    errors, requests, contexts = [], [], []

    def open_page(path, *, width=1280, expect_errors=False, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        contexts.append(context)
        context.set_default_timeout(LOADING_MS)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        if not expect_errors:
            page.on(
                "console", lambda message: message.type == "error" and errors.append(message.text)
            )
        if path:
            page.goto(path if ":" in path else address + path)
        return page

    open_page.requests = requests
    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
    assert [
        url for url in requests if not url.startswith((address, "file:", "data:", "blob:"))
    ] == []


def ready(page):
    page.wait_for_selector("#print:enabled")
    return page.inner_text("#sheet")


def link_to(state):
    return "ours.html#rules=" + base64.urlsafe_b64encode(
        json.dumps(state).encode()
    ).decode().rstrip("=")


def check_page(page, node_modules):
    page.evaluate((node_modules / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run()")["violations"]
    serious = [
        (v["id"], v["nodes"][0]["html"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("prefix", ["", "en/"])
def test_static_pages_are_accessible_and_load_no_python(
    visitor, address, node_modules, prefix, width
):
    page = visitor("", width=WIDTHS[width])
    for name in PAGES:
        page.goto(f"{address}{prefix}{name}.html")
        check_page(page, node_modules)
    assert not [url for url in visitor.requests if ".js" in url or "pyodide" in url]


def test_one_click_from_home_to_the_dujardin_sheet(visitor, address):
    page = visitor("index.html")
    target = page.get_by_role("link", name="Imprimer la règle Dujardin").get_attribute("href")
    assert "Règle Dujardin" in pdf_text(page.request.get(address + target).body())


def test_static_pages_work_from_disk_without_javascript(visitor, site):
    page = visitor((site / "index.html").as_uri(), java_script_enabled=False)
    page.get_by_role("link", name="<i>Chez Mémé</i>", exact=True).click()
    assert "Chacun reçoit 90" in page.inner_text(".paper")
    page.get_by_role("link", name="English").click()
    assert "Each player gets 90" in page.inner_text(".paper")


def test_answer_print_download_share_and_compare(visitor, address, node_modules, tmp_path):
    page = visitor("ours.html")
    page.fill("#name", "Chez <b>Mémé</b> & fils")
    page.get_by_label("La valeur de chaque carte").check()
    page.check("input[name=players][value='2']")
    page.fill("#notes", "<img src=x onerror=alert(1)>\nLe gagnant : le dessert")
    page.click("summary")
    stakes = page.locator("[data-rule='board.stakes']")
    stakes.get_by_role("button", name="Retirer").first.click()
    stakes.get_by_role("button", name="Ajouter").click()
    sheet = ready(page)
    assert "Chez <b>Mémé</b> & fils" in sheet
    assert "<img src=x" in sheet
    assert "Règle Dujardin" in page.inner_text("#nearest")
    check_page(page, node_modules)

    page.evaluate("window.print = () => { window.printed = true }; 0")
    page.click("#print")
    assert page.evaluate("window.printed")
    [printed] = read_pdf(page.pdf(prefer_css_page_size=True)).pages
    assert "Télécharger" not in printed.extract_text()

    with page.expect_download() as download:
        page.click("#download")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    variant = nj_spec.load(path)
    assert nj_spec.validate(path) == ()
    assert variant.house_rules == ["players", "board.stakes", "deal.cards", "scoring.cards"]
    assert variant.fingerprint in sheet
    assert variant.fingerprint in printed.extract_text()
    from_command_line = visitor("")
    from_command_line.set_content(nj_spec.render(path, lang="fr", format="html"))
    assert squeezed(from_command_line.inner_text("main")) == squeezed(sheet)

    page.click("#share")
    cousin = visitor(page.input_value("#link"), width=WIDTHS["phone"])
    assert ready(cousin) == sheet
    assert cousin.get_by_label("La valeur de chaque carte").is_checked()
    check_page(cousin, node_modules)

    page.reload()
    assert ready(page) == sheet
    page.goto(address + "compare.html")
    page.wait_for_selector("#comparison .paper")
    assert page.inner_text("#comparison").count("→") == 8
    assert "Chez <b>Mémé</b> & fils" in page.inner_text("#comparison thead")
    page.select_option("#other", "famille")
    page.wait_for_selector("#comparison thead :text('<i>Chez Mémé</i>')")
    check_page(page, node_modules)


def test_problems_show_beside_their_question_and_the_keyboard_is_enough(visitor):
    page = visitor("en/ours.html")
    ready(page)
    page.focus("#name")
    while page.evaluate("document.activeElement.name") != "chips.start":
        page.keyboard.press("Tab")
    page.keyboard.type("9")
    assert "cost 15" in page.inner_text("[data-rule='chips.start'] .problem")
    assert page.is_disabled("#print")
    assert page.is_hidden("#sheet")
    page.keyboard.type("0")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert "You may pass" in ready(page)
    assert page.locator(".problem:visible").count() == 0


def test_a_trial_does_not_freeze_the_page(visitor, node_modules):
    page = visitor("en/compare.html#dujardin+value-scoring", width=WIDTHS["phone"])
    page.wait_for_selector("#comparison .paper")
    page.evaluate(
        "window.ticks = 0;"
        "setInterval(() => (ticks += !!document.querySelector('.trial progress')), 10)"
    )
    page.click("#try")
    page.wait_for_selector(".trial + .trial .paper")
    assert page.evaluate("ticks") > 10
    assert "ends almost at once" in page.inner_text(".trial + .trial")
    check_page(page, node_modules)


def test_a_variants_page_opens_the_form_on_it(visitor):
    page = visitor("variants/famille.html")
    fingerprint = page.inner_text(".paper footer p:last-child strong")
    page.get_by_role("link", name="Adapter").click()
    assert fingerprint in ready(page)


def test_a_link_from_the_first_release_still_opens(visitor):
    link = json.loads((DATA / "released/link-1.json").read_text(encoding="utf-8"))
    assert link["fingerprint"] in ready(visitor("ours.html" + link["hash"]))


STATE = {"v": 1, "base": "dujardin", "name": "", "notes": "", "table": 0, "answers": {}}


@pytest.mark.parametrize(
    "link",
    [
        "ours.html#rules=%%%",
        link_to(STATE)[:-9],
        link_to(STATE | {"answers": {"x": "1"}}),
        link_to(STATE | {"base": "__proto__"}),
    ],
    ids=["garbled", "cut", "unknown-rule", "unknown-game"],
)
def test_a_broken_link_gets_a_message(visitor, link):
    page = visitor(link)
    assert "abîmé" in page.inner_text("#link-problem:visible")


@pytest.mark.parametrize(
    "lost", ["pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "python.zip", "worker.js"]
)
def test_a_failure_to_load_gets_a_message(visitor, address, lost):
    page = visitor("", expect_errors=True)
    page.context.route(f"**/{lost}*", lambda route: route.fulfill(status=404))
    page.goto(address + "ours.html")
    page.wait_for_selector("#failure:visible", timeout=60_000)
    assert "pas pu se charger" in page.inner_text("#failure")


def test_the_form_opened_from_disk_says_why_it_cannot_work(visitor, site):
    assert "serveur web" in visitor((site / "ours.html").as_uri()).inner_text("#failure:visible")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_html_prints_on_as_many_pages_as_the_pdf(visitor, lang, paper):
    page = visitor("")

    def pages(subject, **options):
        page.set_content(nj_spec.render(subject, lang=lang, paper=paper, format="html", **options))
        page.evaluate("document.fonts.ready")
        return len(read_pdf(page.pdf(prefer_css_page_size=True)).pages)

    assert {name: pages(name) for name in nj_spec.bundled()} == dict.fromkeys(nj_spec.bundled(), 1)
    assert pages("dujardin+two-player+value-scoring+hocs+run-bonus") == 1
    assert pages("dujardin", tables=[4, 8], parts=["sheet", "board", "grid"]) == 6
    assert pages(nj_spec.diff("dujardin", "classic", "mistigri")) == 1
