"""Windows, imitated."""

import ctypes
import errno
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

import nj_spec
from nj_spec.cli import main
from nj_spec.cli.common import app, locale
from nj_spec.output.stand_ins import error_handler
from nj_spec.simulation import workers


@pytest.fixture
def _windows(monkeypatch):
    for module in (app, locale):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.usefixtures("_windows")
def test_wildcards_are_expanded_except_in_an_options_value(cli, write):
    for name in ("b.yaml", "a [1].yaml"):
        write("players: 4", name)
    assert cli("validate", "*.yaml").out == "a [1].yaml: valid.\nb.yaml: valid.\n"
    assert cli("validate", "a [1]*").out == "a [1].yaml: valid.\n"
    assert "`*.yml`" in cli("validate", "*.yml").err
    assert "?.yaml" in cli("render", "b*", "--tables", "4", "--title", "?.yaml").out


@pytest.mark.usefixtures("_windows")
@pytest.mark.parametrize(("display", "code"), [(0x040C, "fr"), (0x0C0C, "fr"), (0x0809, "en")])
def test_the_language_is_that_of_the_display(monkeypatch, display, code):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: display)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.delenv("LC_ALL")
    assert locale.choose_language([]).code == code


def test_a_suit_gets_a_dash_only_beside_a_rank():
    shown = "♥ Les ♥, D♠, ♦7 (♣♠)".encode("cp1252", error_handler("fr")).decode("cp1252")
    assert shown == "coeur Les coeur, D-pique, carreau-7 (trefle-pique)"


def test_without_typst_only_pdf_is_refused(cli, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    result = cli("render", "dujardin", "-o", "a.pdf")
    assert (result.status, list(folder.iterdir())) == (1, [])
    assert result.err.startswith("error[no-pdf]")
    assert cli("render", "dujardin", "-o", "a.html").status == 0
    with pytest.raises(nj_spec.InputError, match="no-pdf"):
        nj_spec.render("dujardin", format="pdf")


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_an_invalid_argument_on_output_is_a_closed_pipe(cli, monkeypatch, platform, status):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.delenv("NJ_SPEC_DEBUG")
    monkeypatch.setattr(main, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    monkeypatch.setattr(main, "_abandon_output", lambda: None)
    monkeypatch.setattr("nj_spec.cli.common.console.Destination.send", refuse)
    result = cli("show", "dujardin")
    assert (result.status, bool(result.err)) == (status, status == 1)


def test_no_more_workers_start_than_can_be_waited_on(monkeypatch):
    context = MagicMock(Pipe=lambda: (MagicMock(), MagicMock()))
    monkeypatch.setattr("multiprocessing.get_context", lambda _: context)
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with workers._workers(abs, 127) as pipes:
        assert len(pipes) == context.Process.call_count == 60
