"""Questions asked in a terminal, and the many ways in which people answer them."""

from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from nj_spec.cli.common.console import read_line
from nj_spec.documents.blocks import capitalised
from nj_spec.files.yaml.spelling import fold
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
        while answer := self.read(self.language.say(f"cli.new.{'yes' if default else 'no'}")):
            if (flag := read_flag(answer)) is not None:
                return flag
            self.say("new.yes-or-no")
        return default

    def may_write(self, path: Path) -> bool:
        return not path.exists() or self.confirm("new.overwrite", default=False, path=path)

    def choose(self, text: str, choices: Mapping[str, str], current: str) -> str:
        values = list(choices)
        print(f"\n{inert(text)}")
        for number, words in enumerate(choices.values(), 1):
            print(f"  {number}. {inert(capitalised(words))}")
        accepted = {fold(s): value for value in values for s in (value, choices[value])}
        accepted |= {str(number): value for number, value in enumerate(values, 1)}
        while answer := self.read(str(values.index(current) + 1)):
            if fold(answer) in accepted:
                return accepted[fold(answer)]
            self.say("new.pick", n=len(values))
        return current
