"""A clear message and the right status; never a traceback or a half-written file."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import nj_spec

from support import LANGUAGES, PROGRAM


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("command", "status", "code"),
    [
        ("render dujardn", 1, "unknown-variant"),
        ("render absent.yaml", 1, "missing-file"),
        ("render dujardin+", 1, "empty-part"),
        ("render dujardin+play.king=x -o a.pdf", 1, "bad-value"),
        ("render dujardin --players 2", 1, "table-size"),
        ("render dujardin --tables 5,9 -o a.pdf", 1, "table-size"),
        ("render dujardin -o absent/a.pdf", 1, "cannot-write"),
        ("render dujardin -o . --format md", 1, "cannot-write"),
        ("run dujardin --players 3 --bot lowest,lowest,lowest,lowest", 1, "too-many-bots"),
        ("run dujardin --record a.txt -o a.txt", 1, "would-replace-input"),
        ("replay absent.yaml", 1, "missing-file"),
        ("site www --pyodide absent", 1, "not-pyodide"),
        ("rendre dujardin", 2, "unknown-command"),
        ("render", 2, "missing-argument"),
        ("render a b", 2, "extra-arguments"),
        ("render dujardin --player 4", 2, "unknown-option"),
        ("render dujardin --players six", 2, "bad-argument"),
        ("render dujardin --players", 2, "option-misused"),
        ("render dujardin -o a.docx", 2, "unknown-extension"),
        ("render dujardin --paper a3", 2, "bad-option"),
        ("render dujardin --board", 2, "board-needs-page"),
        ("render dujardin --tables 5 --players 5", 2, "options-clash"),
        ("diff dujardin", 2, "one-variant"),
        ("diff dujardin classic --games 5", 2, "needs-measure"),
        ("run dujardin --games 0", 2, "bad-option"),
        ("run dujardin --forget 5", 2, "bad-option"),
        ("run dujardin --bot genius", 2, "bad-option"),
        ("run dujardin --jobs 0", 2, "bad-option"),
    ],
)
def test_it_is_refused(cli, folder, command, status, code, lang):
    result = cli("--lang", lang, *command.split())
    assert (result.status, result.out) == (status, "")
    assert result.err.startswith({"fr": "erreur", "en": "error"}[lang] + f"[{code}]")
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("fault", "status"), [(OSError(errno.ENOSPC, "full"), 1), (KeyboardInterrupt(), 130)]
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(
    cli, write, folder, monkeypatch, fault, status
):
    def fail(*_):
        raise fault

    path = write("before", "rules.md")
    monkeypatch.setattr(Path, "replace", fail)
    assert cli("render", "dujardin", "-o", path).status == status
    assert [(each, each.read_text()) for each in folder.iterdir()] == [(path, "before")]


def test_even_a_bug_gives_no_traceback(cli, monkeypatch):
    monkeypatch.delenv("NJ_SPEC_DEBUG")
    monkeypatch.setattr("nj_spec.cli.render.kit", None)
    result = cli("render", "dujardin")
    assert result.status == 1
    assert result.err.startswith("nj-spec has hit a bug")


@pytest.mark.skipif(sys.platform == "win32", reason="pipes close otherwise on Windows")
def test_a_closed_pipe_ends_quietly(folder):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*PROGRAM, "render", "dujardin"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("encoding", "deal"), [("ascii", "Regle"), ("cp850", "Règle"), ("cp1252", "Règle")]
)
def test_a_console_that_lacks_the_suits(folder, encoding, deal):
    command = [*PROGRAM, "render", "dujardin", "--lang", "fr"]
    result = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": encoding}
    )
    text = result.stdout.decode(encoding)
    assert (result.returncode, result.stderr) == (0, b"")
    assert f"{deal} Dujardin" in text
    assert "D-pique" in text
    # A question mark is what a character that cannot be shown would become.
    assert text.count("?") == nj_spec.render("dujardin", lang="fr").count("?")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a locale without accents")
def test_accents_survive_the_c_locale(write, folder):
    write("chips.start: 90", "Noël.yaml")
    write("extends: Noël.yaml", "été.yaml")
    plain_c = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*PROGRAM, "render", "été.yaml+board.stakes={7♦: 9}", "-o", "a.md"]
    subprocess.run(command, env=plain_c, check=True)
    sheet = (folder / "a.md").read_text(encoding="utf-8")
    assert "été (boxes and stakes)" in sheet
    assert "(based on: Noël)" in sheet
    assert "9\u00a0on\u00a07♦" in sheet
    refused = subprocess.run(
        [*PROGRAM, "show", "é♦", "--lang", "fr"], env=plain_c, capture_output=True
    )
    assert refused.stderr.startswith(b"erreur[unknown-variant]")
