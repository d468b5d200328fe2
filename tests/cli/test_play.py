"""`nj-spec play`."""

import io
import json
import re
import signal
import subprocess
import sys

import pytest

import nj_spec

from matches import FAMILY, started
from support import LANGUAGES, PROGRAM, spaced

FORFEIT = "dujardin+forfeit-forgotten+claim.by=call"


class Keyboard:
    """Answers each prompt from what has been printed since the last."""

    def __init__(self, capsys, answer):
        self.buffer, self.capsys, self.answer, self.screen = self, capsys, answer, ""

    def isatty(self):
        return False

    def readline(self):
        new = self.capsys.readouterr().out
        self.screen += new
        assert len(self.screen) < 100_000, "it keeps asking"
        typed = self.answer(spaced(new))
        return b"" if typed is None else typed.encode() + b"\n"


@pytest.fixture
def play(cli, capsys, monkeypatch):
    def run(answer, *arguments):
        lines = iter(answer) if isinstance(answer, list) else None
        keyboard = Keyboard(capsys, (lambda _: next(lines, None)) if lines else answer)
        monkeypatch.setattr(sys, "stdin", keyboard)
        result = cli("play", *arguments)
        result.out = spaced(keyboard.screen + result.out)
        return result

    return run


def first_card(screen, suffix=""):
    """Enter, until it is asked which card."""
    asked = re.search(r"(?:Which one|Laquelle).*?(\w+[♣♦♥♠]|joker)", screen)
    return asked[1] + suffix if asked else ""


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_whole_game_replays_to_the_chips_printed(play, folder, lang):
    options = ["--players", 3, "--seed", 4, "--record", "game.yaml", "--lang", lang]
    result = play(first_card, "dujardin+hocs+game.rounds=3", *options)
    replay = nj_spec.replay(folder / "game.yaml")
    assert (result.status, replay.over) == (0, True)
    printed = re.findall(r"(\w+) (\d+)", re.split("Chips:|Jetons :", result.out)[-1])
    me = {"You": "Me", "Vous": "Moi"}
    assert {me.get(name, name): int(n) for name, n in printed} == replay.rounds[-1].chips
    assert result.out.count("★ House rule" if lang == "en" else "★ Règle maison") == 1


def test_the_opponents_can_be_a_users_own_bot(play, write):
    write("def shy(turn):\n    return turn.moves[-1]\n", "bots.py")
    rules = "dujardin+play.holding_back=allowed+game.rounds=1"
    out = play(first_card, rules, "--bot", "bots.py:shy").out
    assert "You win the round!" in out or "You make a Grand Opéra!" in out
    assert not re.search("(Anne|Bruno|Chloé) lays", out)


def test_a_seed_gives_the_same_game_and_no_seed_another(play):
    assert play([], "dujardin", "--seed", 5).out == play([], "dujardin", "--seed", 5).out
    assert len({play([], "dujardin").out for _ in range(3)}) > 1


def suits_the_tests(seed):
    """The dwarf and no other 7, two 2s, and a 3."""
    hand = " ".join(nj_spec.Game("dujardin", players=4, seed=seed).turn.hand)
    return re.search(r"2C 2\w .*3\w", hand) and re.findall(r"7\w", hand) == ["7D"]


SEED = next(filter(suits_the_tests, range(999)))


@pytest.mark.parametrize("typed", ["7D", "7d", "7♦", " sept de carreau ", "7", "nain jaune"])
def test_cards_are_typed_as_people_type_them(play, typed):
    assert "You open with the 7♦." in play([typed], "dujardin", "--seed", SEED).out


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["2"], "Which one: the 2♣"),
        (["2♣"], "You open with the 2♣."),
        (["7S"], "You do not hold the 7♠."),
        (["DC"], "`QH`"),
        (["zut\x1b[2J"], "“zut\\x1b[2J” is neither a card nor a command."),
        (["2C", "7D"], "The 7♦ does not go here: it must be a 3."),
        (["passe"], "You cannot pass"),
        (["?"], "Lay the "),
        (["règles"], "Fingerprint"),
        (["table"], "Board: 10♦ 4, J♣ 8, Q♠ 12, K♥ 16, 7♦ 20."),
    ],
)
def test_anything_else_is_answered_and_asked_again(play, typed, said):
    result = play(typed, "dujardin", "--seed", SEED)
    assert result.status == 0
    assert said in result.out
    assert "\x1b" not in result.out


@pytest.mark.parametrize(
    ("typed", "taken"),
    [(["7D!"], True), (["7D", "!"], True), (["auto", "7", "prend"], True), (["7D", ""], False)],
)
def test_the_call_is_the_players_to_make(play, typed, taken):
    out = play(typed, f"{FORFEIT}+claim.when=played", "--seed", SEED).out
    assert ("You take 20 chips" in out, "You forgot to call!" in out) == (taken, not taken)


@pytest.mark.parametrize(("last", "over"), [(None, False), ("quit", False), ("end", True)])
def test_leaving_saves_the_finished_rounds(play, folder, last, over):
    def answer(screen):
        return last if "next round" in screen else first_card(screen)

    result = play(answer, "dujardin+chips.start=500", "--seed", 1, "--record", "game.yaml")
    replay = nj_spec.replay(folder / "game.yaml")
    assert (result.status, len(replay.rounds), replay.over) == (0, 1, over)
    assert ("If you stop here" in result.out) == over


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a signal")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_signal_in_the_second_round_leaves_the_first_saved(folder, name):
    command = [*PROGRAM, "play", "dujardin+chips.start=500", "--seed", "1", "--record", "g.yaml"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, bufsize=0) as process:
        screen = b""
        while b"Round 2" not in screen:
            screen = b""
            while not screen.endswith(b"\n> "):
                screen += process.stdout.read(1) or pytest.fail("it ended")
            if b"Round 2" not in screen:
                process.stdin.write(first_card(spaced(screen.decode())).encode() + b"\n")
        process.send_signal(signal.Signals[name])
        assert process.wait() == (130 if name == "SIGINT" else -signal.Signals[name])
        assert b"Traceback" not in process.stderr.read()
    assert len(nj_spec.replay(folder / "g.yaml").rounds) == 1


def test_with_no_finished_round_an_earlier_record_stays(play, cli, folder):
    cli("run", "dujardin", "--games", 1, "--players", 3, "--jobs", 1, "--record", "game.yaml")
    before = (folder / "game.yaml").read_bytes()
    assert "was not written" in play([], "dujardin", "--record", "game.yaml").err
    assert (folder / "game.yaml").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["variant.yaml", "--record", "variant.yaml"], 1, "would-replace-input"),
        (["dujardin", "--record", "variant.yaml"], 1, "would-overwrite"),
        (["dujardin", "--players", "12"], 1, "table-size"),
        (["dujardin", "--bot", "clever"], 2, "bad-option"),
    ],
)
def test_bad_arguments_are_refused_before_any_card(
    cli, write, monkeypatch, arguments, status, code
):
    write("extends: dujardin\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    result = cli("play", *arguments)
    assert (result.status, result.out) == (status, "")
    assert f"[{code}]" in result.err


def test_a_familys_joker_is_laid_only_when_named_and_its_jar_is_shared(play, write, folder):
    path = write(json.dumps(FAMILY))
    seed = next(n for n in range(99) if "JOKER1" in started(FAMILY, seed=n).turn.hand)
    answers = iter(["", "garder", "joker"])

    def answer(screen):
        return next(answers, "pass") if "to keep it" in screen else first_card(screen)

    out = play(answer, path, "--seed", seed, "--record", "game.yaml").out
    assert out.count("You lay the joker in place of") == 1
    assert out.count("to keep it") >= 3
    assert all(x in out for x in ("is left out here", "The kitty holds", "share what is left"))
    replay = nj_spec.replay(folder / "game.yaml")
    assert f"You {replay.rounds[-1].chips['Me'] + replay.leftover['Me']}" in out.split("Chips:")[-1]
