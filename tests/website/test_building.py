import io
import json
import zipfile
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

import nj_spec
from nj_spec.website.manifest import MANIFEST
from nj_spec.website.publishing import publish

from support import read_pdf


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.addresses, self.scripts = [], 0
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.addresses += [value for name, value in attributes if name in ("href", "src")]
        self.scripts += tag == "script"


def test_every_variant_has_its_page_sheet_board_and_file(site):
    for name in (*nj_spec.bundled(), "famille", "dujardin-2"):
        for prefix in ("", "en/"):
            assert (site / f"{prefix}variants/{name}.html").is_file()
            assert len(read_pdf((site / f"{prefix}boards/{name}.pdf").read_bytes()).pages) == 1
        fingerprint = nj_spec.load(site / f"yaml/{name}.yaml").fingerprint
        assert fingerprint in (site / f"variants/{name}.html").read_text(encoding="utf-8")
    assert (site / "sheets/dujardin.pdf").read_bytes() == nj_spec.render(
        "dujardin", lang="fr", format="pdf"
    )


def test_no_link_is_broken_or_depends_on_the_host(site):
    sources = {source.url for name in nj_spec.bundled() for source in nj_spec.load(name).sources}
    for page in site.rglob("*.html"):
        links = Links(page)
        assert bool(links.scripts) == (page.name in ("ours.html", "compare.html"))
        for address in set(links.addresses) - sources:
            path = urlsplit(address).path
            assert not urlsplit(address).netloc
            assert not path.startswith("/")
            assert not path or (page.parent / path).is_file(), (page, address)


def test_the_browser_gets_sources_only(site):
    names = zipfile.ZipFile(io.BytesIO((site / "assets/python.zip").read_bytes())).namelist()
    assert {"nj_spec/engine/round.py", "yaml/scanner.py", "jinja2/LICENSE.txt"} <= set(names)
    assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc"))]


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
