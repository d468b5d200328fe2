import json
import os
import re
import signal
import subprocess
import sys

import pytest

import nj_spec
from nj_spec.simulation import workers

from support import PROGRAM, family, on_linux, until


@pytest.fixture
def eager(monkeypatch):
    """Workers start however small the job, and the list says how often they did."""
    started, share_out = [], workers._share_out
    monkeypatch.setattr(workers._Plan, "is_long", lambda plan: True)
    monkeypatch.setattr(workers, "_share_out", lambda *a: (started.append(1), share_out(*a)))
    return started


def test_results_do_not_depend_on_the_number_of_jobs(eager):
    def results(jobs):
        options = {"games": 20, "jobs": jobs, "players": 6}
        both = (
            nj_spec.simulate("mistigri", **options),
            nj_spec.diff("dujardin", "hocs", measure=True, **options),
        )
        return [json.dumps(each.as_json()) for each in both]

    assert results(1) == results(3)
    assert len(eager) == 2


def test_a_bot_that_cannot_be_sent_stays_here(eager):
    nj_spec.simulate("dujardin", players=8, games=3, jobs=2, bots=lambda turn: turn.moves[0])
    assert eager == []


BOT_THAT_FAILS = """
import multiprocessing, pathlib, nj_spec
from nj_spec.simulation import workers

class FussError(Exception):
    def __init__(self, seat, why):  # two arguments, which pickling cannot restore
        super().__init__(why)

def fussy(turn):
    bad = pathlib.Path("-".join(turn.hand))
    if multiprocessing.parent_process():
        bad.touch()
    if bad.exists() and (REPEATS or multiprocessing.parent_process()):
        raise FussError(turn.seat, "no, thank you")
    return turn.moves[0]

if __name__ == "__main__":
    workers._Plan.is_long = lambda plan: True
    nj_spec.simulate("dujardin", players=4, games=50, bots=fussy, jobs=2)
"""


@pytest.mark.parametrize(("repeats", "raised"), [(True, "FussError"), (False, "WorkerError")])
def test_a_bot_that_fails_in_a_worker_shows_how_and_where(write, repeats, raised):
    script = write(f"REPEATS = {repeats}" + BOT_THAT_FAILS, "script.py")
    errors = subprocess.run([sys.executable, script], capture_output=True, text=True).stderr
    assert re.search(r"(?m)^[\w.]*?(\w+Error):", errors)[1] == raised
    assert "in fussy\n" in errors
    assert "FussError: no, thank you" in errors


def test_progress_reaches_the_total():
    seen = []
    nj_spec.simulate("dujardin", players=8, games=30, progress=lambda *counts: seen.append(counts))
    assert seen == sorted(seen)
    assert seen[-1][0] == seen[-1][1]


@pytest.fixture
def long_run(folder):
    command = [
        *PROGRAM,
        "run",
        "dujardin",
        "--games",
        "900000000",
        "--jobs",
        "3",
        "-o",
        "report.html",
    ]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:

        def both_workers():
            pids = [pid for pid, line in family(process).items() if "spawn_main" in line]
            return len(pids) == 2 and pids

        try:
            yield process, until(both_workers)
            until(lambda: not family(process))
            assert list(folder.iterdir()) == []
        finally:
            for pid in family(process):
                os.kill(pid, signal.SIGKILL)


@on_linux
def test_ctrl_c_stops_everything(long_run):
    process, _ = long_run
    os.killpg(process.pid, signal.SIGINT)
    errors = process.communicate(timeout=60)[1]
    assert (process.returncode, errors.strip()) == (
        130,
        "Interrupted. No half-written file was left.",
    )


@on_linux
def test_a_dead_worker_is_an_error(long_run):
    process, pids = long_run
    os.kill(pids[0], signal.SIGKILL)
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert errors.startswith("error[worker-died]")


@on_linux
def test_workers_do_not_outlive_a_killed_parent(long_run):
    process, _ = long_run
    process.kill()
    process.wait()
    assert until(lambda: not family(process))


TYPED_AT_THE_PROMPT = """
import nj_spec
from nj_spec.simulation import workers
workers._Plan.is_long = lambda plan: True
workers._WORTH_WORKERS_SECONDS = 0
def mine(turn):
    return turn.moves[-1]
options = {"players": 3, "games": 30, "bots": mine}
short = "deal.cards={3: 2}+game.rounds=2"
runs = [nj_spec.simulate(short, jobs=n, **options).tables for n in (1, 2)]
tuning = nj_spec.tune(short, "rounds=..1", "game.rounds=1", budget=5000, jobs=2, **options)
print(runs[0] == runs[1], tuning.candidates[0].meets)
"""


@pytest.mark.parametrize("how", [["-c", TYPED_AT_THE_PROMPT], ["-"]], ids=["prompt", "stdin"])
def test_a_bot_that_workers_cannot_import_is_played_here(how):
    done = subprocess.run(
        [sys.executable, *how], input=TYPED_AT_THE_PROMPT, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("True True\n", "")
