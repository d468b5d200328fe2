"""Questions asked in a terminal, and the many ways in which people answer them."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from nj_spec.cli.common.console import read_line
from nj_spec.documents.blocks import capitalised
from nj_spec.files.yaml.spelling import fold, unaccented
from nj_spec.files.yaml.vocabulary import read_flag
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.problems import refusal


class Prompts:
    def __init__(self, language: Language) -> None:
        self.language = language
        with suppress(ImportError):
            import_module("readline")  # gives `input` its arrow keys

    def say(self, key: str, /, **blanks: Any) -> None:
        print(inert(self.language.say(f"cli.{key}", **blanks)))

    def read(self, default: str = "") -> str:
        typed = read_line(inert(f"[{default}] > " if default else "> "))
        if typed is None:
            raise refusal("input-ended")
        return typed

    def confirm(self, key: str, /, *, default: bool, **blanks: Any) -> bool:
        self.say(key, **blanks)
        shown = self.language.say(f"cli.new.{'yes' if default else 'no'}")
        while not self.doesnt_know(answer := self.read(shown)):
            if (flag := read_flag(answer)) is not None:
                return flag
            self.say("new.yes-or-no")
        return default

    def may_write(self, path: Path) -> bool:
        return not path.exists() or self.confirm("new.overwrite", default=False, path=path)

    def doesnt_know(self, answer: str) -> bool:
        ways = self.language.say("questions.dont-know-ways").split("|")
        return set(answer) <= set("? ") or fold(answer) in map(fold, ways)

    def choose(
        self,
        text: str,
        choices: Mapping[str, str],
        current: str | None = None,
        meanings: Callable[[str], Sequence[str]] = lambda _: (),
    ) -> str:
        """By a choice's number or its words. Whoever does not know keeps `current`, if any."""
        values = list(choices)
        print(f"\n{inert(text)}")
        for number, words in enumerate(choices.values(), 1):
            print(f"  {number}. {inert(capitalised(words))}")
        while True:
            answer = self.read("" if current is None else str(values.index(current) + 1))
            if current is not None and self.doesnt_know(answer):
                return current
            found = _named(answer, choices) or meanings(answer) or _evoked(answer, choices)
            if len(found) == 1:
                return found[0]
            numbers = [values.index(value) + 1 for value in found]
            self.say("new.which" if found else "new.pick", n=len(values), numbers=numbers)


def _named(answer: str, choices: Mapping[str, str]) -> list[str]:
    numbered = [value for n, value in enumerate(choices, 1) if answer.rstrip(".") == str(n)]
    whole = (value for value in choices if fold(answer) in (fold(value), fold(choices[value])))
    return numbered or (list(whole) if fold(answer) else [])


def _evoked(answer: str, choices: Mapping[str, str]) -> list[str]:
    """Those that have all its words. A bare number, a yes or a no is never just one of them."""
    typed = _words(answer)
    if not typed or answer.isdigit() or read_flag(answer) is not None:
        return []
    return [value for value, words in choices.items() if typed <= _words(words)]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", unaccented(text))}
