"""Reads the steps that stand between rounds."""

from collections.abc import Iterable

from nj_spec.files.records.entries import EntryReader
from nj_spec.files.records.record import MOST_PEOPLE, Step, StepKind
from nj_spec.files.yaml.keys import field_named
from nj_spec.files.yaml.nodes import Node, Scalar, is_blank, items_of, pairs_of

_KEYS: dict[StepKind, tuple[str, ...]] = {
    "join": ("after", "chips"),
    "leave": (),
    "rebuy": ("chips",),
    "forfeit": ("chips", "to", "box"),
}


def step_kind(node: Node) -> StepKind | None:
    """None for a round."""
    named = [field_named(key.text, _KEYS) for key, _ in pairs_of(node) or []]
    return next((kind for kind in _KEYS if kind in named), None)


def seat_newcomers(reader: EntryReader, entries: Iterable[Node]) -> None:
    """Seats are numbered in playing order, so all who will come get theirs before any is read."""
    for node in entries:
        if step_kind(node) != "join":
            continue
        found = {field_named(k.text, ("join", "after")): v for k, v in pairs_of(node) or []}
        name, after = found["join"], found.get("after")
        if not isinstance(name, Scalar) or is_blank(name):
            reader.wrong_shape(name, "join", "- join: Emma")
        elif reader.seat_of(name.text) is not None:
            if after is not None:
                reader.error("seat-is-kept", after.place, name=name.text)
        elif len(reader.names) >= MOST_PEOPLE:
            reader.error("too-many-people", name.place, most=MOST_PEOPLE)
        else:
            neighbour = None if after is None else reader.seat(after)
            place = len(reader.names) if neighbour is None else neighbour + 1
            reader.names.insert(place, name.text)


def read_step(reader: EntryReader, node: Node, kind: StepKind) -> Step:
    reader.context, before = {}, len(reader.problems)
    found = reader.fields(node, "rounds", (kind, *_KEYS[kind]), "")
    if len(reader.problems) == before:
        if kind in ("rebuy", "forfeit") and "chips" not in found:
            reader.error("missing-key", node.place, key="chips")
        if kind == "forfeit" and bool("to" in found and items_of(found["to"])) == ("box" in found):
            reader.error("forfeit-to-whom", node.place)
    least = 0 if kind == "join" else 1
    chips = reader.amount(found["chips"], least, "bad-count") if "chips" in found else None
    to = [reader.seat(each) or 0 for each in items_of(found["to"])] if "to" in found else []
    boxes = reader.cards(found["box"], "box") if "box" in found else ()
    if "box" in found and len(boxes) != 1 and len(reader.problems) == before:
        reader.wrong_shape(found["box"], "box", "box: 7D")
    seat, box = reader.seat(found[kind]) or 0, next(iter(boxes), None)
    return Step(kind, seat, chips, tuple(dict.fromkeys(to)), box, found[kind].place)
