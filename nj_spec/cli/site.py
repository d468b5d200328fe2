"""`site`: builds the static site."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument, Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import Destination, load_all, progress_bar, show_problems, tell
from nj_spec.files.yaml.decoding import from_system
from nj_spec.files.yaml.paths import typed_path
from nj_spec.language import Language

_PROGRESS_LINES = 4


def command(
    language: Language,
    folder: Annotated[str, Argument(metavar="DIR")],
    variants: Annotated[list[str] | None, Argument(metavar="[VARIANT]...")] = None,
    pyodide: Annotated[str | None, Option("--pyodide", metavar="DIR")] = None,
    url: Annotated[str | None, Option("--url", metavar="ADDRESS")] = None,
    paper: options.Paper = "a4",
    force: options.Force = False,
) -> int:
    from nj_spec.website.build.site import build_site
    from nj_spec.website.rules.codes import site_address

    names = variants or []
    layout = Destination(language, paper=paper).layout
    extras = dict(zip(names, load_all(names, language), strict=True))
    local = None if pyodide is None else typed_path(pyodide)
    address = None if url is None else site_address("--url", from_system(url))
    with _building(language) as progress:
        warnings = build_site(typed_path(folder), extras, layout, local, address, progress)
    show_problems(warnings, language)
    tell(language, "cli.site-built", path=typed_path(folder) / "index.html")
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
