"""`render` and `site`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from nj_spec.cli import options
from nj_spec.cli.console import DOCUMENTS, Destination, load_all, progress_bar, show_problems, tell
from nj_spec.documents.kit import Part, kit
from nj_spec.files.dialect.decoding import from_system
from nj_spec.language import Language

_MOST_TABLES = 200
_PROGRESS_LINES = 4


def render(
    context: Context,
    variant: options.VariantName,
    output: options.Output = None,
    players: options.Players = None,
    board: Annotated[bool, Option("--board")] = False,
    grid: Annotated[bool, Option("--grid")] = False,
    memo: Annotated[bool, Option("--memo")] = False,
    whole_kit: Annotated[bool, Option("--kit")] = False,
    tables: Annotated[str | None, Option("--tables", metavar="5,5,4")] = None,
    people: Annotated[int | None, Option("--people", metavar="N")] = None,
    title: Annotated[str | None, Option("--title", metavar="TEXT")] = None,
    link: Annotated[str | None, Option("--link", metavar="ADDRESS")] = None,
    paper: options.Paper = "a4",
    large: options.Large = False,
    format_: options.Format = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    to = Destination(language, output, format_, formats=DOCUMENTS, paper=paper, large=large)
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
    wanted: dict[Part, bool] = {
        "sheet": whole_kit or event or not (board or grid or memo),
        "board": whole_kit or board,
        "grid": whole_kit or event or grid,
        "memo": memo,
    }
    parts = [part for part, asked in wanted.items() if asked]
    title = title and from_system(title)
    [loaded] = load_all([variant], language)
    document = kit(
        loaded, language, parts=parts, players=players, tables=sizes, title=title, people=people
    )
    if link is not None:
        from nj_spec.website.codes import code_on_site, site_address, with_code

        if "sheet" not in parts:
            raise options.misuse("link-needs-sheet")
        address = site_address("--link", from_system(link))
        document = with_code(document, code_on_site(loaded, address, players, language))
    to.send_document(document)
    return 0


def site(
    context: Context,
    folder: Annotated[str, Argument(metavar="DIR")],
    variants: Annotated[list[str] | None, Argument(metavar="[VARIANT]...")] = None,
    pyodide: Annotated[str | None, Option("--pyodide", metavar="DIR")] = None,
    url: Annotated[str | None, Option("--url", metavar="ADDRESS")] = None,
    paper: options.Paper = "a4",
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    from nj_spec.website.building import build_site
    from nj_spec.website.codes import site_address

    language, names = context.obj, variants or []
    layout = Destination(language, None, paper=paper).layout
    extras = dict(zip(names, load_all(names, language), strict=True))
    local = None if pyodide is None else Path(pyodide)
    address = None if url is None else site_address("--url", from_system(url))
    with _building(language) as progress:
        warnings = build_site(Path(folder), extras, layout, local, address, progress)
    show_problems(warnings, language)
    tell(language, "cli.site-built", path=Path(folder, "index.html"))
    return 0


@contextmanager
def _building(language: Language) -> Iterator[Callable[[int, int], None]]:
    """Progress as a bar on a terminal, and elsewhere as a few lines that a log can hold."""

    def in_lines(done: int, total: int) -> None:
        if not done or done * _PROGRESS_LINES // total > (done - 1) * _PROGRESS_LINES // total:
            tell(language, "site.built-share", done=done, total=total)

    if sys.stderr.isatty():
        with progress_bar(language.say("site.building")) as progress:
            yield progress
    else:
        yield in_lines
