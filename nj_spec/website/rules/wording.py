"""Problems in a visitor's words: no key, no code, and a button for the fix where there is one."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from nj_spec.cards import INDEX, PACK
from nj_spec.documents.blocks import capitalised
from nj_spec.documents.questions.draft import base_variant
from nj_spec.files.variants.writer import yaml_value
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.problems import Problem
from nj_spec.rules import checks
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NONE, CardList, Denominations, EntryTable, Number, TableSizes
from nj_spec.rules.payments import OWN
from nj_spec.rules.phrases import label, value_phrase
from nj_spec.rules.resolved import DEFAULTS, Rules
from nj_spec.website.rules.answers import Answer, State, form_value

Worded = dict[str, Any]
Fix = tuple[str, dict[str, Answer | None]]

_OF_FILES_ONLY = ("nothing-to-remove", "clubs-box", "boxes-kept", "text-cut-by-comment")
"""Warnings about how a file is typed, which a form cannot get wrong."""
_PLAIN_ALREADY = ("broken-link", "broken-game", "broken-match", "newer-game", "rules-unfinished")
_MISTYPED = ("bad-value", "no-value", "ambiguous-number", "number-too-long", "wrong-shape")
_USUAL_PURSE = DEFAULTS.chips_start // DEFAULTS.stake_total
"""How many rounds of stakes a player usually starts with."""


def in_form(
    problems: tuple[Problem, ...], state: State, rules: Rules | None, language: Language
) -> list[Worded]:
    """`rules` are those that the answers make, if they make any."""
    conflicts = list(checks.warnings(rules)) if rules and problems else []
    worded = []
    for problem in (problem for problem in problems if problem.code not in _OF_FILES_ONLY):
        same = (c for c in conflicts if (c.code, c.blanks) == (problem.code, problem.blanks))
        settings = next((conflict.settings for conflict in same), ())
        keys = [problem.rule, *checks.CONFLICTS.get(problem.code, (key for key, _ in settings))]
        fixes = _Fixes(state, language).of(problem)
        entry = {
            **plainly(problem, language),
            "rules": list(dict.fromkeys(filter(None, keys))),
            "fixes": [{"label": text, "answers": answers} for text, answers in fixes],
        }
        worded += [entry] * (entry not in worded)
    return worded


def plainly(problem: Problem, language: Language) -> Worded:
    text = inert(_cause(problem, language))
    return {"severity": problem.severity, "code": problem.code, "text": text}


def _cause(problem: Problem, language: Language) -> str:
    say, blanks = language.say, problem.blanks
    if problem.code == "written-twice" and problem.rule:
        word = blanks["word"]
        if problem.rule in (OWN, "chips.denominations"):
            return say("site.problem.twice", word=word)
        if word in INDEX:
            return capitalised(say("site.problem.card-twice", card=word))
        return say("site.problem.size-twice", size=word)
    if problem.rule and problem.code in _MISTYPED:
        return _expected(problem.rule, language)
    if problem.code in _PLAIN_ALREADY:
        return problem.message(language.code)
    if problem.code == "no-effect" and blanks["key"] == OWN:
        return say("site.problem.no-effect-payment", what=blanks["what"], reason=blanks["reason"])
    if problem.code == "no-effect" and (entry := blanks["what"].blanks["entry"]) in INDEX:
        return say("site.problem.no-effect-card", card=entry, reason=blanks["reason"])
    if language.has(f"site.problem.{problem.code}"):
        return say(f"site.problem.{problem.code}", **blanks)
    cause = problem.cause(language.code)
    for key in RULES:
        cause = cause.replace(f"`{key}`", say("words.quoted", text=label(language, key)))
    return say("site.problem.unreadable") if "`" in cause else cause


def _expected(key: str, language: Language) -> str:
    kind = RULES[key].kind
    if isinstance(kind, Denominations):
        return language.say("site.problem.denominations", most=kind.most, high=kind.amount.high)
    number = kind.entry if isinstance(kind, EntryTable) else kind
    if isinstance(number, Number):
        what = "numbers" if isinstance(kind, EntryTable) else "number"
        return language.say(f"site.problem.{what}", low=number.low, high=number.high)
    return language.say(f"site.problem.{'sizes' if isinstance(kind, TableSizes) else 'unreadable'}")


class _Fixes:
    def __init__(self, state: State, language: Language) -> None:
        self._answers, self._language = state["answers"], language
        self._base = base_variant(state["base"]).rules

    def of(self, problem: Problem) -> list[Fix]:
        fixes = list(self._particular(problem))
        if not fixes and problem.rule and problem.rule in self._answers:
            fixes.append((self._say("restore"), {problem.rule: None}))
        return fixes

    def _particular(self, problem: Problem) -> Iterator[Fix]:
        code, blanks = problem.code, problem.blanks
        if code in checks.SETTLED_BY:
            key, value = checks.SETTLED_BY[code]
            said = value_phrase(self._language, key, value)
            text = self._say("choose", label=label(self._language, key), value=said)
            yield text, {key: yaml_value(key, value)}
            if code == "nothing-to-forget":
                call = value_phrase(self._language, "claim.by", "call")
                yield capitalised(call), {"claim.by": "call"}
        elif code == "too-many-payments":
            yield self._say("first", n=blanks["most"]), {OWN: self._shown(OWN)[: blanks["most"]]}
        elif code in ("payment-box-missing", "payment-card-without-box"):
            card = blanks["card"]
            if card in PACK:
                stake = str(self._base.board_stakes.get(card, 1))
                yield self._say("box", card=card), self._with_entries("board.stakes", {card: stake})
            yield self._drop(blanks["title"])
        elif code == "no-effect" and blanks["key"] == OWN:
            yield self._drop(blanks["what"].blanks["entry"])
        elif code == "chips-under-stake":
            chips = _USUAL_PURSE * blanks["total"]
            if RULES["chips.start"].kind.accepts(chips):
                yield self._say("chips", n=chips), {"chips.start": str(chips)}
        elif code == "no-chips-row":
            yield self._chips_for(blanks["sizes"])
        elif code == "deal-too-large":
            yield self._deal({blanks["size"]: blanks["most"]})
        elif code in ("no-deal-row", "elimination-stops-early", "one-card-hand"):
            yield self._deal({size: checks.suggested_hand(size) for size in blanks["sizes"]})
        elif code == "unused-deal-row":
            size = str(blanks["size"])
            sizes = sorted({*str(self._shown("players")).split(","), size}, key=int)
            yield self._say("also-for", size=size), {"players": ",".join(sizes)}
            yield self._say("remove"), self._with_entries("deal.cards", {size: NONE})
        elif code == "no-effect":
            yield self._say("remove"), self._without(blanks["key"], blanks["what"])
        elif code == "written-twice" and problem.rule:
            rows = self._shown(problem.rule)
            once = list({row[0]: list(row) for row in rows}.values())
            yield self._say("once"), {problem.rule: once}

    def _drop(self, title: str) -> Fix:
        others = [row for row in self._shown(OWN) if row[0] != title]
        return self._say("drop", title=title), {OWN: others or None}

    def _chips_for(self, sizes: list[int]) -> Fix:
        """As much as at the nearest table that has an amount."""
        known = {int(size): chips for size, chips in self._shown("chips.start")}
        added = {size: known[min(known, key=lambda each: abs(each - size))] for size in sizes}
        each = [Phrase("site.fix.purse", {"size": size, "n": n}) for size, n in added.items()]
        rows = [[str(size), chips] for size, chips in sorted((known | added).items())]
        return self._say("deal", hands=each), {"chips.start": rows}

    def _deal(self, hands: Mapping[int, int]) -> Fix:
        each = [Phrase("site.fix.hand", {"size": size, "n": n}) for size, n in hands.items()]
        entries = {str(size): str(cards) for size, cards in hands.items()}
        return self._say("deal", hands=each), self._with_entries("deal.cards", entries)

    def _without(self, key: str, what: Phrase) -> dict[str, Answer | None]:
        """The answer with its idle part back at the usual game's."""
        rule, entry = RULES[key], what.blanks["entry"]
        if isinstance(rule.kind, CardList):
            return {key: [list(row) for row in self._shown(key) if row != [entry]]}
        if entry is not None:
            return self._with_entries(key, {str(entry): str(rule.default.get(entry, NONE))})
        return {key: yaml_value(key, rule.default)}

    def _with_entries(self, key: str, entries: dict[str, str]) -> dict[str, Answer | None]:
        answer = self._answers.get(key, {})
        if isinstance(answer, dict):
            return {key: answer | entries}
        return {key: [[entry, n] for entry, n in (dict(answer) | entries).items() if n != NONE]}

    def _shown(self, key: str) -> Any:
        return self._answers.get(key, form_value(self._base, key))

    def _say(self, key: str, **blanks: Any) -> str:
        return self._language.say(f"site.fix.{key}", **blanks)


def hands_note(rules: Rules, base: Rules, language: Language) -> list[Worded]:
    """Whoever adds a number of players is told how many cards that takes."""
    added = [size for size in rules.players if size not in base.players]
    hands = [
        language.say("site.problem.hands", size=size, n=rules.deal_cards[size])
        for size in added
        if not rules.deal_whole_pack
    ]
    see = {"label": language.say("site.fix.see-deal"), "rule": "deal.cards"}
    text = " ".join(hands)
    note = {"severity": "note", "code": "hands", "text": text, "rules": ["players"], "see": see}
    return [note] if hands else []


def in_file(problem: Problem, language: Language) -> Worded:
    """Whoever typed a file knows its words, but has no command line here."""
    own = f"site.file.{problem.code}"
    if language.has(own):
        text = language.say(own, **problem.blanks)
    else:
        fix = problem.fix(language.code)
        text = (
            f"{problem.cause(language.code)} {'' if re.search('`nj-spec ', fix) else fix}".strip()
        )
    worded = {"severity": problem.severity, "code": problem.code, "text": inert(text)}
    if (place := problem.place) and place.line and place.excerpt is not None:
        worded["text"] = language.say("site.file.line", n=str(place.line), text=worded["text"])
        worded["excerpt"] = "\n".join(place.underlined())
    return worded
