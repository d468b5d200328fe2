"""The options that several commands share. Their help is in the catalogues, under their names."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Argument, Option

from nj_spec.files.guard import guard
from nj_spec.language import LANGUAGES, Phrase
from nj_spec.problems import InputError, Problem, any_of, bad_option

if TYPE_CHECKING:
    from nj_spec.game.turn import UserBot


class Group(NamedTuple):
    """Marks a command's parameter as standing for several options."""

    make: Callable[..., Any]
    """Takes the language and the options, and gives the parameter's value."""
    names: str
    """Which of its parameters the command offers, in the order of its help."""


class UsageError(InputError):
    """The command line is at fault, not what it names."""


def misuse(code: str, /, **blanks: Any) -> UsageError:
    return UsageError([Problem(code, None, blanks)])


def one_of(option: str, value: str, choices: Sequence[str]) -> str:
    if value.lower() not in choices:
        raise bad_option(option, value, any_of(choices))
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
Details = Annotated[bool, Option("--details")]
Size = Annotated[str | None, Option("--size", metavar="POINTS")]
Font = Annotated[str, Option("--font", metavar="serif|sans")]
LowInk = Annotated[bool, Option("--low-ink")]
Players = Annotated[int | None, Option("--players", metavar="N")]


def between(option: str, text: str | None, low: int, high: int) -> float | None:
    """Whatever is wrong with it, the error gives the range."""
    if text is None:
        return None
    found = re.fullmatch(r"(?i)\s*([0-9]{1,4}(?:[.,][0-9]+)?)\s*(?:pt)?\s*", text)
    if not found or not low <= (number := float(found[1].replace(",", "."))) <= high:
        raise bad_option(
            option, text, Phrase("problems.expected.between", {"low": low, "high": high})
        )
    return number


def numbers(option: str, text: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
        raise bad_option(option, text, Phrase("problems.expected.list"))
    return [int(part) for part in parts]


def bot(text: str) -> "str | UserBot":
    """A built-in bot's name, or the function that FILE.py:FUNCTION names."""
    from nj_spec.bots.roster import built_in
    from nj_spec.cli.common.bot_files import file_bot

    if re.search(r"(?i)\.py\s*(:[^:]*)?$", text):
        return file_bot(text.strip())
    built_in(name := text.strip().lower(), "FILE.py:FUNCTION")
    return name
