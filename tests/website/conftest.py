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
def site(tmp_path_factory, node_modules):
    """Built under a sub-path, with three variants of a family's own."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "parent.yaml").write_text("extends: classic\nchips.start: 90\n", encoding="utf-8")
    extras = {
        "famille.yaml": "name: <i>Chez Mémé</i>\nextends: parent.yaml\nplay.king: wrap\n",
        "dujardin.yaml": "name: Le nôtre\nextends: dujardin\ngame.rounds: 5\n",
        "long.yaml": f"name: {'Anticonstitutionnellement' * 3}\nextends: hocs\n",
    }
    for name, text in extras.items():
        (folder / name).write_text(text, encoding="utf-8")
    target = folder / "www" / "jeux" / "nain"
    options = ["--url", PUBLISHED_AT]
    options += ["--pyodide", str(node_modules / "pyodide")] if node_modules else []
    assert run(["site", str(target), *(str(folder / name) for name in extras), *options]) == 0
    return target
