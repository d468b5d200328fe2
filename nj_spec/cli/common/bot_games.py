"""The options that say how bots play, for `run`, `tune` and `diff --measure`."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Annotated

from typer import Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import progress_bar
from nj_spec.files.yaml.numbers import read_sizes
from nj_spec.language import Language, Phrase
from nj_spec.problems import bad_option, refusal
from nj_spec.simulation.experiment import Conditions
from nj_spec.simulation.workers import WorkerError, all_cores


@dataclass(frozen=True)
class BotGames:
    language: Language
    players: Annotated[str | None, Option("--players", metavar="N")] = None
    games: Annotated[int | None, Option("--games", metavar="N")] = None
    seed: Annotated[int, Option("--seed", metavar="N")] = 1
    bot: Annotated[list[str] | None, Option("--bot", metavar="NAME")] = None
    forget: Annotated[str, Option("--forget", metavar="P")] = "5%"
    minutes_per_round: Annotated[str | None, Option("--minutes-per-round", metavar="N")] = None
    target_rounds: Annotated[int | None, Option("--target-rounds", metavar="N")] = None
    target_minutes: Annotated[int | None, Option("--target-minutes", metavar="N")] = None
    skill: Annotated[bool, Option("--skill")] = False
    record: Annotated[str | None, Option("--record", metavar="FILE")] = None
    jobs: Annotated[int | None, Option("--jobs", metavar="N")] = None

    def conditions(self) -> Conditions:
        if self.target_rounds is not None and self.target_minutes is not None:
            raise options.misuse("options-clash", one="--target-rounds", other="--target-minutes")
        bots = tuple(options.bot(name) for listed in self.bot or () for name in listed.split(","))
        chance = _decimal(self.forget.removesuffix("%"))
        chance = chance / 100 if chance and self.forget.endswith("%") else chance
        if chance is None or chance > 1:
            raise bad_option("--forget", self.forget, Phrase("problems.expected.chance"))
        pace = _decimal(self.minutes_per_round or "")
        if pace is None and self.minutes_per_round is not None:
            expected = Phrase("problems.expected.between", {"low": 0.1, "high": 1440})
            raise bad_option("--minutes-per-round", self.minutes_per_round, expected)
        return Conditions(self.seed, bots or Conditions.bots, chance, pace)

    def sizes(self) -> list[int]:
        """As a file gives them: `4`, `4,6` or `4-6`."""
        if self.players is None:
            return []
        return read_sizes(self.players) or options.numbers("--players", self.players)

    @property
    def workers(self) -> int:
        return all_cores() if self.jobs is None else self.jobs

    @contextmanager
    def under_way(self, label: str = "cli.playing") -> Iterator[Callable[[int, int], None] | None]:
        """Gives the progress bar's callback, on a terminal, and words a worker's death."""
        bar = progress_bar(self.language.say(label))
        try:
            with bar if sys.stderr.isatty() else nullcontext() as progress:
                yield progress
        except WorkerError:
            raise refusal("worker-died") from None


_PLAY = "games seed bot forget minutes_per_round"
ForMeasuring = Annotated[BotGames, options.Group(BotGames, f"{_PLAY} jobs")]
ForReporting = Annotated[
    BotGames,
    options.Group(BotGames, f"players {_PLAY} target_rounds target_minutes skill record jobs"),
]


def _decimal(text: str) -> float | None:
    number = re.fullmatch(r"\s*([0-9]{0,9}[.,]?[0-9]{1,12})\s*", text)
    return float(number[1].replace(",", ".")) if number else None
