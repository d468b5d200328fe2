import os
from pathlib import Path

import pytest

from nj_spec.cli.main import run

from website.asking import PUBLISHED_AT


@pytest.fixture(scope="session")
def node_modules():
    """Where Pyodide and axe-core are, if they are anywhere."""
    folder = os.environ.get("NJ_SPEC_NODE_MODULES")
    return Path(folder).resolve() if folder else None


@pytest.fixture(scope="session")
def site(made_once, node_modules):
    """Built under a sub-path, with three variants of a family's own."""
    extras = {
        "famille.yaml": "name: <i>Chez Mémé</i>\nextends: parent.yaml\nplay.king: wrap\n",
        "dujardin.yaml": "name: Le nôtre\nextends: dujardin\ngame.rounds: 5\n",
        "long.yaml": f"name: {'Anticonstitutionnellement' * 3}\nextends: hocs\n",
    }
    options = ["--url", PUBLISHED_AT]
    options += ["--pyodide", str(node_modules / "pyodide")] if node_modules else []

    def build(folder):
        for name, text in {"parent.yaml": "extends: classic\nchips.start: 90\n", **extras}.items():
            (folder / name).write_text(text, encoding="utf-8")
        sources = [str(folder / name) for name in extras]
        assert run(["site", str(folder / "www/jeux/nain"), *sources, *options]) == 0

    return made_once("site", build) / "www/jeux/nain"
