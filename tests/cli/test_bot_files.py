import json

import pytest

import nj_spec

BOT = """\
from __future__ import annotations
from dataclasses import dataclass
from neighbour import last

@dataclass
class Memory:
    rounds: int = 0

def highest(turn):
    print("thinking")
    return last(turn.moves)

def cheat(turn):
    return "pass"

def broken(turn):
    return turn.moves[99]

if __name__ == "__main__":
    raise SystemExit("run as a script")
"""
RUN = ("run", "dujardin", "--players", "4", "--games", "6", "--json", "--bot")


@pytest.fixture(autouse=True)
def _bots(folder):
    (folder / "Mes Robots").mkdir()
    (folder / "Mes Robots" / "neighbour.py").write_text("def last(moves): return moves[-1]")
    (folder / "Mes Robots" / "Bot.py").write_text(BOT, encoding="utf-8-sig", newline="\r\n")
    (folder / "typo.py").write_text("def f(turn)\n    pass\n")
    (folder / "quits.py").write_text("import sys\nsys.exit(3)\n")


def test_a_bot_from_a_file_plays_as_the_same_function_does(cli):
    result = cli(*RUN, "Mes Robots/Bot.py:highest,LOWEST")
    same = nj_spec.simulate("dujardin", players=4, games=6, bots=[lambda t: t.moves[-1], "lowest"])
    answer = json.loads(result.out)
    assert answer["bots"] == ["Mes Robots/Bot.py:highest", "lowest"]
    assert answer["tables"] == json.loads(json.dumps(same.as_json()["tables"]))
    assert "thinking" in result.err


def test_a_bot_from_a_file_plays_in_workers_too(cli, folder):
    slow = """import os, time
def bot(turn):
    if not turn.laid:
        time.sleep(0.02)
        open(f"{os.getpid()}.pid", "w").close()
    return turn.moves[0]
"""
    (folder / "slow.py").write_text(slow)
    one, two = (cli(*RUN, "slow.py:bot", "--games", "40", "--jobs", jobs).out for jobs in "12")
    assert one == two
    assert len(list(folder.glob("*.pid"))) == 2


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("Mes Robots/Bot.py:higest", "Did you mean `Mes Robots/Bot.py:highest`?"),
        ("Mes Robots/Bot.py", "without its function"),
        ("Mes Robots/Bot.py:cheat", "answered `'pass'`, which is not a legal move"),
        ("Mes Robots/Bot.py:broken", "17 |     return turn.moves[99]"),
        ("typo.py:f", "typo.py:1:1"),
        ("quits.py:f", "SystemExit: 3"),
        ("nowhere.py:f", "There is no file `nowhere.py`"),
    ],
)
def test_a_faulty_bot_is_told_in_words(cli, bot, told):
    result = cli(*RUN, bot)
    assert (result.status, result.out) == (1, "")
    assert told in " ".join(result.err.split("\n"))


def test_a_bots_file_is_not_written_over(cli, folder):
    result = cli(*RUN, "Mes Robots/Bot.py:highest", "-o", "Mes Robots/Bot.py")
    assert result.status == 1
    assert "def highest" in (folder / "Mes Robots" / "Bot.py").read_text()


def test_a_name_that_is_no_bot_is_told_how_to_name_a_file(cli):
    result = cli(*RUN, "Bot:highest")
    assert result.status == 2
    assert "`FILE.py:FUNCTION`" in result.err
