"""The score grid, to fill in by hand."""

from nj_spec.documents.blocks import Column, Page, Paragraph, Table, line, row, words
from nj_spec.documents.sheet.page import fingerprint_line
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.variant import Variant

ROUNDS_IF_NO_LIMIT = 20
# In millimetres: the least that a hand can write in, and what an upright page offers.
_ROUND, _DEALER, _PLAYER, _BOX, _TOTAL, _UPRIGHT = 14, 16, 12, 9, 12, 186


def grid_page(variant: Variant, language: Language, players: int | None) -> Page:
    rules, say = variant.rules, language.say
    players = players or (rules.players[0] if len(rules.players) == 1 else None)
    seats, boxes = players or max(rules.players), list(rules.stakes)
    start = rules.chips_for(seats)
    total = language.number(start * players) if players else ""
    head = [say("sheet.grid.round"), say("sheet.grid.dealer"), *[""] * seats]
    head += [*map(language.card, boxes), say("sheet.grid.total")]
    chips = [language.number(start) if players else ""] * seats
    rounds = rules.round_limit(seats) or ROUNDS_IF_NO_LIMIT
    rows = [row(say("sheet.grid.start"), "", *chips, *["0"] * len(boxes), total)]
    rows += [row(str(number), *[""] * (len(head) - 1)) for number in range(1, rounds + 1)]

    fixed = _ROUND + _DEALER + _BOX * len(boxes) + _TOTAL
    player = max(_PLAYER, (_UPRIGHT - fixed) / seats)
    columns = [Column(_ROUND, True), Column(_DEALER), *[Column(player)] * seats]
    columns += [*[Column(_BOX, True)] * len(boxes), Column(_TOTAL)]

    alike = len(set(map(rules.chips_for, rules.players))) == 1
    check = "sheet.grid." + ("check" if players else "check-any" if alike else "check-start")
    how = line(language, check, total=total, size=players, n=start)
    opening = [Paragraph(words(say("sheet.grid.title"), "strong"), "small")]
    blocks = (Paragraph(how), Table(list(map(words, head)), rows, "grid", columns))
    name, footer = inert(language.words(variant.name)), [fingerprint_line(variant, language)]
    page = Page("grid", say("words.game"), name, opening, blocks, footer)
    return page._replace(landscape=fixed + _PLAYER * seats > _UPRIGHT)
