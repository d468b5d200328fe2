"""The options that several commands share. Their help is in the catalogues, under their names."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from nj_spec.files.guard import guard
from nj_spec.language import LANGUAGES, Phrase
from nj_spec.problems import InputError, Problem, any_of

if TYPE_CHECKING:
    from nj_spec.game.turn import UserBot
    from nj_spec.simulation.experiment import Conditions


class UsageError(InputError):
    """The command line is at fault, not what it names."""


def misuse(code: str, /, **blanks: Any) -> UsageError:
    return UsageError([Problem(code, None, blanks)])


def one_of(option: str, value: str, choices: Sequence[str]) -> str:
    if value.lower() not in choices:
        raise misuse("bad-option", option=option, value=value, expected=any_of(choices))
    return value.lower()


def _check_language(value: str | None) -> str | None:
    return None if value is None else one_of("--lang", value, LANGUAGES)


def _allow_replacing(asked: bool) -> bool:
    guard().force = asked
    return asked


VariantName = Annotated[str, Argument(metavar="VARIANT")]
VariantNames = Annotated[list[str], Argument(metavar="VARIANT...")]
Lang = Annotated[str | None, Option("--lang", metavar="fr|en", callback=_check_language)]
Output = Annotated[str | None, Option("-o", "--output", metavar="FILE")]
Force = Annotated[bool, Option("--force", callback=_allow_replacing)]
Format = Annotated[str | None, Option("--format", metavar="txt|md|html|pdf")]
Json = Annotated[bool, Option("--json")]
Paper = Annotated[str, Option("--paper", metavar="a4|letter")]
Large = Annotated[bool, Option("--large")]
Players = Annotated[int | None, Option("--players", metavar="N")]
Games = Annotated[int | None, Option("--games", metavar="N")]
Seed = Annotated[int, Option("--seed", metavar="N")]
Bots = Annotated[list[str] | None, Option("--bot", metavar="NAME")]
Forget = Annotated[str, Option("--forget", metavar="P")]
MinutesPerRound = Annotated[str | None, Option("--minutes-per-round", metavar="N")]
TargetRounds = Annotated[int | None, Option("--target-rounds", metavar="N")]
TargetMinutes = Annotated[int | None, Option("--target-minutes", metavar="N")]
Skill = Annotated[bool, Option("--skill")]
Record = Annotated[str | None, Option("--record", metavar="FILE")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N")]


def numbers(option: str, text: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
        raise misuse(
            "bad-option", option=option, value=text, expected=Phrase("problems.expected.list")
        )
    return [int(part) for part in parts]


def sizes(text: str) -> list[int]:
    """Table sizes, as a file gives them: `4`, `4,6` or `4-6`."""
    from nj_spec.files.yaml.numbers import read_sizes

    return read_sizes(text) or numbers("--players", text)


def bot(text: str) -> "str | UserBot":
    """A built-in bot's name, or the function that FILE.py:FUNCTION names."""
    from nj_spec.bots.roster import built_in
    from nj_spec.cli.common.bot_files import file_bot

    if re.search(r"(?i)\.py\s*(:[^:]*)?$", text):
        return file_bot(text.strip())
    built_in(name := text.strip().lower(), "FILE.py:FUNCTION")
    return name


def conditions(seed: int, bots: list[str] | None, forget: str, minutes: str | None) -> "Conditions":
    from nj_spec.simulation.experiment import Conditions

    names = tuple(bot(name) for listed in bots or () for name in listed.split(","))
    chance = _decimal(forget.removesuffix("%"))
    chance = chance / 100 if chance and forget.endswith("%") else chance
    if chance is None or chance > 1:
        expected = Phrase("problems.expected.chance")
        raise misuse("bad-option", option="--forget", value=forget, expected=expected)
    pace = None if minutes is None else _decimal(minutes)
    if pace is None and minutes is not None:
        expected = Phrase("problems.expected.between", {"low": 0.1, "high": 1440})
        raise misuse("bad-option", option="--minutes-per-round", value=minutes, expected=expected)
    return Conditions(seed, names or Conditions.bots, chance, pace)


def check_one_target(rounds: int | None, minutes: int | None) -> None:
    if rounds is not None and minutes is not None:
        raise misuse("options-clash", one="--target-rounds", other="--target-minutes")


def _decimal(text: str) -> float | None:
    number = re.fullmatch(r"\s*([0-9]{0,9}[.,]?[0-9]{1,12})\s*", text)
    return float(number[1].replace(",", ".")) if number else None
