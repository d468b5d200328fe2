"""`new`: questions in, a variant file out."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument

from nj_spec.cli.common.console import Destination, show_problems
from nj_spec.cli.common.payment_prompts import PaymentPrompts
from nj_spec.cli.common.prompts import Prompts
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.event.kit import kit
from nj_spec.documents.phrases import change_line, rule_phrase
from nj_spec.documents.questions.draft import Draft, draft, rules_so_far
from nj_spec.documents.questions.memory import DONT_KNOW, Memory
from nj_spec.documents.questions.payments import Terms, payments_answer
from nj_spec.documents.questions.questionnaire import Question, questions
from nj_spec.documents.questions.short_games import short_games
from nj_spec.documents.sheet.clauses import custom
from nj_spec.files.saving import check_writable, save
from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.loader import load_bundled
from nj_spec.files.variants.writer import yaml_value
from nj_spec.files.yaml.decoding import from_system
from nj_spec.files.yaml.keys import INSTEAD
from nj_spec.files.yaml.paths import typed_path
from nj_spec.files.yaml.spelling import fold
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.output.formats import can_make_pdf
from nj_spec.problems import InputError
from nj_spec.rules import RULES, Rules, Variant
from nj_spec.rules.checks import CONFLICTS
from nj_spec.rules.payments import OWN


def command(language: Language, file: Annotated[str, Argument(metavar="FILE")]) -> int:
    path = typed_path(file if re.search(r"(?i)\.ya?ml$", file) else f"{file}.yaml")
    check_writable(path)
    interview = _Interview(language)
    if not interview.may_write(path):
        interview.say("new.kept", path=path)
        return 1
    result = interview.conduct(from_system(path.stem))
    save(path, result.yaml, agreed=True)
    interview.say("new.written", path=path)
    interview.offer_sheet(result, path)
    return 0


class _Interview(Prompts):
    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._questions = {question.key: question for question in questions(language)}
        self._base = GAMES[0]
        self._answers: dict[str, str] = {}
        self._remembered: dict[str, str] = {}
        self._instead: dict[str, str] = {}
        self._payments: list[Terms] = []
        self._closest = language.say("cli.new.closest")

    def conduct(self, suggested_name: str) -> Draft:
        language = self.language
        self.say("new.welcome")
        self._recall()
        print()
        self.say("new.name")
        name = self.read(suggested_name) or suggested_name
        # A question that offered only what the games say has yet to be asked in full.
        done = [key for key, said in self._remembered.items() if said or RULES[key].kind.choices]
        left = [q for q in self._questions.values() if q.key not in (*done, OWN)]
        self._ask_all(question for question in left if question.rule.common)
        others = [question for question in left if not question.rule.common]
        print()
        rules = self._rules_so_far()
        if self.confirm("new.more", default=False, n=sum(q.rule.applies(rules) for q in others)):
            self._ask_all(others)
        self._ask(self._questions[OWN])
        self._settle_conflicts()
        self._offer_chips()
        print()
        self.say("new.notes")
        notes = list(iter(self.read, ""))
        result = draft(self._base, self._answers, name, notes, language, instead=self._instead)
        if result.variant is None:
            raise InputError(result.problems)
        self._sum_up(result.variant)
        show_problems(result.problems, language)
        return result

    def _recall(self) -> None:
        """Finds the game to start from, and keeps the answers that depart from it."""
        language, remembered = self.language, self._remembered
        while question := (memory := Memory(remembered)).next_question(language):
            self._choose_among(question, DONT_KNOW, remembered)
        print(f"\n{inert(memory.verdict(language))}")
        self._base = memory.base
        if not self.confirm("new.start-from", default=True):
            games = {each.id: language.words(each.game.name) for each in memory.nearest.games}
            self._base = self.choose(language.say("cli.new.base"), games, self._base)
        departures = memory.departures(self._base)
        self._answers = {key: yaml_value(key, value) for key, value in departures.items()}

    def _offer_chips(self) -> None:
        if found := short_games(self._rules_so_far()):
            print(f"\n{found.warning(self.language)}")
            if self.confirm("new.more-chips", default=False, n=found.chips):
                self._answers["chips.start"] = yaml_value("chips.start", found.value)

    def _sum_up(self, variant: Variant) -> None:
        """It also shows what was filled in unasked, such as the deal for two."""
        base = load_bundled(self._base)
        if variant.house_rules or variant.instead:
            print()
            self.say("new.summary", base=base.name)
        for key in variant.house_rules:
            print("  " + plain_text(change_line(self.language, key, variant.rules, base.rules)))
        for key in variant.instead:
            print("  " + plain_text(custom(variant, self.language, key)))
        print()

    def offer_sheet(self, result: Draft, path: Path) -> None:
        sheet = path.with_suffix(".pdf" if can_make_pdf() else ".html")
        try:
            wanted = self.confirm("new.sheet", default=True, path=sheet) and self.may_write(sheet)
        except InputError:  # the input ended, but the variant is safe
            wanted = False
        if wanted and result.variant:
            Destination(self.language, str(sheet)).send_document(kit(result.variant, self.language))
        self.say("new.later", path=path, sheet=sheet)

    def _ask_all(self, asked: Iterable[Question]) -> None:
        phase = ""
        for question in asked:
            if not question.rule.applies(self._rules_so_far()):
                continue
            if not question.rule.common and question.rule.phase != phase:
                phase = question.rule.phase
                print(f"\n— {self.language.say(f'rules.phase.{phase}')} —")
            self._ask(question)

    def _draft(self, answers: Mapping[str, str]) -> Draft:
        return draft(self._base, answers, "", (), self.language)

    def _rules_so_far(self) -> Rules:
        return rules_so_far(self._base, self._answers)

    def _current(self, key: str) -> str:
        return self._answers.get(key) or yaml_value(key, load_bundled(self._base).rules.whole(key))

    def _ask(self, question: Question) -> None:
        key, otherwise = question.key, self.language.say("questions.otherwise")
        if key == OWN:
            self._payments = PaymentPrompts(self, self._rules_so_far(), self._payments).conduct()
            self._answers.pop(key, None)
            self._answers |= {key: payments_answer(self._payments)} if self._payments else {}
            return
        if question.rule.kind.choices:  # numbers are typed, or they would pass for a choice's
            self._choose_among(question, self._current(key), self._answers)
            return
        rules = load_bundled(self._base).rules
        current = self._answers.get(key) or rule_phrase(self.language, rules, key)
        print(f"\n{question.text}")
        self.say("new.type", expected=question.expected)
        while not self.doesnt_know(answer := self.read(current)):
            if fold(answer) in (fold(otherwise), self.language.say("cli.new.otherwise")):
                self._ask_instead(key)
                print(self._closest)
                continue
            # A conflict may yet be settled by a later answer; a misspelling cannot.
            problems = self._draft({key: answer}).problems
            faults = [p for p in problems if p.severity == "error" and p.code not in CONFLICTS]
            if not faults:
                self._answers[key] = answer
                return
            print(faults[0].message(self.language.code))

    def _choose_among(self, question: Question, current: str, answers: dict[str, str]) -> None:
        key, options = question.key, question.options
        offered = {**options, INSTEAD: self.language.say("questions.otherwise")}
        word = fold(self.language.say("cli.new.otherwise"))

        def meanings(text: str) -> list[str]:
            return [INSTEAD] if fold(text) == word else question.meanings(text)

        if (answer := self.choose(question.text, offered, current, meanings)) == INSTEAD:
            self._ask_instead(key)
            answer = self.choose(self._closest, options, current, question.meanings)
        if answer != current or answer == DONT_KNOW:
            answers[key] = answer

    def _ask_instead(self, key: str) -> None:
        print(self.language.say("questions.instead"))
        self._instead[key] = self.read()

    def _settle_conflicts(self) -> None:
        while True:
            problems = self._draft(self._answers).problems
            errors = [problem for problem in problems if problem.severity == "error"]
            if not errors:
                return
            print(f"\n{errors[0].cause(self.language.code)}")
            self.say("new.conflict")
            for key in CONFLICTS.get(errors[0].code) or [errors[0].rule or "players"]:
                self._ask(self._questions[key])
                after = self._draft(self._answers).problems
                if errors[0].code not in [problem.code for problem in after]:
                    break
