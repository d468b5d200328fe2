import gc
import os
import signal
from dataclasses import dataclass

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from nj_spec.cli.main import run
from nj_spec.simulation import length

from support import DATA

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("NJ_SPEC_EXAMPLES", "60")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A job in the background ignores Ctrl-C, and so would every program that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Modules and tests live as long as the run, so the collector need not walk them again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="rewrite tests/data/reviewed")


@pytest.fixture
def reviewed(request):
    """What a file of reviewed output holds, once `--rewrite` has put today's text in it."""

    def text_of(name, today):
        path = DATA / "reviewed" / name
        if request.config.getoption("--rewrite"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(today, encoding="utf-8")
        return path.read_text(encoding="utf-8")

    return text_of


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """A folder that `fill` fills once in a run, however many processes share the tests."""
    own = tmp_path_factory.getbasetemp()

    def folder_of(name, fill):
        folder = (own if worker_id == "master" else own.parent) / name
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                draft = tmp_path_factory.mktemp(name)
                fill(draft)
                draft.rename(folder)
        return folder

    return folder_of


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ("LANGUAGE", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("NJ_SPEC_DEBUG", "1")


@pytest.fixture
def first_witness(monkeypatch):
    """A search for a witness stops at its first flawless find, and seeks no shorter one."""
    monkeypatch.setattr("nj_spec.comparison.witnesses._ENOUGH_FINDS", 1)


@pytest.fixture
def any_witness(monkeypatch):
    """It stops at its first find. Whether there is one does not change."""
    monkeypatch.setattr("nj_spec.comparison.witnesses._PATIENCE", 1)


@pytest.fixture
def rough_lengths(monkeypatch):
    """A sheet for one table tells its length from a few games, for tests that read the rest."""
    monkeypatch.setattr(length, "GAMES", 4)
    length.usual_and_longer.cache_clear()
    yield
    length.usual_and_longer.cache_clear()


@pytest.fixture
def rough_advice(monkeypatch):
    """The search for chips plays a hundred games a try."""
    monkeypatch.setattr("nj_spec.simulation.advice._ROUNDS_A_TRY", 100)


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, capsys):
    """Runs a command in this process, in an empty folder."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(folder):
    def make(text, name="variant.yaml"):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return make
