"""No command destroys what it read, or what someone typed."""

import json
import os

import pytest

import nj_spec

from support import DATA

VARIANT = "name: Mamie\ngame:\n  rounds: 5\n"
RECORD = (DATA / "cases/tie.yaml").read_text(encoding="utf-8")
RUN = "run dujardin --players 8 --games 1 --jobs 1"


@pytest.mark.parametrize(
    ("name", "text", "command"),
    [
        ("ours.yaml", VARIANT, "render ours.yaml -o ours.yaml --format md"),
        ("ours.yaml", "half typed: [", "show dujardin --json -o ours.yaml"),
        ("ours.txt", VARIANT, "render dujardin -o ours.txt"),
        ("ours.txt", VARIANT.encode("utf-16"), "list -o ours.txt"),
        ("ours.json", json.dumps({"name": "a", "players": 4}), "schema -o ours.json"),
        ("game.txt", RECORD, "validate dujardin -o game.txt"),
        ("parent.txt", VARIANT, "render kid.yaml -o parent.txt"),
        ("parent.txt", "a: 1\nb: 2\nplayers: 4", "validate parent.txt -o parent.txt"),
        ("ours.yaml", VARIANT, f"{RUN} --record ours.yaml"),
        ("game.yaml", RECORD, f"{RUN} --record game.yaml"),
        ("notes.txt", "Acheter des jetons", f"{RUN} --record notes.txt"),
        ("w/play.king.yaml", RECORD, "diff hocs hocs+round-the-corner+players=4 --witness w"),
    ],
    ids=range(12),
)
def test_it_takes_force_to_replace_a_typed_file(cli, write, folder, name, text, command):
    write("extends: ./parent.txt", "kid.yaml")
    path = write(text, name)
    before, files = path.read_bytes(), set(folder.rglob("*"))
    result = cli(*command.split())
    assert (result.status, path.read_bytes(), set(folder.rglob("*"))) == (1, before, files)
    assert "`--force`" in result.err
    cli(*command.split(), "--force")
    assert path.read_bytes() != before


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_link_does_not_hide_a_variant(cli, write, folder):
    path = write("half typed: [", "ours.yaml")
    (folder / "link.txt").symlink_to(path)
    assert cli("render", "dujardin", "-o", "link.txt").status == 1
    assert path.read_text() == "half typed: ["


@pytest.mark.parametrize("lang", ["fr", "en"])
@pytest.mark.parametrize(
    "command",
    [
        *(f"render dujardin -o a.{ending}" for ending in ("txt", "md", "html")),
        *(f"show dujardin -o a.{ending}" for ending in ("txt", "json")),
        *(f"validate players=4 -o a.{ending}" for ending in ("txt", "json")),
        *(f"replay tie.yaml tie.yaml -o a.{ending}" for ending in ("txt", "json")),
        *(f"list -o a.{ending}" for ending in ("txt", "json")),
        "schema -o a.json",
        f"{RUN} --record a.yaml -o a.json",
        "diff dujardin dujardin+skip-rank --witness w -o a.txt",
    ],
)
def test_the_same_command_works_twice(cli, write, command, lang):
    write(RECORD, "tie.yaml")
    assert [cli(*command.split(), "--lang", lang).status for _ in range(2)] == [0, 0]


def test_our_own_record_is_spared_once_edited_but_not_for_its_line_ends(cli, folder):
    path = folder / "a.yaml"
    cli(*RUN.split(), "--record", path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli(*RUN.split(), "--record", path).status == 0
    path.write_bytes(path.read_bytes().replace(b"Anne", b"Mamie"))
    assert cli(*RUN.split(), "--record", path).status == 1


def test_a_record_is_not_given_another_formats_name(cli, folder):
    result = cli(*RUN.split(), "--record", "game.json")
    assert (result.status, list(folder.iterdir())) == (2, [])
    assert "`game.yaml`" in result.err


def test_a_program_replaces_any_record_but_no_variant(write):
    game = nj_spec.Game("game.rounds=1", players=8)
    while not game.over:
        game.play(game.turn.moves[0])
    game.save(write(RECORD, "game.yaml"))
    assert len(nj_spec.replay("game.yaml").record.players) == 8
    with pytest.raises(nj_spec.InputError, match="would-overwrite"):
        game.save(write(VARIANT))
