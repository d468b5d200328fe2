"""Reads what was typed on the score keeper's forms into facts."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from nj_spec.files.records.record import MOST_PEOPLE
from nj_spec.files.yaml.nodes import whole_characters
from nj_spec.files.yaml.spelling import name_key
from nj_spec.game.scored.scorebook import Fact
from nj_spec.language import Phrase
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import MOST_CHIPS_AT_START
from nj_spec.rules.resolved import Rules
from nj_spec.website.keeper.state import State

LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
"""Letters and symbols, to Unicode, that are drawn as a space."""
Fields = Mapping[str, str]


class EntryError(ValueError):
    """To be shown beside the entry at fault."""

    def __init__(self, entry: str, words: Phrase | str) -> None:
        super().__init__(entry, words)
        self.entry, self.words = entry, words


def _mistake(entry: str, key: str, **blanks: object) -> EntryError:
    return EntryError(entry, Phrase(f"keeper.mistake.{key}", blanks))


def _name(fields: Fields, entry: str, taken: Sequence[str]) -> str:
    name = inert(_visible(whole_characters(fields.get(entry, ""))))
    if not name:
        raise _mistake(entry, "no-name")
    if len(name) > LONGEST_NAME:
        raise _mistake(entry, "long-name", n=LONGEST_NAME)
    if name_key(name) in map(name_key, taken):
        raise _mistake(entry, "same-name", name=name)
    return name


def _visible(text: str) -> str:
    """Without what shows nothing. A joiner stays, since scripts and emojis are spelt with it."""
    kept = (char for char in text if unicodedata.category(char) != "Cf" or char in _JOINERS)
    name = " ".join(_BLANKS.sub(" ", "".join(kept)).split()).strip(_JOINERS + " ")
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


def _chips(fields: Fields, entry: str, least: int) -> int:
    digits = "".join(fields.get(entry, "").split())
    if not (
        digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= MOST_CHIPS_AT_START
    ):
        raise _mistake(entry, "chips", low=least, high=MOST_CHIPS_AT_START)
    return int(digits)


def start(rules: Rules, fields: Fields, least_chips: int) -> list[Fact]:
    names: list[str] = []
    chips: list[int | None] = []
    for row in range(max(rules.players)):
        if fields.get(f"name{row}", "").strip():
            names.append(_name(fields, f"name{row}", names))
            own = fields.get(f"chips{row}", "").strip()
            chips.append(_chips(fields, f"chips{row}", least_chips) if own else None)
    if len(names) not in rules.players:
        raise _mistake("names", "size", n=len(names), sizes=list(rules.players))
    return [["start", names, chips]]


def rename(state: State, fields: Fields) -> list[Fact]:
    names: list[str] = []
    for seat, name in enumerate(state.names):
        names.append(_name({f"name{seat}": name, **fields}, f"name{seat}", names))
    return [["names", names]]


def step(state: State, kind: str, seat: int | None, fields: Fields) -> list[Fact]:
    """With no seat, a newcomer. It takes its place after the last entry that holds."""
    facts: list[Fact] = []
    chips, to, box = None, list[int](), None
    if seat is None:
        seat, facts = _newcomer(state, fields)
        chips = _chips(fields, "chips", 0)
    elif kind in ("rebuy", "forfeit") or fields.get("chips", "").strip():
        chips = _chips(fields, "chips", 0 if kind == "join" else 1)
    if kind == "forfeit":
        payee, others = fields.get("to", ""), [each for each in state.playing if each != seat]
        box = payee if payee in state.rules.stakes else None
        to = [each for each in others if payee in ("all", str(each))]
        if not box and not to:
            raise _mistake("to", "payee")
    return [*facts, ["step", state.entries, kind, seat, chips, to, box]]


def _newcomer(state: State, fields: Fields) -> tuple[int, list[Fact]]:
    # Someone whose arrival was taken out of the history still has a seat waiting.
    awaited = {state.names[seat]: seat for seat in state.awaited}
    if (seat := awaited.get(fields.get("name", "").strip())) is not None:
        return seat, []
    name = _name(fields, "name", state.names)
    if len(state.names) >= MOST_PEOPLE:
        raise EntryError("name", Phrase("problems.too-many-people.cause", {"most": MOST_PEOPLE}))
    seats = {str(seat): seat for seat in range(len(state.names))}
    after = seats.get(fields.get("after", ""), len(state.names) - 1)
    return after + 1, [["seat", name, after]]
