"""In a terminal, a family's own payments: added, changed, put in order and removed."""

from nj_spec.cli.common.prompts import Prompts
from nj_spec.documents.questions.draft import draft
from nj_spec.documents.questions.payments import (
    SOME,
    Blank,
    Sentence,
    Terms,
    examples,
    listing,
    titled,
)
from nj_spec.files.yaml.spelling import fold
from nj_spec.files.yaml.vocabulary import read_flag
from nj_spec.language.safety import inert
from nj_spec.rules.own_payments import CHIPS, IN_A_ROW, MOST_PAYMENTS
from nj_spec.rules.resolved import Rules


def _yes_or_no(answer: str) -> list[str]:
    return {True: ["add"], False: ["done"], None: []}[read_flag(answer)]


class PaymentPrompts:
    def __init__(self, prompts: Prompts, rules: Rules, payments: list[Terms]) -> None:
        self._prompts, self._language, self._rules = prompts, prompts.language, rules
        self._payments = list(payments)

    def conduct(self) -> list[Terms]:
        question = self._language.say("rules.payments.question")
        while True:
            if self._payments:
                print()
            for terms in self._payments:
                print("  • " + inert(listing(terms, self._language, self._rules)))
            menu = self._menu()
            action = self._prompts.choose(question, menu, "done", _yes_or_no)
            if action == "done" or action not in menu:
                return self._payments
            self._do(action)
            question = self._language.say("cli.new.payments.next")

    def _menu(self) -> dict[str, str]:
        payments, say = self._payments, self._language.say
        room, titles = MOST_PAYMENTS - len(payments), {terms.title for terms in payments}
        menu = {"done": say(f"cli.new.payments.{'done' if payments else 'none'}")}
        menu |= {"add": say("cli.new.payments.add")} if room > 0 else {}
        for name, some in examples(self._language).items():
            if len(some) <= room and not titles.intersection(terms.title for terms in some):
                menu[name] = say("cli.new.payments.example", name=name)
        changes = ["edit", "remove"] * bool(payments) + ["raise"] * (len(payments) > 1)
        return menu | {action: say(f"cli.new.payments.{action}") for action in changes}

    def _do(self, action: str) -> None:
        payments = self._payments
        if action == "add":
            payments.append(self._built(Terms(), payments))
        elif ready := examples(self._language).get(action):
            payments += ready
        else:
            at = self._which(first=int(action == "raise"))
            terms = payments.pop(at)
            if action == "edit":
                payments.insert(at, self._built(terms, payments))
            elif action == "raise":
                payments.insert(at - 1, terms)

    def _which(self, first: int) -> int:
        titles = [terms.title for terms in self._payments]
        if len(offered := titles[first:]) == 1:
            return first
        question = self._language.say("cli.new.payments.which")
        return titles.index(self._prompts.choose(question, {t: t for t in offered}, offered[-1]))

    def _built(self, terms: Terms, others: list[Terms]) -> Terms:
        for key in Terms._fields:
            sentence = Sentence(terms, self._rules, self._language)
            terms = sentence.terms
            for blank in (blank for blank in sentence.blanks if blank.key == key):
                terms = Terms(**terms._asdict() | {key: self._answer(blank, terms)})
        taken = [each.title for each in others]
        [terms] = titled([terms], self._language, taken)
        print(f"\n{terms.sentence(self._language, self._rules)}")
        self._prompts.say("new.payments.name")
        title = self._prompts.read(terms.title) or terms.title
        return titled([terms._replace(title=title)], self._language, taken)[0]

    def _answer(self, blank: Blank, terms: Terms) -> str:
        if blank.takes_cards:
            return self._cards(blank)
        if blank.key == "in_a_row":
            return self._number(blank.question, range(IN_A_ROW.low, IN_A_ROW.high + 1), blank)
        [chosen] = blank.chosen
        if len(blank.options) > 1:
            chosen = self._prompts.choose(blank.question, blank.options, chosen)
        if chosen != SOME:
            return chosen
        print("\n" + self._language.say("questions.payment.how-many"))
        current = terms.chips if terms.chips.isdigit() else "1"
        while answer := self._prompts.read(current):
            if terms._replace(chips=answer).payment.chips in range(CHIPS.low, CHIPS.high + 1):
                return str(int(answer))
            print(self._language.say("questions.payment.bad-number", **vars(CHIPS)))
        return current

    def _number(self, question: str, numbers: range, blank: Blank) -> str:
        print(f"\n{question}")
        [current] = blank.chosen
        while True:
            self._prompts.say("new.payments.count", low=numbers[0], high=numbers[-1])
            if not (answer := self._prompts.read(blank.options[current])):
                return current
            if answer in blank.options or self._declines(answer, blank):
                return answer if answer in blank.options else ""

    def _declines(self, answer: str, blank: Blank) -> bool:
        no = (self._language.say("cli.new.no"), blank.options.get("", ""))
        return "" in blank.options and fold(answer) in map(fold, no)

    def _cards(self, blank: Blank) -> str:
        """Too many to list: they are typed, as for any rule that takes cards."""
        language, options = self._language, blank.options
        print(f"\n{blank.question}")
        self._prompts.say(f"new.payments.{blank.key}")
        named = {fold(words): option for option, words in options.items()}
        current = language.join([options[each] for each in blank.chosen or [""]], "or")
        while answer := self._prompts.read(current):
            if self._declines(answer, blank) or fold(answer) in named:
                return named.get(fold(answer), "")
            jokers = str(self._rules.deal_jokers)
            read = draft("", {"play.wild": answer, "deal.jokers": jokers}, "", (), language)
            if read.variant:
                return " ".join(read.variant.rules.play_wild)
            print(inert(read.problems[0].message(language.code)))
        return " ".join(blank.chosen)
