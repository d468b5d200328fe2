"""`agree`: several variants and a choice on each difference in, one variant file out."""

import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import load_all, show_problems, tell
from nj_spec.cli.common.prompts import Prompts
from nj_spec.comparison.agreement import Agreement, Point
from nj_spec.documents.questions.agreement import clash_problem, goes_with, settled, topic, ways
from nj_spec.files.saving import claim, save
from nj_spec.files.yaml.decoding import from_system
from nj_spec.files.yaml.paths import typed_path
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.problems import Problem, bad_option


def command(
    language: Language,
    variants: options.VariantNames,
    *,
    output: Annotated[str, Option("-o", "--output", metavar="FILE")],
    take: Annotated[list[str] | None, Option("--take", metavar="RULE=N")] = None,
    rest: Annotated[int | None, Option("--rest", metavar="N")] = None,
    name: Annotated[str | None, Option("--name", metavar="TEXT")] = None,
    force: options.Force = False,  # it acts as it is parsed
) -> int:
    if len(variants) < 2:
        raise options.misuse("one-party")
    path = typed_path(output)
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise bad_option("output", output, Phrase("problems.expected.agreed-file"))
    taken = [_taken(from_system(each)) for each in take or ()]
    agreement = Agreement(load_all(variants, language))
    choices = agreement.taken(taken, rest)
    claim(path)
    if agreement.open_points(choices) and sys.stdin is not None and sys.stdin.isatty():
        _Talks(language, agreement, choices).conduct()
    result = settled(agreement, choices, name and from_system(name), language)
    save(path, result.yaml)
    show_problems((_placed(problem, path) for problem in result.problems), language)
    tell(language, "cli.agree.written", path=path, sheet=path.with_suffix(".pdf"))
    return 0


def _taken(text: str) -> tuple[str, int]:
    if found := re.fullmatch(r"\s*(.+?)\s*=\s*([0-9]{1,6})\s*", text):
        return found[1], int(found[2])
    raise bad_option("take", text, Phrase("problems.expected.take"))


def _placed(problem: Problem, path: Path) -> Problem:
    return replace(problem, place=problem.place and replace(problem.place, file=str(path)))


class _Talks(Prompts):
    def __init__(self, language: Language, agreement: Agreement, choices: dict[str, int]) -> None:
        super().__init__(language)
        self._agreement, self._choices = agreement, choices

    def conduct(self) -> None:
        agreement, choices = self._agreement, self._choices
        asked = [point for point in agreement.in_order() if point.key not in choices]
        if not agreement.clashes(choices):
            self.say("agree.welcome", n=len(asked))
        for number, point in enumerate(asked, 1):
            if agreement.clashes(choices):  # among the options: no answer can mend it
                return
            self._ask(point, self.language.say("cli.agree.step", at=number, n=len(asked)))
            self._mend(asked)

    def _mend(self, asked: Iterable[Point]) -> None:
        """Asks again, the latest first, until the answers go together."""
        agreement, choices = self._agreement, self._choices
        while clashes := agreement.clashes(choices):
            problem = clash_problem(agreement, clashes[0], choices, keyed=False)
            if not (again := [point for point in asked if point in clashes[0].points]):
                return
            print(f"\n{problem.cause(self.language.code)}")
            self.say("new.conflict")
            for point in reversed(again):
                self._ask(point, "")
                if not agreement.clashes(choices):
                    break

    def _ask(self, point: Point, step: str) -> None:
        agreement, language = self._agreement, self.language
        offered, sides = {}, {}
        for words, some in ways(agreement, point, language).items():
            names = [language.words(agreement.variants[at].name) for at in some]
            offered[words] = language.say("cli.agree.way", way=words, names=names)
            sides[words] = some[0]
        text = f"{step} {topic(agreement, point, language)}".strip()
        remark = goes_with(agreement, point, language)
        chosen = self.choose(inert(f"{text}. {remark}" if remark else text), offered)
        self._choices[point.key] = sides[chosen]
