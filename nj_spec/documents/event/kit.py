"""What goes on the table: the sheet, a board to play on and a score grid, for one table or many."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from nj_spec.documents.blocks import Document, Page, joined, line
from nj_spec.documents.sheet.clauses import custom
from nj_spec.documents.sheet.grid import grid_page
from nj_spec.documents.sheet.memo import memo_page
from nj_spec.documents.sheet.page import board, imprint, sheet
from nj_spec.documents.sheet.prose import AMOUNTS
from nj_spec.language import Language
from nj_spec.language.safety import apart, inert
from nj_spec.problems import refusal
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Variant

Part = Literal["sheet", "board", "grid", "memo"]


def kit(
    variant: Variant,
    language: Language,
    *,
    parts: Part | Sequence[Part] = (),
    players: int | None = None,
    tables: Sequence[int] = (),
    title: str | None = None,
    length: bool = True,
    people: int | None = None,
    games: int | None = None,
) -> Document:
    """With `tables`, every table gets the parts, numbered and worded for its size.

    `people` are split into tables, of `players` if they can be. They, or `games`, make it a
    tournament, which opens with the organiser's pages.
    Without `length`, a sheet for one size does not wait for the simulation that tells it.
    """
    is_event = bool(tables) or people is not None
    if tables and people is not None:
        raise ValueError("give either `people` or `tables`")
    if games is not None and not is_event:
        raise refusal("games-need-people")
    makers: dict[str, Callable[[Variant, Language, int | None], Page]] = {
        "sheet": partial(sheet, length=length, settled=is_event),
        "board": _board_page,
        "grid": grid_page,
        "memo": partial(memo_page, settled=is_event),
    }
    parts = [parts] if isinstance(parts, str) else parts
    parts = parts or usual_parts(tables, people, games)
    if unknown := [part for part in parts if part not in makers]:
        raise ValueError(f"unknown part {unknown[0]!r}: use 'sheet', 'board', 'grid' or 'memo'")

    def pages_for(size: int | None) -> list[Page]:
        size = None if size is None else check_size(variant.rules, size)
        return [makers[part](variant, language, size) for part in parts]

    if is_event:
        # Late, so that a sheet does not wait for the simulation's modules.
        from nj_spec.documents.event.pages import event_pages
        from nj_spec.documents.event.plan import planned

        pages = event_pages(planned(variant, tables, people, players, games), language, pages_for)
    else:
        pages = pages_for(players)
    if title:
        pages = [page._replace(kicker=f"{page.kicker} · {apart(inert(title))}") for page in pages]
    name = inert(title or language.words(variant.name))
    return Document(language.code, f"{language.say('words.game')} · {name}", pages)


def usual_parts(tables: Sequence[int], people: int | None, games: int | None) -> list[Part]:
    if people is not None or games is not None:
        return ["sheet", "grid", "memo"]
    return ["sheet", "grid"] if tables else ["sheet"]


def _board_page(variant: Variant, language: Language, players: int | None) -> Page:
    rules = variant.rules
    who = line(language, f"sheet.board-page.{rules.board_staked_by}", n=rules.stake_total)
    customs = joined(custom(variant, language, key) for key in AMOUNTS)
    footer = [joined([customs or who, imprint(variant, language)])]
    drawing = board(rules, language, full_page=True, staked="board.stakes" not in variant.instead)
    name = inert(language.words(variant.name))
    return Page("board", language.say("words.game"), name, [], [drawing], footer)
