"""`render`: a variant's sheet, board, grid and memo."""

import sys
from contextlib import nullcontext
from typing import Annotated

from typer import Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import ToSheet, load_all, progress_bar
from nj_spec.documents.event.kit import Part, kit, usual_parts
from nj_spec.files.yaml.decoding import from_system
from nj_spec.language import Language

_MOST_TABLES = 200


def command(
    language: Language,
    variant: options.VariantName,
    *,
    players: options.Players = None,
    board: Annotated[bool, Option("--board")] = False,
    grid: Annotated[bool, Option("--grid")] = False,
    memo: Annotated[bool, Option("--memo")] = False,
    whole_kit: Annotated[bool, Option("--kit")] = False,
    tables: Annotated[str | None, Option("--tables", metavar="5,5,4")] = None,
    people: Annotated[int | None, Option("--people", metavar="N")] = None,
    games: Annotated[int | None, Option("--games", metavar="N")] = None,
    title: Annotated[str | None, Option("--title", metavar="TEXT")] = None,
    link: Annotated[str | None, Option("--link", metavar="ADDRESS")] = None,
    to: ToSheet,
) -> int:
    sizes = [] if tables is None else options.numbers("--tables", tables)
    if sizes and players is not None:
        raise options.misuse("options-clash", one="--tables", other="--players")
    if sizes and people is not None:
        raise options.misuse("options-clash", one="--tables", other="--people")
    if len(sizes) > _MOST_TABLES:
        raise options.misuse("too-many-tables", most=_MOST_TABLES)
    if (board or whole_kit) and to.format not in ("html", "pdf"):
        raise options.misuse("board-needs-page")
    event = bool(sizes) or people is not None
    usual = usual_parts(sizes, people, games) if event or not (board or grid or memo) else []
    wanted: dict[Part, bool] = {
        "sheet": whole_kit,
        "board": whole_kit or board,
        "grid": whole_kit or grid,
        "memo": memo,
    }
    parts = [part for part, asked in wanted.items() if asked or part in usual]
    title = title and from_system(title)
    [loaded] = load_all([variant], language)
    watched = event and sys.stderr.isatty()
    with progress_bar(language.say("cli.typesetting")) if watched else nullcontext() as progress:
        document = kit(
            loaded,
            language,
            parts=parts,
            tables=sizes,
            title=title,
            players=players,
            people=people,
            games=games,
        )
        if link is not None:
            from nj_spec.website.rules.codes import code_on_site, site_address, with_code

            if "sheet" not in parts:
                raise options.misuse("link-needs-sheet")
            address = site_address("--link", from_system(link))
            document = with_code(document, code_on_site(loaded, address, players, language))
        made = to.made(document, progress)
    to.send(made)
    return 0
