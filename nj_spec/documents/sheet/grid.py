"""The score grid, to fill in by hand."""

from nj_spec.documents.blocks import (
    Column,
    Line,
    Page,
    Paragraph,
    Table,
    capitalised,
    joined,
    line,
    row,
    words,
)
from nj_spec.documents.sheet.page import imprint
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.rules.variant import Variant

ROUNDS_IF_NO_LIMIT, _ROUNDS_SIDEWAYS = 20, 12
# In millimetres: the least that a hand can write in, and what an upright page offers.
_ROUND, _DEALER, _PLAYER, _BOX, _KITTY, _TOTAL, _UPRIGHT = 14, 16, 12, 9, 16, 12, 186


def grid_page(variant: Variant, language: Language, players: int | None) -> Page:
    rules, say = variant.rules, language.say
    players = players or (rules.players[0] if len(rules.players) == 1 else None)
    seats, pots = players or max(rules.players), rules.pot_names
    start = rules.chips_for(seats) if players and "chips.start" not in variant.instead else None
    each, total = ("", "") if start is None else map(language.number, (start, start * seats))
    head = [say("sheet.grid.round"), say("sheet.grid.dealer"), *[""] * seats]
    head += [*(capitalised(language.card(pot)) for pot in pots), say("sheet.grid.total")]
    widths = [_BOX if pot in rules.stakes else _KITTY for pot in pots]
    fixed = _ROUND + _DEALER + sum(widths) + _TOTAL
    sideways = fixed + _PLAYER * seats > _UPRIGHT
    rounds = rules.round_limit(seats) or (_ROUNDS_SIDEWAYS if sideways else ROUNDS_IF_NO_LIMIT)
    rows = [row(say("sheet.grid.start"), "", *[each] * seats, *["0"] * len(pots), total)]
    rows += [row(str(number), *[""] * (len(head) - 1)) for number in range(1, rounds + 1)]

    player = max(_PLAYER, (_UPRIGHT - fixed) / seats)
    columns = [Column(_ROUND, True), Column(_DEALER), *[Column(player, least=_PLAYER)] * seats]
    columns += [*(Column(width, True) for width in widths), Column(_TOTAL)]

    opening = [Paragraph(words(say("sheet.grid.title"), "strong"), "small")]
    how = Paragraph(_instructions(variant, language, players))
    blocks = (how, Table(list(map(words, head)), rows, "grid", columns))
    name, footer = inert(language.words(variant.name)), [imprint(variant, language)]
    page = Page("grid", say("words.game"), name, opening, blocks, footer)
    return page._replace(landscape=sideways)


def _instructions(variant: Variant, language: Language, players: int | None) -> Line:
    rules = variant.rules.at(players) if players else variant.rules
    start, *others = {variant.rules.chips_for(size) for size in rules.players}
    known = not others and "chips.start" not in variant.instead
    check = "check-start" if not known else "check" if players else "check-any"
    places = Phrase("sheet.grid.places" + "-kitty" * rules.has_kitty)
    blanks = {"places": places, "total": start * (players or 0), "size": players, "n": start}
    keys = ["how", *["leavers"] * (rules.eliminates and len(rules.round_sizes) > 1), check]
    return joined(line(language, f"sheet.grid.{key}", **blanks) for key in keys)
