import json

import pytest

import nj_spec
from nj_spec.cli.common.app import COMMANDS
from nj_spec.engine import is_compiled
from nj_spec.rules import RULES

from support import DATA, LANGUAGES, read_pdf, spaced

QUICK = ("--games", "5", "--bot", "lowest")


def test_version(cli):
    engine = "compiled" if is_compiled() else "interpreted"
    assert cli("--version").out == f"nj-spec {nj_spec.__version__} ({engine} engine)\n"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("command", COMMANDS)
def test_help(cli, command, lang):
    result = cli(command, "--help", "--lang", lang)
    assert result.status == 0
    assert result.out.startswith({"fr": "Utilisation", "en": "Usage"}[lang])
    assert command in cli("--lang", lang, "-h").out


def test_list(cli):
    lines = cli("list").out.splitlines()
    ids = [line.split()[0] for line in lines if line and line[0] != "#"]
    assert sorted(ids) == sorted(nj_spec.bundled())
    headings = [line for line in lines if line.startswith("#")]
    assert headings[:2] == ["# Whole games", "# House rules · Setting up"]
    assert lines[1].startswith("dujardin ")
    assert any(line.startswith("last-standing") for line in lines[lines.index(headings[-1]) :])
    assert [entry["id"] for entry in json.loads(cli("list", "--json").out)] == list(
        nj_spec.bundled()
    )
    assert cli("list", "--format", "md").out.count("\n| `") == len(ids)


def test_show(cli):
    shown = json.loads(cli("show", "dujardin+hocs", "--json").out)
    rules = {key: (rule["value"], rule["origin"]) for key, rule in shown["rules"].items()}
    assert (shown["name"], list(rules)) == ("Dujardin rules + Hocs", list(RULES))
    assert rules["players"] == ([3, 4, 5, 6, 7, 8], "stated")
    assert rules["play.stops"] == (["10D", "JC", "QS"], "interpreted")
    assert rules["game.rounds"] == (None, "default")
    text = spaced(cli("show", "dujardin+last-standing", "--format", "md").out)
    assert "interpreted by last-standing (2)" in text
    assert "The amount is free." in text


def test_validate(cli):
    assert cli("validate", "dujardin", "opera-single-run").status == 0
    result = cli("validate", "dujardin", "opera-single-run", "nope", "--strict", "--json")
    lines = [json.loads(line) for line in result.out.splitlines()]
    assert (result.status, [line["ok"] for line in lines]) == (1, [True, False, False])
    assert {"severity", "code", "line", "column", "message"} <= set(lines[1]["problems"][0])


def test_schema(cli):
    assert json.loads(cli("schema").out) == nj_spec.schema()


def test_diff(cli):
    [found] = json.loads(cli("diff", "dujardin", "dujardin+value-scoring", "--json").out)[
        "differences"
    ]
    assert (found["rule"], found["values"]) == ("scoring.cards", ["per-card", "value"])
    assert cli("diff", "dujardin", "classic").status == 0
    assert cli("diff", "dujardin", "classic", "--exit-code").status == 3
    assert cli("diff", "dujardin", "dujardin", "--exit-code").status == 0
    assert cli("diff", "dujardin", "classic", "--format", "md").out.count("☐") == 14
    measured = cli("diff", "dujardin", "classic", "--measure", "--details", *QUICK)
    assert "Which arguments" in measured.out


def test_run_plays_every_table_size_and_says_how(cli):
    result = json.loads(cli("run", "two-player", *QUICK, "--seed", "7", "--json").out)
    assert (result["seed"], result["forget"]) == (7, 0.05)
    assert [table["players"] for table in result["tables"]] == [2, 3, 4, 5, 6, 7, 8]
    assert {"games", "unfinished", "rounds", "cards_laid"} <= set(result["tables"][0])
    text = cli("run", "dujardin", "--players", "4", "--forget", "12,5%", *QUICK)
    assert "Claims forgotten: 12.5%" in text.out
    assert "The variant is playable" in text.out
    assert text.err == ""


def test_a_recorded_run_replays(cli):
    played = cli(
        "run", "mistigri", "--players", "5", "--games", "1", "--record", "game.yaml", "--json"
    )
    replayed = json.loads(cli("replay", "game.yaml", "--json").out)
    assert len(replayed["rounds"]) == json.loads(played.out)["tables"][0]["rounds"]
    assert replayed["over"]


def test_replay_goes_on_after_a_bad_record(cli):
    result = cli("replay", "absent.yaml", DATA / "cases/tie.yaml")
    assert result.status == 1
    assert "Bruno and Chloé share the win" in spaced(result.out)


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["-o", "a.txt"], b"Nain Jaune\n"),
        (["-o", "a.md"], b"# Nain"),
        (["-o", "a.HTML"], b"<!doctype"),
        (["-o", "a.pdf"], b"%PDF"),
        (["-o", "a.pdf", "--format", "md"], b"# Nain"),
    ],
)
def test_the_extension_picks_the_format(cli, folder, arguments, start):
    assert cli("render", "dujardin", *arguments).out == ""
    assert [path.read_bytes()[: len(start)] for path in folder.iterdir()] == [start]


@pytest.mark.parametrize(
    ("arguments", "pages"),
    [
        (["--board"], 1),
        (["--grid"], 1),
        (["--memo"], 1),
        (["--people", "9", "--memo"], 13),
        (["--kit"], 3),
        (["--tables", "5,5,4"], 6),
        (["--tables", "3,8", "--board"], 6),
    ],
)
def test_the_parts_of_the_kit(cli, folder, arguments, pages):
    cli("render", "dujardin", "-o", "a.pdf", "--paper", "letter", *arguments)
    assert len(read_pdf((folder / "a.pdf").read_bytes()).pages) == pages


@pytest.mark.parametrize(
    ("variables", "arguments", "title"),
    [
        ({"LC_ALL": "fr_CA.UTF-8"}, [], "Le Nain Jaune"),
        ({"LC_ALL": "de_DE.UTF-8"}, [], "Nain Jaune"),
        ({"LC_ALL": "", "LANG": "en_GB", "LANGUAGE": "fr:en"}, [], "Le Nain Jaune"),
        ({"LC_ALL": "de_DE", "LANGUAGE": "de:fr"}, [], "Le Nain Jaune"),
        ({"LC_ALL": "fr_FR", "LANGUAGE": "de:en_GB:fr"}, [], "Nain Jaune"),
        ({"LC_ALL": "C.UTF-8", "LANGUAGE": "fr"}, [], "Nain Jaune"),
        ({"LC_ALL": "fry_NL"}, [], "Nain Jaune"),
        ({"LC_ALL": "French_France.1252"}, [], "Le Nain Jaune"),
        ({"LC_ALL": "fr-BE"}, [], "Le Nain Jaune"),
        ({"LC_ALL": "fr_FR"}, ["--lang=en"], "Nain Jaune"),
    ],
)
def test_the_language_follows_the_locale(cli, monkeypatch, variables, arguments, title):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert cli("render", "dujardin", *arguments).out.splitlines()[0] == title
