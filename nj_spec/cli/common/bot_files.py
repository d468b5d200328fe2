"""A user's own bot, named on the command line as FILE.py:FUNCTION."""

import os
import sys
import traceback
from dataclasses import dataclass
from functools import cached_property, lru_cache
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any

from nj_spec.files.yaml.decoding import read_text
from nj_spec.files.yaml.paths import typed_path
from nj_spec.files.yaml.spelling import closest
from nj_spec.game.turn import Turn, UserBot
from nj_spec.language import Phrase
from nj_spec.problems import InputError, Place, brief, refusal

_MOST_BYTES = 50_000_000


@dataclass(frozen=True)
class FileBot:
    """It travels to a worker as its two names, and the worker runs the file anew."""

    file: str
    function: str

    @property
    def __name__(self) -> str:
        return f"{self.file}:{self.function}"

    def __reduce__(self) -> tuple[Any, ...]:
        return FileBot, (self.file, self.function)

    def __call__(self, turn: Turn) -> str:
        move = _guarded(self.file, self.choose, turn)
        if not isinstance(move, str) or move not in turn.moves:
            moves = [f"`{each}`" for each in turn.moves]
            raise refusal("bot-illegal", bot=self.__name__, move=brief(repr(move)), moves=moves)
        return move

    @cached_property
    def choose(self) -> UserBot:
        module = _module(self.file, read_text(Path(self.file), _MOST_BYTES))
        found: UserBot | None = getattr(module, self.function, None)
        if callable(found):
            return found
        own = [
            name
            for name, value in vars(module).items()
            if isfunction(value) and value.__module__ == module.__name__
        ]
        meant = closest(self.function, own, cutoff=0.6) or (own[-1] if own else None)
        hint = Phrase("problems.hint.meant", {"word": f"{self.file}:{meant}"}) if meant else None
        code = "no-such-function" if self.function else "function-missing"
        raise refusal(code, hint=hint, path=self.file, word=brief(self.function))


def file_bot(text: str) -> FileBot:
    """Runs the file at once, so that its faults show before any game is played."""
    file, _, function = (text, "", "") if text.lower().endswith(".py") else text.rpartition(":")
    bot = FileBot(_stored(file.strip()), function.strip())
    bot.choose  # noqa: B018
    return bot


def _stored(file: str) -> str:
    """As it was typed, unless the file goes by another name."""
    return file if os.path.exists(file) else str(typed_path(file))


@lru_cache
def _module(file: str, source: str) -> ModuleType:
    """As `python FILE` would run it, with its neighbours importable, but not as `__main__`."""
    module = ModuleType(f"_bot_{len(sys.modules)}")
    module.__file__ = os.path.abspath(file)
    sys.modules[module.__name__] = module
    sys.path.append(os.path.dirname(module.__file__))
    _guarded(file, lambda names: exec(compile(source, file, "exec"), names), vars(module))
    return module


def _guarded(file: str, action: Any, argument: Any) -> Any:
    # What a bot prints must not end up in a report or in JSON.
    stdout, sys.stdout = sys.stdout, sys.stderr
    try:
        return action(argument)
    except (Exception, SystemExit) as error:
        raise _failure(file, error) from error
    finally:
        sys.stdout = stdout


def _failure(file: str, error: BaseException) -> InputError:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    said = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, said = [error.lineno], error.msg
    place = Place(file)
    if lines and (line := lines[-1]):
        source = read_text(Path(file), _MOST_BYTES).split("\n")
        text = "".join(source[line - 1 : line]).rstrip()
        code = text.lstrip()
        place = Place(file, line, len(text) - len(code) + 1, len(code), text)
    return refusal("bot-failed", place, error=f"{type(error).__name__}: {said}"[:300])
