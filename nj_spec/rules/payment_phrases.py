"""A payment as one sentence, and a set of cards in a few words, both composed from parts."""

from collections.abc import Collection, Iterator
from typing import Any, Literal

from nj_spec.cards import JOKERS, KITTY, PACK, RANKS, SUITS, in_order, rank_of, suit_of
from nj_spec.language import Language
from nj_spec.rules.own_payments import BOARD, OwnPayment
from nj_spec.rules.payments import Payment
from nj_spec.rules.resolved import Rules

_POTS = (KITTY, "box", *PACK)
_PLAYER_IS = {"deals": "dealer", "goes-out": "winner", "grand-opera": "winner"}
# English has "an ace" and "an 8", and French "une dame".
_ARTICLES = {"A": "vowel", "8": "vowel", "Q": "queen"}


def card_kinds(
    language: Language,
    cards: Collection[str],
    form: Literal["a", "bare"] = "a",
    board: Collection[str] = (),
) -> list[str]:
    """Whole ranks and suits are named as such: "a king", or just "king"."""
    stem = f"words.cards.{form}."
    if cards == BOARD or (len(board) > 1 and set(cards) == set(board)):
        return [language.say(stem + "board")]
    if not cards or set(PACK) <= set(cards):
        return [language.say(stem + "any")]
    names, named = [], set[str]()
    for key, members, name in _kinds(language):
        if members <= set(cards):
            article = _ARTICLES.get(key, "kind") if form == "a" else "kind"
            names.append(language.say(stem + article, kind=name))
            named |= members
    return names + [language.say(stem + "card", card=c) for c in in_order(set(cards) - named)]


def _kinds(language: Language) -> Iterator[tuple[str, set[str], str]]:
    for rank, key in enumerate((*RANKS, "joker")):
        cards = {card for card in (*PACK, *JOKERS) if rank_of(card) == rank}
        yield key, cards, language.rank(rank)
    for suit in SUITS:
        name = language.say(f"words.cards.suit.{suit}")
        yield suit, {card for card in PACK if suit_of(card) == suit}, name


def payment_phrase(
    language: Language,
    payment: Payment | OwnPayment,
    rules: Rules | None = None,
    *,
    child: bool = False,
) -> str:
    """What it does, with no title. `rules` fits the words to a table; `child`, to the memo."""
    return _Sentence(language, payment, rules, child).text()


class _Sentence:
    def __init__(
        self, language: Language, payment: Payment | OwnPayment, rules: Rules | None, child: bool
    ) -> None:
        self._language, self._payment, self._rules = language, payment, rules
        parties = [each.replace("everyone", "opponents") for each in (payment.payer, payment.payee)]
        if "player" not in parties:
            parties = ["player" if p == _PLAYER_IS.get(payment.when) else p for p in parties]
        self._payer, self._payee = parties
        voices = {
            "memo.payment": child,
            "words.payment.each": payment.when == "round-starts" and not child,
            "words.payment.for-two": rules is not None and rules.round_sizes == (2,),
            "words.payment": True,
        }
        self._voices = [voice for voice, heard in voices.items() if heard]

    def _say(self, *keys: str, **blanks: Any) -> str:
        """The first of these parts that the first voice has."""
        names = (f"{voice}.{key}" for voice in self._voices for key in keys)
        return self._language.say(next(filter(self._language.has, names)), **blanks)

    def text(self) -> str:
        payment, moment = self._payment, self._moment()
        cards = a_card = self._cards(payment.cards)
        if payment.after:
            cards = self._say("after", cards=cards, after=self._cards(payment.after))
        if moment == "left-with-each":
            cards = self._cards(payment.cards, "bare")
        when = self._say(f"when.{moment}", cards=cards, a_card=a_card, n=payment.in_a_row)
        return self._say(f"sentence-{moment}", "sentence", when=when, what=self._transfer())

    def _cards(self, cards: Collection[str], form: Literal["a", "bare"] = "a") -> str:
        board = self._rules.stakes if self._rules else ()
        return self._language.join(card_kinds(self._language, cards, form, board), "or")

    def _moment(self) -> str:
        payment, when = self._payment, self._payment.when
        if payment.in_a_row:
            return "lays-in-a-row" + "-with" * bool(payment.cards or payment.after)
        silent = self._rules is not None and self._rules.play_calls == "none"
        return when + {
            "round-starts": "-for-each" * ("player" not in (self._payer, self._payee)),
            "lays": "-after" * bool(payment.after),
            "says-sans": "-silently" * silent,
            "ends-run": "-with" * bool(payment.cards),
            "goes-out": "-with" * bool(payment.cards),
            "left-with": "-each" * (len(payment.cards) > 1),
        }.get(when, "")

    def _transfer(self) -> str:
        payer, payee = self._payer, self._payee
        if payer in _POTS and payee in _POTS:
            source, pot = self._pot(payer), self._pot(payee)
            return self._say("moves", amount=self._amount(), source=source, pot=pot)
        if payer in _POTS:
            return self._say(f"takes.{payee}", amount=self._amount("-from"))
        if payee in _POTS:
            return self._say(f"puts.{payer}", amount=self._amount(), pot=self._pot(payee))
        if payee == "player":
            return self._say(f"pays-player.{payer}", amount=self._amount())
        return self._say(f"pays.{payer}", amount=self._amount(), to=self._say(f"to.{payee}"))

    def _pot(self, party: str) -> str:
        return self._say(f"pot.{'card' if party in PACK else party}", card=party)

    def _amount(self, form: str = "") -> str:
        chips = self._payment.chips
        if chips == "hand":
            return self._say(f"amount.hand{'-too' * (self._payee in _POTS)}.{self._payer}")
        source = self._pot(self._payer) if form else ""
        name = "chips" if isinstance(chips, int) else chips
        return self._say(f"amount.{name}{form}", n=chips, source=source)
