"""What docs/architecture.md promises of the package, beyond what import-linter checks."""

import ast
from collections import Counter

from support import ROOT

SOURCES = sorted((ROOT / "nj_spec").rglob("*.py"))
LEDGERS_OWN = {"ledger", "accounts", "boxes", "kitty", "box_of"}


def test_no_folder_is_too_full_to_take_in():
    [(folder, files)] = Counter(path.parent for path in SOURCES).most_common(1)
    assert files <= 16, folder


def changes_to_a_ledger(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            owners = {getattr(n, "id", getattr(n, "attr", "")) for n in ast.walk(node.value)}
            if {name.lstrip("_") for name in owners} & {*LEDGERS_OWN, "account", "box"}:
                yield ast.unparse(node)


def test_only_the_engine_sets_a_ledgers_fields():
    assert list(changes_to_a_ledger("self._ledger.accounts[0].chips += 1"))
    outside = (path for path in SOURCES if path.parent.name != "engine")
    assert [c for path in outside for c in changes_to_a_ledger(path.read_bytes())] == []
