"""Past a limit comes a short refusal. Its speed is measured by benchmarks/reading.py."""

import os

import pytest

import nj_spec
from nj_spec.files.yaml import limits

LAUGHS = "notes:\n- &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"- &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(9)
)
TOO_MUCH = {
    "file-too-large": "name: " + "x" * limits.VARIANT_BYTES,
    "nested-too-deep": "notes: " + "[" * 50_000,
    "too-many-values": LAUGHS,
    "too-many-aliases": "name: &a x\nnotes: [" + "*a, " * (limits.ALIASES + 1) + "]",
    "number-too-long": "chips.start: " + "9" * 50_000,
    "too-many-problems": "".join(f"{key}: 1\n" for key in ["name", *(f"k{n}" for n in range(900))]),
}


@pytest.mark.parametrize("code", TOO_MUCH)
def test_a_variant_past_a_limit(write, code):
    problems = nj_spec.validate(write(TOO_MUCH[code]))
    assert problems[-1].code == code
    assert len(problems) <= limits.PROBLEMS + 1
    assert len(problems[-1].show()) < 600


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("x: " + "[" * 99, "nested-too-deep"),
        ("x: " + "9" * 99, "number-too-long"),
        ("x: [" + "1," * 500_000, "too-many-values"),
    ],
    ids=["nesting", "number", "values"],
)
def test_a_long_record_past_a_limit(write, ending, code):
    with pytest.raises(nj_spec.InputError) as error:
        nj_spec.replay(write("rounds:\n" + "- moves: AS 2S 3S 4S 5S 6S\n" * 20_000 + ending))
    assert [problem.code for problem in error.value.problems] == [code]


def test_a_round_of_endless_moves(write):
    text = "variant: dujardin\nplayers: [A, B, C]\nrounds:\n- hands: {A: AS}\n  moves: "
    with pytest.raises(nj_spec.InputError) as error:
        nj_spec.replay(write(text + "2D " * 500_000))
    assert [problem.code for problem in error.value.problems] == ["row-too-long"]


def test_extends_has_a_depth(write):
    write("chips.start: 99", "0.yaml")
    for number in range(1, limits.EXTENDS_DEPTH + 2):
        write(f"extends: {number - 1}.yaml", f"{number}.yaml")
    assert nj_spec.load(f"{limits.EXTENDS_DEPTH}.yaml").rules.chips_start == 99
    [problem] = nj_spec.validate(f"{limits.EXTENDS_DEPTH + 1}.yaml")
    assert problem.code == "extends-too-deep"


def test_a_mapping_that_holds_itself():
    notes = []
    notes.append(notes)
    assert [problem.code for problem in nj_spec.validate({"notes": notes})] == ["nested-too-deep"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes on this system")
@pytest.mark.parametrize("make", [getattr(os, "mkfifo", None), os.mkdir])
def test_extends_reads_only_regular_files(write, make):
    make("odd.yaml")
    assert [problem.code for problem in nj_spec.validate(write("extends: odd.yaml"))] == [
        "not-a-file"
    ]


@pytest.mark.parametrize(
    "secret",
    [
        "SECRET",
        "user:SECRET:0:0\n",
        "token: SECRET\nname: a\nhost: b\n",
        "[SECRET\nkey = SECRET: {\n",
        "- SECRET\n",
    ],
)
def test_a_file_that_is_not_a_variant_is_not_shown(write, secret):
    write(secret, "keys/file")
    [problem] = nj_spec.validate(write("extends: keys/file"))
    assert problem.code == "not-a-variant"
    assert "SECRET" not in problem.show()


def test_parts_past_the_limit_are_refused_even_if_they_repeat():
    [problem] = nj_spec.validate("hocs+" * (limits.FILES + 1) + "game.rounds=8")
    assert problem.code == "too-many-files"


def test_no_number_of_warnings_gets_a_file_refused(write):
    write("notes:\n" + "- Table #1\n" * 99, "parent.yaml")
    assert (
        len(nj_spec.load(write("extends: parent.yaml\nnotes:\n" + "- Table #2\n" * 99)).notes)
        == 198
    )
