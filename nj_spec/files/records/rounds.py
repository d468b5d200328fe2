"""Reads a round: with its hands and moves, or scored."""

from typing import Any

from nj_spec.files.records.entries import EntryReader
from nj_spec.files.records.record import FATES, Hand, Move, Outcome, RecordedRound
from nj_spec.files.yaml.keys import field_named
from nj_spec.files.yaml.nodes import Node, Scalar, items_of, pairs_of
from nj_spec.files.yaml.spelling import QUOTES, fold
from nj_spec.files.yaml.vocabulary import folded
from nj_spec.problems import Place

_PLAYED = ("hands", "moves")
_SCORED = ("winner", "took", "forgot", "left", "held", "runs", "grand_opera", "payments")


def read_round(reader: EntryReader, node: Node, number: int) -> RecordedRound:
    reader.context, before = {"round": number}, len(reader.problems)
    keys = {field_named(key.text, _PLAYED + _SCORED) for key, _ in pairs_of(node) or []}
    scored = not keys.isdisjoint(_SCORED) and "hands" not in keys
    known = _SCORED if scored else _PLAYED if "hands" in keys else _PLAYED + _SCORED
    found = reader.fields(node, "rounds", ("dealer", *known), "- {hands: {…}, moves: …}")
    places: dict[Any, Place] = {"hands": node.place, "moves": node.place}
    places |= {key: value.place for key, value in found.items()}
    for key in ("winner", "left") if scored else ("hands",):
        if key not in found and len(reader.problems) == before:
            reader.error("missing-key", node.place, key=key)
    dealer = reader.seat(found["dealer"]) if "dealer" in found else None
    if scored:
        return RecordedRound({}, (), places, dealer, _outcome(reader, found, places))
    hands = {}
    for seat, value in reader.by_seat(found.get("hands"), "hands", "hands: {Anne: AS 2H}"):
        hands[seat], places[seat] = reader.cards(value, "hands"), value.place
    moves: list[Move] = []
    for text, place in reader.spellings(found["moves"], "moves") if "moves" in found else ():
        reader.context = {"round": number, "move": len(moves) + 1}
        spelling = text.rstrip(QUOTES).rstrip("?").strip()
        card = None if fold(spelling) in folded("pass") else reader.card(spelling, place)
        moves.append(Move(card, announced="?" not in text, place=place))
    return RecordedRound(hands, tuple(moves), places, dealer)


def _outcome(reader: EntryReader, found: dict[str, Node], places: dict[Any, Place]) -> Outcome:
    winner = reader.seat(found["winner"]) if "winner" in found else None
    fates: dict[str, dict[str, int]] = {fate: {} for fate in FATES}
    for fate, seats in fates.items():
        for card, place, value in reader.by_card(found.get(fate), fate, f"{fate}: {{7D: Anne}}"):
            seats[card], places[fate, card] = reader.seat(value) or 0, place
    left, runs = {}, {}
    for seat, value in reader.by_seat(found.get("left"), "left", "left: {Anne: 3H 8S, Bruno: 14}"):
        left[seat], places["left", seat] = _hand(reader, value), value.place
    for seat, value in reader.by_seat(found.get("runs"), "runs", "runs: {Anne: 2}"):
        runs[seat], places["runs", seat] = reader.amount(value, 0, "bad-count"), value.place
    opera = "grand_opera" in found and reader.flag(found["grand_opera"], "grand_opera")
    notes: list[tuple[str, int]] = []
    for item in items_of(found["payments"]) if "payments" in found else ():
        if pairs_of(item) is None:
            reader.wrong_shape(item, "payments", "payments: [Le mariage: Anne]")
        for key, player in pairs_of(item) or ():
            places["payments", len(notes)] = key.place
            notes.append((key.text, reader.seat(player) or 0))
    return Outcome(
        winner or 0, left, fates["took"], fates["forgot"], fates["held"], runs, opera, tuple(notes)
    )


def _hand(reader: EntryReader, node: Node) -> Hand:
    if isinstance(node, Scalar):
        worth = reader.number(node, "chips")
        if worth is None:
            return 0
        if isinstance(worth, int) or not node.text.strip("0123456789.,-"):
            return reader.amount(node, 0, "bad-count") if node.text else ()
    return reader.cards(node, "left")
