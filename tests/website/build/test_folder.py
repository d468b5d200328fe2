"""A build costs nobody a file, and no variant its address."""

import json
from pathlib import Path

import pytest

import nj_spec
from nj_spec.files.guard import guard, guarding
from nj_spec.website.build import folder as publishing
from nj_spec.website.build.addresses import assign_addresses
from nj_spec.website.build.folder import publish
from nj_spec.website.build.manifest import MANIFEST, digest

OURS = b"name: Mamie\n"


def build(*sources, force=False, folder="www", page=b"page"):
    """The ids given, and the warnings' codes."""
    with guarding():
        guard().force = force
        for source in sources:
            nj_spec.load(source)
        extras = {source: (Path(source).stem, Path(source).read_text()) for source in sources}
        ids, warnings = assign_addresses(Path(folder), extras, ["dujardin"])
        files = {f"yaml/{ids[source]}.yaml": text.encode() for source, (_, text) in extras.items()}
        files |= {f"variants/{id_}.html": page for id_ in ids.values()}
        warnings += publish(Path(folder), files, ids)
    return list(ids.values()), [warning.code for warning in warnings]


def test_a_familys_file_inside_the_site_stays_theirs(write):
    path = write(OURS, "yaml/mamie.yaml")
    build("yaml/mamie.yaml", folder=".")
    assert build(folder=".") == ([], [])
    assert path.read_bytes() == OURS
    assert not Path("variants").exists()


def test_a_published_copy_becomes_theirs_once_they_build_from_it(write):
    write(OURS, "mamie.yaml")
    build("mamie.yaml")
    assert build("www/yaml/mamie.yaml") == (["mamie"], [])
    build()
    assert Path("www/yaml/mamie.yaml").read_bytes() == OURS


def test_a_variant_listed_by_the_first_kind_of_manifest_is_not_deleted(write):
    path = write(OURS, "www/yaml/mamie.yaml")
    write(json.dumps({"files": {"yaml/mamie.yaml": digest(OURS)}}), f"www/{MANIFEST}")
    assert [build(), build()] == [([], ["file-left"]), ([], [])]
    assert path.read_bytes() == OURS


def test_an_edited_page_is_neither_replaced_nor_left_in_silence(write):
    write(OURS, "mamie.yaml")
    build("mamie.yaml")
    page = write("edited", "www/variants/mamie.html")
    with pytest.raises(nj_spec.InputError, match="edited-file"):
        build("mamie.yaml")
    assert build() == ([], ["file-left"])
    assert page.read_text() == "edited"
    build("mamie.yaml", force=True)
    assert page.read_text() == "page"


def test_an_interrupted_build_can_be_run_again(write, monkeypatch):
    write(OURS, "mamie.yaml")
    build("mamie.yaml")
    with monkeypatch.context() as patch:
        patch.setattr(publishing, "save", None)
        with pytest.raises(TypeError):
            build("mamie.yaml", page=b"second")
    build("mamie.yaml", page=b"third")
    assert Path("www/variants/mamie.html").read_text() == "third"


def test_an_address_stays_with_its_file(write):
    a, b, c = (f"{name}/regles.yaml" for name in "abc")
    for source in (a, b, c):
        write(f"name: {source}", source)
    assert build(a, b) == (["regles", "regles-2"], [])
    write("name: revue", b)
    assert build(b) == (["regles-2"], [])
    assert build(c, b) == (["regles-3", "regles-2"], ["address-taken"])
    assert build(b, a) == (["regles-2", "regles"], [])
    Path("b").rename("moved")
    assert build("moved/regles.yaml") == (["regles-2"], [])
    assert build(c, force=True) == (["regles"], [])
