"""Whatever goes in, only diagnostics come out."""

import os
from random import Random

import pytest

import nj_spec
from nj_spec.cards import PACK
from nj_spec.files.yaml.cards import card_problem, read_card, split_cards
from nj_spec.problems import Place

from support import DATA, LANGUAGES, ROOT

TRIES = 5 * int(os.environ.get("NJ_SPEC_EXAMPLES", "60"))
PIECES = [
    *":-,[]{}#&*!|>'\"%@`?+=\\ \t\n\r\0.",
    *"\u00a0\u202f\u2028\ufeff«»“’–♦♠é²٣½ß\x1b\x85",
    *[
        "\n  ",
        "\n- ",
        ": ",
        "---",
        "...",
        "&a ",
        "*a",
        "!!int ",
        "<<",
        "~",
        "null",
        "none",
        "pass",
        "\\ud800",
        "\\U99999999",
    ],
    *[
        "0",
        "-1",
        "1,000",
        "9" * 30,
        "3-8",
        "7D",
        "DC",
        "fr",
        "name",
        "notes",
        "extends",
        "readings",
        "deal.cards",
        "players",
        "hands",
    ],
]


def mutated(text, luck):
    for _ in range(luck.choice((1, 1, 2, 5))):
        at = luck.randrange(len(text) + 1)
        lines = text.split("\n")
        line = luck.randrange(len(lines))
        text = luck.choice(
            [
                text[:at] + luck.choice(PIECES) + text[at:],
                text[:at] + luck.choice(PIECES) + text[at + luck.randrange(12) :],
                text[:at] + text[at + luck.randrange(1, 30) :],
                "\n".join([*lines[:line], luck.choice(lines), *lines[line:]]),
                "\n".join(
                    [
                        *lines[:line],
                        f"{lines[line].partition(':')[0]}: {luck.choice(PIECES)}",
                        *lines[line + 1 :],
                    ]
                ),
            ]
        )
    return text


def as_saved(text, luck):
    data = text.encode(luck.choice(["utf-8"] * 6 + ["utf-16", "cp1252"]), "replace")
    return data[:-1] if luck.random() < 0.1 else data


def check_diagnostics(problems):
    for problem in problems:
        for lang in LANGUAGES:
            assert problem.code in problem.show(lang).encode().decode()


@pytest.mark.parametrize("seed", ["clean", "family", "dujardin", "hocs"])
def test_variants(write, seed):
    path = (ROOT / "variants" if seed in nj_spec.bundled() else DATA / "inputs") / f"{seed}.yaml"
    luck, valid = Random(seed), 0
    for _ in range(TRIES):
        file = write(as_saved(mutated(path.read_text(encoding="utf-8"), luck), luck))
        problems = nj_spec.validate(file)
        check_diagnostics(problems)
        if all(problem.severity == "warning" for problem in problems):
            valid += bool(nj_spec.render(file).encode())
    assert 0 < valid < TRIES


@pytest.mark.parametrize("seed", ["carried-pots", "mixed-01", "short-of-chips"])
def test_records(write, seed):
    luck, legal = Random(seed), 0
    text = (DATA / f"cases/{seed}.yaml").read_text(encoding="utf-8")
    for _ in range(TRIES):
        try:
            legal += bool(
                nj_spec.render(nj_spec.replay(write(as_saved(mutated(text, luck), luck))))
            )
        except nj_spec.InputError as error:
            assert error.problems  # noqa: PT017
            check_diagnostics(error.problems)
    assert 0 < legal < TRIES


def test_the_plus_syntax(folder):
    luck, valid = Random(1), 0
    for _ in range(3 * TRIES):
        problems = nj_spec.validate(
            mutated("dujardin+hocs+board.stakes={7D: 10}+game.rounds=8+name=a", luck)
        )
        check_diagnostics(problems)
        valid += not problems
    assert 0 < valid < 3 * TRIES


def test_cards():
    luck = Random(1)
    for _ in range(3 * TRIES):
        for spelling, _ in split_cards(mutated("dame de pique 10♦ AS as de cœur", luck)):
            if read_card(spelling) not in PACK:
                check_diagnostics([card_problem(spelling, Place(""))])
