"""Plays numbered games in batches, on several cores when there is enough to do.

Results are sums of integers, so they do not depend on how the games were shared out.
"""

import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, Generic, NoReturn, Protocol, TypeVar

from nj_spec.engine.faults import AmountError
from nj_spec.problems import refusal
from nj_spec.simulation.metrics.sums import added

Progress = Callable[[int, int], None]
"""Called with the games played so far, and the games to play."""
Batch = tuple[int, int, int]

_BATCH_SECONDS = 0.04
_QUEUE = 3
"""Batches sent ahead to each worker, so that it never waits for the next."""
_WORTH_WORKERS_SECONDS = 0.6
_MOST_ON_WINDOWS = 60
"""It cannot wait on many more pipes at once."""


Order = TypeVar("Order")
Result = TypeVar("Result")
T_co = TypeVar("T_co", covariant=True)


class Job(Protocol[T_co]):
    def play(self, first: int, last: int) -> T_co:
        """Returns integers, in any shape that `added` can add."""


Work = Sequence[tuple[Job[Any], int]]


class WorkerError(RuntimeError):
    """A worker process died, or failed in a way that the calling process cannot repeat."""


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def play_all(
    work: Sequence[tuple[Job[T_co], int]], jobs: int = 1, progress: Progress | None = None
) -> list[T_co]:
    """Play each job's number of games."""
    plan = _Plan(work, progress)
    try:
        while batch := plan.next_batch():
            plan.record(batch, *_play(work, batch))
            if jobs > 1 and plan.is_long() and _can_be_sent(work):
                _share_out(plan, work, jobs)
    except AmountError:
        raise refusal("amount-too-large") from None
    return plan.sums


class _Plan:
    """Hands out batches that take about the same short time, whatever a game costs."""

    def __init__(self, work: Work, progress: Progress | None) -> None:
        self.sums: list[Any] = [None] * len(work)
        self._games = [games for _, games in work]
        self._handed_out = [0] * len(work)
        self._sizes = [1] * len(work)
        self._progress = progress
        self._played = 0
        self._seconds = 0.0

    def next_batch(self) -> Batch | None:
        for job, first in enumerate(self._handed_out):
            if first < self._games[job]:
                self._handed_out[job] = min(first + self._sizes[job], self._games[job])
                return job, first, self._handed_out[job]
        return None

    def record(self, batch: Batch, sums: Any, seconds: float) -> None:
        job, first, last = batch
        self.sums[job] = sums if self.sums[job] is None else added(self.sums[job], sums)
        games = last - first
        self._sizes[job] = max(1, min(8 * games, int(games * _BATCH_SECONDS / max(seconds, 1e-6))))
        self._played += games
        self._seconds += seconds
        if self._progress:
            self._progress(self._played, sum(self._games))

    def is_long(self) -> bool:
        remaining = self._seconds * (sum(self._games) / self._played - 1)
        return self._seconds > _BATCH_SECONDS / 2 and remaining > _WORTH_WORKERS_SECONDS


def _play(work: Work, batch: Batch) -> tuple[Any, float]:
    job, first, last = batch
    start = time.perf_counter()
    return work[job][0].play(first, last), time.perf_counter() - start


def _can_be_sent(work: object) -> bool:
    """A bot that is a lambda or a local function stays in this process."""
    import pickle

    # A worker begins by running the main script again, which `python -` does not have.
    script = getattr(sys.modules["__main__"], "__file__", None)
    if script == "<stdin>":
        return False
    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _share_out(plan: _Plan, work: Work, jobs: int) -> None:
    task = partial(_play, work)
    with _workers(task, jobs - 1) as pipes:
        _deal_out(task, pipes, plan.next_batch, lambda batch, done: plan.record(batch, *done))


class Pool(Generic[Order, Result]):
    """Does one task on list after list of orders, with the same workers. Use it in a `with`.

    The task is sent once, so it may be large. Orders must be small, or a pipe could fill up.
    """

    def __init__(self, task: Callable[[Order], Result], jobs: int) -> None:
        self._task = partial(_unnumbered, task)
        self._to_start = jobs - 1 if jobs > 1 and _can_be_sent(task) else 0
        self._pipes: list[Any] = []
        self._seconds = 0.0
        self._exits = ExitStack()

    def __enter__(self) -> "Pool[Order, Result]":
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def do(self, orders: Sequence[Order], done: Callable[[Result], None]) -> list[Result]:
        """The results, in order. `done` is told of each as it comes."""
        if self._to_start and self._seconds >= _WORTH_WORKERS_SECONDS:
            self._pipes = self._exits.enter_context(_workers(self._task, self._to_start))
            self._to_start = 0
        start, waiting = time.perf_counter(), enumerate(orders)
        results: dict[int, Result] = {}

        def record(numbered: tuple[int, Order], result: Result) -> None:
            results[numbered[0]] = result
            done(result)

        _deal_out(self._task, self._pipes, lambda: next(waiting, None), record)
        self._seconds += time.perf_counter() - start
        return [results[at] for at in range(len(orders))]


def _unnumbered(task: Callable[[Order], Result], numbered: tuple[int, Order]) -> Result:
    return task(numbered[1])


def _deal_out(
    task: Callable[[Order], Any],
    pipes: list[Any],
    next_order: Callable[[], Order | None],
    record: Callable[[Order, Any], None],
) -> None:
    # This process is one of the jobs: it plays while the others start, and between their answers.
    waiting: dict[Any, list[Order]] = {pipe: [] for pipe in pipes}
    while True:
        own = next_order()
        for pipe in pipes * _QUEUE:
            if len(waiting[pipe]) < _QUEUE and (order := next_order()):
                waiting[pipe].append(order)
                _talk(pipe.send, order)
        if own:
            record(own, task(own))
        elif not any(waiting.values()):
            return
        for pipe in _answering([pipe for pipe in waiting if waiting[pipe]], wait=not own):
            while waiting[pipe] and _talk(pipe.poll):
                order, answer = waiting[pipe].pop(0), _talk(pipe.recv)
                if isinstance(answer, str):
                    _fail_here_too(task, order, answer)
                if answer is None:  # workers cannot load the task, so they get no more
                    pipes.clear()
                record(order, task(order) if answer is None else answer)


def _answering(busy: list[Any], *, wait: bool) -> list[Any]:
    if not busy:
        return []
    from multiprocessing import connection

    return connection.wait(busy, None if wait else 0)


def _fail_here_too(task: Callable[[Order], Any], order: Order, report: str) -> NoReturn:
    """Pickling loses an exception's traceback, and often its type. Games repeat, so replay it."""
    task(order)
    raise WorkerError(f"a batch of games failed in a worker process, and not here:\n{report}")


def _talk(action: Callable[..., Any], *message: Any) -> Any:
    try:
        return action(*message)
    except (EOFError, OSError):
        raise WorkerError("a worker process died") from None


@contextmanager
def _workers(task: Callable[[Any], Any], count: int) -> Iterator[list[Any]]:
    import pickle
    from multiprocessing import get_context

    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    context = get_context("spawn")
    pipes, processes, pickled = [], [], pickle.dumps(task)
    try:
        with _interrupts_held():
            for _ in range(count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs, pickled), daemon=True)
                _talk(process.start)
                theirs.close()
                pipes.append(ours)
                processes.append(process)
        yield list(pipes)
    finally:
        for process in processes:
            process.kill()
        for process, pipe in zip(processes, pipes, strict=True):
            process.join()
            pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the block, so a Ctrl-C while they start cannot make them print."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any, pickled: bytes) -> None:
    import pickle

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        task = pickle.loads(pickled)
    except Exception:
        # A bot typed in a notebook or at the prompt exists only in the process that has it.
        task = None
    try:
        while True:
            order = pipe.recv()
            try:
                answer = task and task(order)
            except Exception:
                answer = traceback.format_exc()
            pipe.send(answer)
    except (EOFError, OSError):
        return  # the parent is gone
