"""Reads what the parts of a record have in common: players, amounts, and entries keyed by them."""

from collections.abc import Iterator

from nj_spec.cards import JOKERS, KITTY
from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.files.yaml.cards import read_card, read_several
from nj_spec.files.yaml.nodes import Node, Scalar, pairs_of, quote, says_nothing
from nj_spec.files.yaml.reader import Reader, suggest
from nj_spec.files.yaml.spelling import fold
from nj_spec.files.yaml.vocabulary import meanings, read_flag
from nj_spec.problems import Place, brief
from nj_spec.rules.kinds import JOKER


class EntryReader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self.jokers = 0

    def card(self, text: str, place: Place) -> str | None:
        if read_card(text) or read_several(text) != (JOKER,):
            return super().card(text, place)
        if self.jokers > 1:
            self.error("which-joker", place, word=brief(text))
            return None
        return JOKERS[0]

    def seat_of(self, name: str) -> int | None:
        if name in self.names:
            return self.names.index(name)
        alike = [seat for seat, other in enumerate(self.names) if fold(other) == fold(name)]
        return alike[0] if len(alike) == 1 and fold(name) else None

    def seat(self, node: Node) -> int | None:
        name = node.text if isinstance(node, Scalar) else quote(node)
        seat = self.seat_of(name)
        if seat is None:
            self.error("unknown-player", node.place, suggest(name, self.names), word=brief(name))
        return seat

    def _entries(self, node: Node | None, owner: str, example: str) -> list[tuple[Scalar, Node]]:
        if node is None:
            return []
        pairs = pairs_of(node)
        if pairs is None and not says_nothing(node):
            self.wrong_shape(node, owner, example)
        return pairs or []

    def by_seat(self, node: Node | None, owner: str, example: str) -> Iterator[tuple[int, Node]]:
        seen: dict[int, Place] = {}
        for key, value in self._entries(node, owner, example):
            seat = self.seat(key)
            if seat in seen:
                self.twice(key.place, key.text, seen[seat])
            elif seat is not None:
                seen[seat] = key.place
                yield seat, value

    def by_card(
        self, node: Node | None, owner: str, example: str
    ) -> Iterator[tuple[str, Place, Node]]:
        seen: dict[str, Place] = {}
        for key, value in self._entries(node, owner, example):
            kitty = owner == "pots" and KITTY in (
                fold(key.text),
                *meanings("payment.party", key.text),
            )
            card = KITTY if kitty else self.card(key.text, key.place)
            if card in seen:
                self.twice(key.place, key.text, seen[card])
            elif card:
                seen[card] = key.place
                yield card, key.place, value

    def cards(self, node: Node, owner: str) -> tuple[str, ...]:
        cards = [self.card(*spelling) for spelling in self.spellings(node, owner)]
        return tuple(card for card in cards if card)

    def amount(self, node: Node, least: int, code: str = "bad-amount") -> int:
        amount = self.number(node, "chips")
        if isinstance(amount, int) and least <= amount <= MOST_CHIPS:
            return amount
        if amount is not None:
            self.error(code, node.place, value=quote(node), least=least)
        return 0

    def flag(self, node: Node, key: str) -> bool:
        flag = read_flag(node.text) if isinstance(node, Scalar) else None
        if flag is None:
            self.wrong_shape(node, key, f"{key}: true")
        return bool(flag)
