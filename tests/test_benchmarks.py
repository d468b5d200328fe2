"""The benchmarks take too long to run here, but none may fall behind the package's names."""

import runpy

import pytest

from support import ROOT

FOLDER = ROOT / "benchmarks"
SCRIPTS = sorted(set(FOLDER.glob("*.py")) - {FOLDER / "common.py"})


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_each_one_loads_and_says_what_it_measures(monkeypatch, path):
    if "playwright" in path.read_text(encoding="utf-8"):
        pytest.importorskip("playwright")
    monkeypatch.syspath_prepend(FOLDER)
    assert runpy.run_path(str(path))["__doc__"]
