"""Diagnostics: what is wrong, where, and how to fix it, in either language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from nj_spec.language import Phrase, speak
from nj_spec.language.safety import inert

_EXCERPT_WIDTH = 100


@dataclass(frozen=True)
class Place:
    """Lines and columns count from 1. A whole file, or a mapping, has neither."""

    file: str
    line: int | None = None
    column: int | None = None
    length: int = 1
    excerpt: str | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)

    def points_at(self, text: str) -> bool:
        """Whether this is what the line has here."""
        return (self.excerpt or "").startswith(text, (self.column or 1) - 1)

    def underlined(self) -> tuple[str, str]:
        """The line, cut around the fault if it is long, and the carets to put under it."""
        from rich.cells import cell_len

        line, start = self.excerpt or "", (self.column or 1) - 1
        left = max(0, start - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
        right = left + _EXCERPT_WIDTH
        before = "…" * (left > 0) + inert(line[left:start].replace("\t", "    "))
        fault = inert(line[start : min(start + self.length, right)])
        after = inert(line[start + self.length : right]) + "…" * (len(line) > right)
        return before + fault + after, " " * cell_len(before) + "^" * max(1, cell_len(fault))


@dataclass(frozen=True)
class Problem:
    """One mistake. `code` is stable, and is the same in both languages."""

    code: str
    place: Place | None = None
    blanks: Mapping[str, Any] = field(default_factory=dict, hash=False)
    severity: Literal["error", "warning"] = "error"
    hint: Phrase | None = field(default=None, hash=False)
    """A fix for this very case, in place of the code's usual one."""
    notes: tuple[Phrase, ...] = field(default=(), hash=False)
    rule: str | None = None
    round: int | None = None
    move: int | None = None

    def cause(self, lang: str = "en") -> str:
        language = speak(lang)
        cause = language.say(f"problems.{self.code}.cause", **self.blanks)
        if self.round:
            key = "problems.at.move" if self.move else "problems.at.round"
            cause = language.say(key, round=str(self.round), move=str(self.move), cause=cause)
        return inert(cause)

    def fix(self, lang: str = "en") -> str:
        hint = self.hint or Phrase(f"problems.{self.code}.fix", self.blanks)
        return inert(speak(lang).words(hint))

    def message(self, lang: str = "en") -> str:
        """The cause, the notes and the fix, on one line."""
        return " ".join([self.cause(lang), *self._notes(lang), self.fix(lang)])

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        place = self.place or Place("")
        where = {"file": place.file or None, "line": place.line, "column": place.column}
        what = {"rule": self.rule, "message": self.message(lang)}
        return {"severity": self.severity, "code": self.code, **where, **what}

    def show(self, lang: str = "en") -> str:
        """The whole diagnostic, with the line underlined."""
        say, place = speak(lang).say, self.place
        margin = " " * len(str(place.line or "") if place else "")
        lines = [say(f"problems.label.{self.severity}", code=self.code, text=self.cause(lang))]
        if place and place.file:
            lines.append(f"{margin}--> {inert(str(place))}")
        if place and place.excerpt is not None:
            excerpt, carets = place.underlined()
            lines += [f"{margin} |", f"{place.line or ''} | {excerpt}", f"{margin} | {carets}"]
        lines += [f"{margin} = {say('problems.label.note', text=n)}" for n in self._notes(lang)]
        lines.append(f"{margin} = {say('problems.label.fix', text=self.fix(lang))}")
        return "\n".join(lines)

    def _notes(self, lang: str) -> list[str]:
        return [inert(speak(lang).words(note)) for note in self.notes]


class InputError(ValueError):
    """A variant, a record or a request that nj-spec refuses. `problems` says why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n\n".join(problem.show() for problem in self.problems)


def refusal(
    code: str, place: Place | None = None, /, *, hint: Phrase | None = None, **blanks: Any
) -> InputError:
    return InputError([Problem(code, place, blanks, hint=hint)])


def brief(text: str) -> str:
    """A user's word, short enough to quote in a message."""
    return text if len(text) <= 60 else text[:59] + "…"


def bad_option(option: str, value: Any, expected: Phrase) -> InputError:
    return refusal("bad-option", option=option, value=value, expected=expected)


def any_of(choices: Iterable[str]) -> Phrase:
    """What an option expects, when it is one of a few words."""
    return Phrase("problems.expected.choice", {"options": [f"`{each}`" for each in choices]})


def check_range(option: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        expected = Phrase("problems.expected.between", {"low": low, "high": high})
        raise bad_option(option, value, expected)
