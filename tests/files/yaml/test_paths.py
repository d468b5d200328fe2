"""Paths as people type them: from their home folder, and with accents however they are stored."""

import unicodedata

import pytest

import nj_spec

MAC = unicodedata.normalize("NFD", "Noël/mémé.yaml")


@pytest.fixture
def home(folder, write, monkeypatch):
    write("game.rounds: 1", "home/a.yaml")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder / "home"))
    return folder / "home"


def test_the_home_folder_in_a_file_and_in_a_program(home, write):
    files = [
        write(f"extends: {path}", f"x/{n}.yaml") for n, path in enumerate(["~/a.yaml", "~\\a.yaml"])
    ]
    for source in (*files, "~/a.yaml", "dujardin+~/a.yaml", home.__class__("~/a.yaml")):
        assert nj_spec.load(source).rules.game_rounds == 1
    game = nj_spec.Game("~/a.yaml", players=4)
    while not game.over:
        game.play(game.turn.moves[0])
    game.save("~/game.yaml")
    assert (home / "game.yaml").exists()
    assert len(nj_spec.replay("~/game.yaml").rounds) == 1


def test_the_home_folder_on_the_command_line(home, write, cli):
    write("def first(turn):\n    return turn.moves[0]\n", "home/bot.py")
    options = ["--bot=~/bot.py:first", "--record=~/r.yaml", "--output=~/r.json"]
    assert cli("run", "~/a.yaml", "--players=4", "--games=2", *options).status == 0
    assert cli("diff", "dujardin", "dujardin+same-suit", "--witness=~/w").status == 0
    assert {"r.yaml", "r.json", "w"} <= {path.name for path in home.iterdir()}
    assert cli("render", "~/a.yaml", "--format=txt", "--output=~/a.yaml").status == 1


def test_a_folder_that_is_called_so_comes_first(home, write):
    write("game.rounds: 2", "~/a.yaml")
    assert nj_spec.load("~/a.yaml").rules.game_rounds == 2


@pytest.mark.parametrize(("stored", "typed"), [(MAC, "Noël/mémé.yaml"), ("Noël/mémé.yaml", MAC)])
def test_accents_stored_otherwise_than_they_are_typed(write, stored, typed):
    write("game.rounds: 3", stored)
    assert nj_spec.load(typed).name.fr == "mémé"
    for source in (write(f"extends: {typed}"), f"dujardin+{typed}"):
        assert nj_spec.load(source).rules.game_rounds == 3
    assert [p.code for p in nj_spec.validate("Noël/pépé.yaml")] == ["missing-file"]
