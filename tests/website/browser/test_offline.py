"""No network, a rebuild, and an upgrade from release 1."""

import io
import re
import shutil
import subprocess
import sys
import tarfile

import pytest

import nj_spec
from nj_spec.cli.main import run

from support import ROOT, read_pdf
from website.browser.visiting import (
    downloaded,
    expect,
    open_from_shelf,
    require,
    sheet,
    shelved,
    view,
    write_rules,
)

RELEASE_1 = "d2e1c1d"


def version(page):
    return page.get_attribute("meta[name=site-version]", "content")


def assets_used(page):
    names = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    return set(re.findall(r"assets/([0-9a-f]{10})/", " ".join(names)))


def resumed(page):
    """Whether the page's Python started from a kept memory."""
    return page.evaluate(
        """new Promise((done) => {
          firstPython.addEventListener("message", ({ data }) => data.ready && done(data.resumed));
          firstPython.postMessage({ repeat: true });
        })"""
    )


@pytest.fixture
def warm_python():
    """Each site here must start its own Python, from the files that it stored."""
    return {}


@pytest.fixture
def rebuild(host, node_modules, tmp_path, monkeypatch):
    """Builds today's site where the host serves from, without the PDFs that take the time."""
    monkeypatch.setitem(sys.modules, "typst", None)
    host.folder, host.cache = tmp_path / "www", "max-age=600"
    pyodide = str(node_modules / "pyodide")

    def build(*options):
        assert run(["site", str(host.folder), "--pyodide", pyodide, *options]) == 0

    return build


def test_after_one_visit_everything_works_with_no_network(visitor, host, tmp_path):
    person = visitor(profile=tmp_path / "profile", offline_use=True)
    page = person.open("ours.html")
    write_rules(page, "Chez Mémé", 100)
    page.wait_for_selector("body.offline-ready")
    devtools = person.context.new_cdp_session(page)
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    person.leave()

    host.down = True
    page = visitor(profile=tmp_path / "profile", offline_use=True, expect_errors=True).open("./")
    page.get_by_role("link", name="Les hocs", exact=True).click()
    page.click(".uses summary")
    board = downloaded(page, "text=Le plateau à imprimer", tmp_path)
    assert len(read_pdf(board.read_bytes()).pages) == 1
    file = downloaded(page, "text=Télécharger ces règles", tmp_path)
    assert nj_spec.load(file).rules == nj_spec.load("hocs").rules
    page.get_by_role("link", name="English").click()
    page.get_by_role("link", name="Our rules").click()
    view(page, "shelf")
    open_from_shelf(page, "Chez Mémé")
    page.click("#edit")
    page.fill("[name='chips.start']", "110")
    assert "110 chips" in sheet(page)
    page.click("#menu summary")
    page.click("#menu [data-page=compare]")
    expect(page.locator("#comparison tr[data-key]")).to_have_count(1)


def test_the_home_page_alone_readies_a_quick_start_with_no_network(visitor, host):
    page = visitor(width=390, offline_use=True, expect_errors=True).open("./")
    page.wait_for_selector("body.memory-kept")
    expect(page.locator("footer")).to_contain_text("prêt à servir sans réseau", use_inner_text=True)
    host.down = True
    page.goto(host.address + "ours.html")
    page.evaluate("location.hash = 'edit'")
    write_rules(page, "Chez Mémé", 100)
    assert "100 jetons" in sheet(page)
    assert resumed(page)

    page.evaluate(
        """async () => {
          const cache = await caches.open("nj-spec:/jeux/nain/:memory");
          const [key] = await cache.keys();
          await cache.put(key, new Response(new Uint8Array(4096)));
        }"""
    )
    page.reload()
    page.fill("[name='chips.start']", "110")
    assert "110 jetons" in sheet(page)
    assert not resumed(page)


def test_a_visitor_who_saves_data_stores_the_site_only_by_asking(visitor, host):
    page = visitor(width=390, offline_use=True).open()
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', { value: true })")
    page.goto(host.address, wait_until="networkidle")
    assert not [path for path in host.asked if path.endswith(("sw.js", ".pdf", ".wasm"))]
    expect(page.locator("footer .offline")).to_be_hidden()
    page.get_by_role("button", name="sans réseau").click()
    expect(page.locator("footer .offline")).to_be_visible()


def test_an_installed_app_shares_or_saves_a_pdf_and_stays_on_its_page(visitor, site, tmp_path):
    page = visitor().open("variants/hocs.html")
    page.add_init_script("matchMedia = (query) => ({ matches: query.includes('standalone') })")
    page.reload()
    address, link = page.url, "a[href$='sheets/hocs.pdf']"
    pdf = (site / "sheets/hocs.pdf").read_bytes()
    assert downloaded(page, link, tmp_path).read_bytes() == pdf
    page.evaluate(
        "navigator.canShare = () => true;"
        "navigator.share = async ({ files: [f] }) => (window.shared = [f.name, f.type, f.size]); 0"
    )
    page.click(link)
    shared = page.wait_for_function("window.shared").json_value()
    assert (shared, page.url) == (["hocs.pdf", "application/pdf", len(pdf)], address)


def test_a_rebuild_arrives_whole_and_keeps_the_shelf(visitor, host, rebuild, write):
    rebuild()
    person = visitor(offline_use=True, expect_errors=True)
    old_tab = person.open("ours.html")
    write_rules(old_tab, "Chez Mémé", 100)
    old_tab.keyboard.press("Tab")
    old_tab.wait_for_selector("body.memory-kept")
    before, old_assets = version(old_tab), assets_used(old_tab)
    old_page = (host.folder / "variants.html").read_bytes()

    rebuild(str(write("name: Chez Paul\nextends: classic\n", "paul.yaml")), "--paper", "letter")
    host.answers["/nain/variants.html"] = old_page  # the upload has not got that far
    fate = old_tab.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.ready;
          await registration.update();
          const worker = registration.installing;
          if (worker) await new Promise((go) => (worker.onstatechange = go));
          return worker?.state ?? "redundant";
        }"""
    )
    assert fate == "redundant"
    page = person.open("index.html")
    assert (version(page), assets_used(page)) == (before, old_assets)

    host.answers.clear()
    page.reload()
    old_tab.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => 0)")
    expect(old_tab.locator("#updated")).to_be_visible()
    expect(page.get_by_role("link", name="Chez Paul", exact=True)).to_be_visible()
    assert version(page) != before
    assert len(assets_used(page) - old_assets) == len(assets_used(page)) == 1

    host.down = True
    old_tab.select_option("#table", "8")  # it starts a second worker, from the old files
    old_tab.wait_for_selector("#print:enabled")
    old_tab.wait_for_selector("#sheet[aria-busy=false]")
    old_tab.click("#refresh")
    old_tab.wait_for_selector(
        f"meta[name=site-version][content='{version(page)}']", state="attached"
    )
    assert "100 jetons" in open_from_shelf(old_tab, "Chez Mémé")
    old_tab.wait_for_selector("body.memory-kept")
    kept = old_tab.evaluate(
        "caches.open('nj-spec:/jeux/nain/:memory').then((cache) => cache.keys())"
        ".then((keys) => keys.map((key) => key.url))"
    )
    assert kept == [f"{host.address}assets/{stamp}/memory" for stamp in assets_used(old_tab)]


def test_an_upgrade_from_release_1_keeps_its_rules_and_its_links(
    visitor, host, rebuild, node_modules, tmp_path
):
    command = ["git", "-C", ROOT, "archive", RELEASE_1]
    archive = shutil.which("git") and subprocess.run(command, capture_output=True).stdout
    require({"the git history": archive})
    with tarfile.open(fileobj=io.BytesIO(archive)) as sources:
        sources.extractall(tmp_path / "sources", filter="data")
    # Its PDFs take most of its build, and no part in what it stores.
    script = (
        "import sys; from nj_spec.website import building; from nj_spec.cli.main import run;"
        "building._PRINTED.clear(); sys.exit(run(sys.argv[1:]))"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "site",
        host.folder,
        "--pyodide",
        node_modules / "pyodide",
    ]
    subprocess.run(command, cwd=tmp_path / "sources", check=True, capture_output=True)
    host.cache, host.types = "no-store", {".mjs": "application/javascript"}

    person = visitor(offline_use=True)
    old_tab = person.open("ours.html")
    write_rules(old_tab, "Chez Mémé", 100)
    old_tab.click("summary")
    old_tab.locator("[data-rule='board.stakes'] .row input").last.fill("10")
    old_tab.fill("#notes", "Le gagnant choisit le dessert.")
    fingerprint = nj_spec.load("dujardin+chips.start=100+board.stakes={7D: 10}").fingerprint
    assert fingerprint in sheet(old_tab)
    link = old_tab.url

    rebuild()
    page = person.open("ours.html")
    assert fingerprint in sheet(page)
    assert "le dessert" in sheet(page)
    page.click("#edit")
    page.select_option("#base", "swapped-courts")
    changed = nj_spec.load("swapped-courts+chips.start=100+board.stakes={7D: 10}").fingerprint
    assert changed in sheet(page)

    old_tab.fill("#name", "Dans le vieil onglet")
    page.wait_for_function(
        "(link) => !Object.values(localStorage).includes(link)", arg=link[link.index("#") :]
    )
    page.reload()
    assert shelved(page) == ["Chez Mémé", "Dans le vieil onglet"]
    assert changed in open_from_shelf(page, "Chez Mémé")
    assert fingerprint in sheet(visitor().open(link))
