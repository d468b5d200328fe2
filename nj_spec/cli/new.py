"""`new`: questions in, a variant file out."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from nj_spec.cli.common.console import Destination, read_line, show_problems
from nj_spec.documents.blocks import capitalised, plain_text
from nj_spec.documents.event.kit import kit
from nj_spec.documents.phrases import change_line, rule_phrase
from nj_spec.documents.questions.draft import Draft, draft
from nj_spec.documents.questions.questionnaire import Question, questions
from nj_spec.files.saving import check_writable, save
from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.loader import load_bundled
from nj_spec.files.variants.writer import yaml_value
from nj_spec.files.yaml.decoding import from_system
from nj_spec.files.yaml.spelling import fold
from nj_spec.files.yaml.vocabulary import read_flag
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.output.formats import can_make_pdf
from nj_spec.problems import InputError, refusal
from nj_spec.rules import RULES, Rules, Variant
from nj_spec.rules.checks import CONFLICTS


def command(language: Language, file: Annotated[str, Argument(metavar="FILE")]) -> int:
    path = Path(file if re.search(r"(?i)\.ya?ml$", file) else f"{file}.yaml")
    check_writable(path)
    with suppress(ImportError):
        import_module("readline")  # gives `input` its arrow keys
    interview = _Interview(language)
    if not interview.may_write(path):
        interview.say("kept", path=path)
        return 1
    result = interview.conduct(from_system(path.stem))
    save(path, result.yaml, agreed=True)
    interview.say("written", path=path)
    interview.offer_sheet(result, path)
    return 0


class _Interview:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._questions = {question.key: question for question in questions(language)}
        self._base = GAMES[0]
        self._answers: dict[str, str] = {}

    def say(self, key: str, /, **blanks: Any) -> None:
        print(inert(self._language.say(f"cli.new.{key}", **blanks)))

    def may_write(self, path: Path) -> bool:
        return not path.exists() or self._confirm("overwrite", default=False, path=path)

    def conduct(self, suggested_name: str) -> Draft:
        language = self._language
        self.say("welcome")
        games = {id_: language.words(load_bundled(id_).name) for id_ in GAMES}
        self._base = self._choose(language.say("cli.new.base"), games, self._base)
        print()
        self.say("name")
        name = self._read(suggested_name) or suggested_name
        self._ask_all(q for q in self._questions.values() if q.rule.common)
        others = [question for question in self._questions.values() if not question.rule.common]
        print()
        rules = self._rules_so_far()
        if self._confirm("more", default=False, n=sum(q.rule.applies(rules) for q in others)):
            self._ask_all(others)
        self._settle_conflicts()
        print()
        self.say("notes")
        result = draft(self._base, self._answers, name, list(iter(self._read, "")), language)
        if result.variant is None:
            raise InputError(result.problems)
        self._sum_up(result.variant)
        show_problems(result.problems, language)
        return result

    def _sum_up(self, variant: Variant) -> None:
        """It also shows what was filled in unasked, such as the deal for two."""
        base = load_bundled(self._base)
        if variant.house_rules:
            print()
            self.say("summary", base=base.name)
        for key in variant.house_rules:
            print("  " + plain_text(change_line(self._language, key, variant.rules, base.rules)))
        print()

    def offer_sheet(self, result: Draft, path: Path) -> None:
        sheet = path.with_suffix(".pdf" if can_make_pdf() else ".html")
        try:
            wanted = self._confirm("sheet", default=True, path=sheet) and self.may_write(sheet)
        except InputError:  # the input ended, but the variant is safe
            wanted = False
        if wanted and result.variant:
            Destination(self._language, str(sheet)).send_document(
                kit(result.variant, self._language)
            )
        self.say("later", path=path, sheet=sheet)

    def _ask_all(self, asked: Iterable[Question]) -> None:
        phase = ""
        for question in asked:
            if not question.rule.applies(self._rules_so_far()):
                continue
            if not question.rule.common and question.rule.phase != phase:
                phase = question.rule.phase
                print(f"\n— {self._language.say(f'rules.phase.{phase}')} —")
            self._ask(question)

    def _draft(self, answers: Mapping[str, str]) -> Draft:
        return draft(self._base, answers, "", (), self._language)

    def _rules_so_far(self) -> Rules:
        """While the answers conflict, only the choices among them."""
        if variant := self._draft(self._answers).variant:
            return variant.rules
        chosen = {
            key: value
            for key, answer in self._answers.items()
            for value in RULES[key].kind.choices
            if yaml_value(key, value) == answer
        }
        return load_bundled(self._base).rules.changed(chosen)

    def _current(self, key: str) -> str:
        return self._answers.get(key) or yaml_value(key, load_bundled(self._base).rules.whole(key))

    def _ask(self, question: Question) -> None:
        key = question.key
        if question.options:
            self._answers[key] = self._choose(question.text, question.options, self._current(key))
            return
        rules = load_bundled(self._base).rules
        current = self._answers.get(key) or rule_phrase(self._language, rules, key)
        print(f"\n{question.text}")
        self.say("type", expected=question.expected)
        while answer := self._read(current):
            # A conflict may yet be settled by a later answer; a misspelling cannot.
            problems = self._draft({key: answer}).problems
            faults = [p for p in problems if p.severity == "error" and p.code not in CONFLICTS]
            if not faults:
                self._answers[key] = answer
                return
            print(faults[0].message(self._language.code))

    def _settle_conflicts(self) -> None:
        while True:
            problems = self._draft(self._answers).problems
            errors = [problem for problem in problems if problem.severity == "error"]
            if not errors:
                return
            print(f"\n{errors[0].cause(self._language.code)}")
            self.say("conflict")
            for key in CONFLICTS.get(errors[0].code) or [errors[0].rule or "players"]:
                self._ask(self._questions[key])
                after = self._draft(self._answers).problems
                if errors[0].code not in [problem.code for problem in after]:
                    break

    def _choose(self, text: str, choices: Mapping[str, str], current: str) -> str:
        values = list(choices)
        print(f"\n{text}")
        for number, words in enumerate(choices.values(), 1):
            print(f"  {number}. {capitalised(words)}")
        accepted = {
            fold(spelling): value
            for number, value in enumerate(values, 1)
            for spelling in (str(number), value, choices[value])
        }
        while answer := self._read(str(values.index(current) + 1)):
            if fold(answer) in accepted:
                return accepted[fold(answer)]
            self.say("pick", n=len(values))
        return current

    def _confirm(self, key: str, /, *, default: bool, **blanks: Any) -> bool:
        self.say(key, **blanks)
        while answer := self._read(self._language.say(f"cli.new.{'yes' if default else 'no'}")):
            if (flag := read_flag(answer)) is not None:
                return flag
            self.say("yes-or-no")
        return default

    def _read(self, default: str = "") -> str:
        typed = read_line(inert(f"[{default}] > " if default else "> "))
        if typed is None:
            raise refusal("input-ended")
        return typed
