"""A family's own payment as a sentence with blanks, each of which offers only what is possible."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from typing import Any, NamedTuple

from nj_spec.cards import CARDS, JOKERS, KITTY, PACK, in_order
from nj_spec.documents.blocks import capitalised
from nj_spec.files.variants.writer import yaml_mapping, yaml_text
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules import checks
from nj_spec.rules.kinds import JOKER, PLURALS
from nj_spec.rules.own_payments import AMOUNTS, BOARD, CHIPS, IN_A_ROW, PARTIES, WHEN, OwnPayment
from nj_spec.rules.payment_phrases import card_kinds, payment_phrase
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules

LONGEST_TITLE = 300
SOME = "some"
"""The choice of a number of chips, which is then typed."""
_GROUPS = tuple(PLURALS.values())
_WHEN_FIRST = ("says-sans", "passes", "lays", "ends-run")


class Terms(NamedTuple):
    """A payment in plain strings, as a form holds it. Cards are separated by spaces.

    `JOKER` stays a word, so that it follows the number of jokers.
    """

    title: str = ""
    when: str = "says-sans"
    cards: str = ""
    after: str = ""
    in_a_row: str = ""
    payer: str = "player"
    chips: str = "1"
    payee: str = KITTY

    @classmethod
    def of(cls, title: str, payment: OwnPayment, rules: Rules) -> "Terms":
        def listed(cards: Collection[str]) -> str:
            dealt = set(rules.pack) - set(PACK)
            if dealt and dealt == set(cards) - set(PACK):
                return " ".join([*(card for card in cards if card in PACK), JOKER])
            return " ".join(cards)

        cards = BOARD if payment.cards == BOARD else listed(payment.cards)
        filters = (cards, listed(payment.after), str(payment.in_a_row or ""))
        return cls(title, payment.when, *filters, payment.payer, str(payment.chips), payment.payee)

    @property
    def payment(self) -> OwnPayment:
        cards = BOARD if self.cards == BOARD else _cards(self.cards)
        filters = (cards, _cards(self.after), _number(self.in_a_row or "0"))
        return OwnPayment(self.when, _number(self.chips), self.payer, self.payee, *filters)

    @property
    def is_possible(self) -> bool:
        return not any(self.payment.faults())

    @property
    def yaml(self) -> str:
        after, cards = (f"[{', '.join(each.split())}]" for each in (self.after, self.cards))
        said = {
            "when": self.when,
            "cards": self.cards and (BOARD if self.cards == BOARD else cards),
            "after": self.after and after,
            "in_a_row": self.in_a_row,
            "from": self.payer,
            "to": self.payee,
            "chips": self.chips,
        }
        return yaml_mapping((key, value) for key, value in said.items() if value)

    def sentence(self, language: Language, rules: Rules | None = None) -> str:
        return payment_phrase(language, self.payment, rules)


def _cards(text: str) -> tuple[str, ...]:
    return tuple(card for word in text.split() for card in (JOKERS if word == JOKER else [word]))


def _number(text: str) -> Any:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text


def terms_of(rules: Rules, language: Language) -> list[Terms]:
    return titled(
        (
            Terms.of(language.words(each.name or title), each, rules)
            for title, each in rules.payments.items()
        ),
        language,
    )


def titled(payments: Iterable[Terms], language: Language, taken: Iterable[str] = ()) -> list[Terms]:
    """Each with a title of its own, since a file knows a payment by it."""
    made, used = [], {title.casefold() for title in taken}
    for terms in payments:
        stem = " ".join(inert(terms.title).split())[: LONGEST_TITLE - 5].strip()
        stem = stem or language.say(f"questions.payment.title.{terms.when}")
        titles = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        title = next(each for each in titles if each.casefold() not in used)
        used.add(title.casefold())
        made.append(terms._replace(title=title))
    return made


def payments_answer(payments: Iterable[Terms]) -> str:
    return yaml_mapping((yaml_text(terms.title), terms.yaml) for terms in payments)


def examples(language: Language) -> dict[str, list[Terms]]:
    """Things that families do, to start from. They claim no source."""

    def title(key: str) -> str:
        return language.say(f"questions.example.{key}")

    gift = Terms(payer="opponents", payee="player")
    jar = Terms(title("jar-won"), "goes-out", payer=KITTY, chips="all", payee="player")
    dwarf = gift._replace(title=title("dwarf-title"), when="goes-out", cards="7D", chips="hand")
    marriage = gift._replace(title=title("marriage-title"), when="lays", cards="KH", after="QH")
    return {
        title("jar"): [Terms(title("jar-fed")), jar],
        title("dwarf"): [dwarf],
        title("marriage"): [marriage._replace(chips="2")],
    }


@dataclass(frozen=True)
class Blank:
    key: str
    """A field of `Terms`."""
    lead: str
    """The words of the sentence that come before it."""
    question: str
    options: Mapping[str, str]
    chosen: Sequence[str]
    """One of the options; for cards, any number of them."""

    @property
    def takes_cards(self) -> bool:
        return self.key in ("cards", "after")


class Sentence:
    """A choice that an earlier blank has made impossible gives way to the first that is left."""

    def __init__(self, wanted: Terms, rules: Rules, language: Language) -> None:
        self._rules, self._language = rules, language
        self.terms = wanted
        self.blanks: list[Blank] = []
        moments = dict.fromkeys((*_WHEN_FIRST, *WHEN))
        self._choose("when", {when: self._say(f"when.{when}") for when in moments})
        self._filters()
        self._transfer()

    def _say(self, key: str, **blanks: Any) -> str:
        return self._language.say(f"questions.payment.{key}", **blanks)

    def _add(self, key: str, options: Mapping[str, str], chosen: Sequence[str]) -> None:
        lead = f"cards-{self.terms.when}" if key == "cards" else key
        words = (self._say(f"lead.{lead}"), self._say(f"ask.{key}"))
        self.blanks.append(Blank(key, *words, options, chosen))

    def _set(self, key: str, value: str) -> None:
        self.terms = Terms(**self.terms._asdict() | {key: value})

    def _choose(self, key: str, options: Mapping[str, str]) -> None:
        if getattr(self.terms, key) not in options:
            self._set(key, next(iter(options)))
        self._add(key, options, [getattr(self.terms, key)])

    def _takes(self, key: str, value: str) -> bool:
        tried = Terms(**{"when": self.terms.when, key: value}).payment
        return all(at != key for at, _ in tried.faults())

    def _filters(self) -> None:
        for key, sample in (("cards", PACK[0]), ("after", PACK[0]), ("in_a_row", "2")):
            if not self._takes(key, sample):
                self._set(key, "")
            elif key == "in_a_row":
                counts = range(IN_A_ROW.low, IN_A_ROW.high + 1)
                nths = {str(n): self._say("nth", n=n) for n in counts}
                self._choose(key, {"": self._say("no-matter")} | nths)
            else:
                self._choose_cards(key)

    def _choose_cards(self, key: str) -> None:
        words, optional = getattr(self.terms, key).split(), self._takes(key, "")
        if BOARD in words and (set(words) != {BOARD} or not self._takes(key, BOARD)):
            words += self._rules.stakes
        cards = set(words) & set(CARDS)
        listed = [*in_order(cards), *[JOKER] * (JOKER in words)]
        if not listed and (BOARD in words or not optional):
            listed = [BOARD]
        self._set(key, " ".join(listed))

        groups = [" ".join(group) for group in _GROUPS if set(group) <= cards]
        grouped = " ".join(groups).split()
        chosen = [*groups, *(word for word in listed if word not in grouped)]
        offered = [
            *[BOARD] * self._takes(key, BOARD),
            *reversed(self._rules.stakes),
            *[JOKER] * bool(self._rules.deal_jokers),
            *map(" ".join, _GROUPS),
            *PACK,
            *chosen,
        ]
        nothing = {"": self._say("any-card" if key == "cards" else "no-matter")} if optional else {}
        self._add(key, nothing | {each: self._card_words(each) for each in offered}, chosen)

    def _card_words(self, option: str) -> str:
        if option in CARDS:
            return self._say("card", card=option)
        [words] = card_kinds(self._language, BOARD if option == BOARD else _cards(option))
        return words

    def _transfer(self) -> None:
        ways = list(self._ways())
        self._choose("payer", {way.payer: self._party(way.payer, "payer") for way in ways})
        ways = [way for way in ways if way.payer == self.terms.payer]
        amounts = {way.chips.replace("1", SOME) for way in ways}
        chosen = self.terms.chips if self.terms.chips in amounts else SOME
        if chosen == SOME and not CHIPS.accepts(_number(self.terms.chips)):
            self._set("chips", "1")
        words = {a: self._say(f"chips.{a}") for a in (SOME, *AMOUNTS) if a in amounts}
        self._add("chips", words, [chosen])
        ways = [way for way in ways if way.chips == chosen.replace(SOME, "1")]
        self._choose("payee", {way.payee: self._party(way.payee, "payee") for way in ways})

    def _ways(self) -> Iterator[Terms]:
        parties = [*PARTIES, *self._rules.stakes]
        if not self._has_boxes():
            parties.remove("box")
        for payer, chips, payee in product(parties, ("1", *AMOUNTS), parties):
            way = self.terms._replace(payer=payer, chips=chips, payee=payee)
            if way.is_possible:
                yield way

    def _has_boxes(self) -> bool:
        way = self.terms._replace(payer="player", chips="1", payee="box")
        if not way.is_possible:
            return False
        conflicts = checks.errors(self._rules.changed({OWN: {way.title: way.payment}}))
        return all(conflict.settings[0][0] != OWN for conflict in conflicts)

    def _party(self, party: str, role: str) -> str:
        return self._say(f"{role}.{'card' if party in PACK else party}", card=party)


def listing(terms: Terms, language: Language, rules: Rules | None = None) -> str:
    """On one line, under its title."""
    sentence = capitalised(terms.sentence(language, rules))
    return language.say("words.labelled", label=terms.title, text=sentence)
