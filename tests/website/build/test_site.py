import html
import json
import re
import shutil
import subprocess
import sys
import zlib
from base64 import b64encode
from hashlib import sha256
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

import nj_spec
from nj_spec.files.variants.phases import bundled_groups
from nj_spec.website.build.folder import publish
from nj_spec.website.build.licences import licences
from nj_spec.website.build.manifest import MANIFEST
from nj_spec.website.build.runtime import HOSTED_PYODIDE, PYODIDE_VERSION

from support import ROOT, read_pdf, spaced
from website.asking import PUBLISHED_AT


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.addresses = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.addresses += [value for name, value in attributes if name in ("href", "src")]


def test_every_variant_has_its_page_sheet_board_and_file(site, cli, folder):
    for name in (*nj_spec.bundled(), "famille", "dujardin-2"):
        for prefix in ("", "en/"):
            assert (site / f"{prefix}variants/{name}.html").is_file()
            assert len(read_pdf((site / f"{prefix}boards/{name}.pdf").read_bytes()).pages) == 1
        fingerprint = nj_spec.load(site / f"yaml/{name}.yaml").fingerprint
        assert fingerprint in (site / f"variants/{name}.html").read_text(encoding="utf-8")
    options = ("--lang", "fr", "--link", PUBLISHED_AT, "-o", "dujardin.pdf")
    assert cli("render", "dujardin", *options).status == 0
    assert (site / "sheets/dujardin.pdf").read_bytes() == (folder / "dujardin.pdf").read_bytes()


def test_no_link_is_broken_or_depends_on_the_host(site):
    sources = {source.url for name in nj_spec.bundled() for source in nj_spec.load(name).sources}
    sources |= {licence.sources for licence in licences()}
    for page in site.rglob("*.html"):
        for address in set(Links(page).addresses) - sources:
            if address.startswith(PUBLISHED_AT):  # a sheet's QR code
                assert (site / address.removeprefix(PUBLISHED_AT)).is_file()
                continue
            path = urlsplit(address).path
            assert not urlsplit(address).netloc
            assert not path.startswith("/")
            assert not path or (page.parent / path).is_file(), (page, address)


def test_the_browser_gets_sources_only(site):
    [archive] = site.glob("assets/*/python.bin")
    names = json.loads(zlib.decompress(archive.read_bytes()))
    assert {"nj_spec/engine/round.py", "yaml/scanner.py", "segno/encoder.py"} <= set(names)
    assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc"))]


def test_it_carries_the_licences_of_all_that_it_hands_out(site):
    page = spaced(html.unescape((site / "licences.html").read_text(encoding="utf-8")))
    assert spaced((ROOT / "LICENSE").read_text(encoding="utf-8")) in page
    notices = ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE")
    holders = ("Pallets", "Kirill Simonov", "Lars Heuer", "SIL OPEN FONT LICENSE")
    holders += ("Leonard Richardson", "Isaac Muse", "Will McGugan")
    holders += ("Emscripten Authors", "Rich Felker", "Mark Adler", "Julian R Seward", "Yann Collet")
    holders += ("Stefan Krah", "Red Hat", "Thai Open Source", "HACL*", "Eric Wendelin", "LLVM")
    assert [text for text in (*notices, *holders) if text not in page] == []


def test_the_offline_list_is_the_whole_site_as_built(site):
    listed, _ = json.JSONDecoder().raw_decode(
        (site / "sw.js").read_text("utf-8").partition("= ")[2]
    )
    built = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    unlisted = {MANIFEST, ".nojekyll", ".gitattributes", "sw.js"}
    assert built - {*listed["files"], *listed["python"]} == unlisted
    assert not [name for name in built if name.endswith(".mjs")]
    for name, digest in listed["files"].items():
        data = (site / name).read_bytes()
        if digest:
            assert digest == "sha256-" + b64encode(sha256(data).digest()).decode()
        else:
            assert listed["version"].encode() in data


@pytest.mark.parametrize("prefix", ["", "en/"])
def test_the_manifest_holds_under_any_path(site, prefix):
    manifest = json.loads((site / prefix / "manifest.json").read_text(encoding="utf-8"))
    assert (site / prefix / manifest["scope"]).resolve() == site.resolve()
    for name in (manifest["start_url"], *(icon["src"] for icon in manifest["icons"])):
        assert (site / prefix / name).is_file()
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}


def test_house_rules_are_grouped_by_moment_of_play(site):
    home = (site / "en/index.html").read_text(encoding="utf-8")
    groups = re.split('<h3 class="phase">', home)[1:]
    listed = [re.findall(r'href="variants/(.*?)\.html"', group) for group in groups]
    assert listed == [ids for phase, ids in bundled_groups().items() if phase]


def test_without_typst_it_builds_with_no_pdf_and_shows_its_progress(cli, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    result = cli("site", "www")
    assert result.status == 0
    assert "[no-pdf]" in result.err
    shown = re.findall(r"Building the site: (\d+) sheets of (\d+)", result.err)
    assert (len(shown), shown[0][0], shown[-1][0]) == (5, "0", shown[-1][1])
    assert not list(folder.rglob("*.pdf"))
    for page in (folder / "www").rglob("*.html"):
        assert not [each for each in Links(page).addresses if each.endswith((".pdf", ".png"))]
    assert "cdn.jsdelivr.net/pyodide" in (folder / "www/sw.js").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("git"), reason="needs Git")
def test_git_on_windows_changes_no_byte_of_the_site(site, folder):
    shutil.copytree(site, folder / "ours/docs", ignore=shutil.ignore_patterns("*.pdf", "pyodide-*"))
    for command in ("init", "add .", "checkout-index --all --prefix=../theirs/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=folder / "ours", check=True, capture_output=True)
    copy = folder / "theirs/docs"
    names = [path.relative_to(copy) for path in copy.rglob("*") if path.is_file()]
    assert len(names) > 100
    assert [n for n in names if (copy / n).read_bytes() != (site / n).read_bytes()] == []


def test_another_version_of_pyodide_is_refused(cli, write, folder):
    for address in HOSTED_PYODIDE.addresses:
        write('var version="0.29.3"', f"pyodide/{address.rpartition('/')[2]}")
    result = cli("site", "www", "--pyodide", "pyodide")
    assert result.status == 1
    assert f"npm install pyodide@{PYODIDE_VERSION}" in spaced(result.err)
    assert "[other-pyodide]" in result.err
    assert not (folder / "www").exists()


def test_rebuilding_removes_only_what_it_made(folder):
    publish(folder, {"a.html": b"1", "old/b.html": b"2", "edited.html": b"3"})
    (folder / "old/mine.txt").write_text("mine")
    (folder / "edited.html").write_text("mine too")
    publish(folder, {"a.html": b"4"})
    left = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert left == {MANIFEST, "a.html", "old/mine.txt", "edited.html"}
    assert (folder / "a.html").read_text() == "4"


def test_someone_elses_file_is_not_replaced(write, folder):
    write("mine", "index.html")
    with pytest.raises(nj_spec.InputError, match="did not make"):
        publish(folder, {"a.html": b"1", "index.html": b"2"})
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("index.html", "mine")]


def test_a_manifest_cannot_reach_outside_the_folder(write, folder):
    publish(folder / "www", {"a": b"same"})
    outside = write("same", "outside")
    digest = json.loads((folder / "www" / MANIFEST).read_text())["files"]["a"]
    write(json.dumps({"files": {"../outside": digest}}), f"www/{MANIFEST}")
    publish(folder / "www", {})
    assert outside.exists()


def test_the_script_that_spots_an_old_browser_has_no_syntax_that_would_stop_one():
    script = (ROOT / "site/static/support.js").read_text(encoding="utf-8")
    code = re.sub(r'"[^"\n]*"|//.*|/\*(?s:.*?)\*/', "", script)
    assert re.findall(r"\(\?<|\?\.|\?\?|\|\|=|\.\.\.|\basync\b|catch \{", code) == []


def test_views_that_share_the_page_share_no_id(site):
    ids = re.findall(r' id="([^"]+)"', (site / "ours.html").read_text(encoding="utf-8"))
    assert [each for each in ids if ids.count(each) > 1] == []
