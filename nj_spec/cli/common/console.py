"""Results go to stdout or a file; diagnostics and progress go to stderr."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TextIO, cast

from nj_spec.cli.common import options
from nj_spec.cli.common.options import misuse, one_of
from nj_spec.documents.blocks import Document
from nj_spec.files.saving import claim, save
from nj_spec.files.variants.loader import check
from nj_spec.files.yaml.decoding import decode, from_system
from nj_spec.files.yaml.paths import typed_path
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.output.formats import Format, produce, require_pdf
from nj_spec.output.typesetting import FAMILIES, LARGEST, SMALLEST, Font, Layout, Paper, size_asked
from nj_spec.problems import InputError, Problem
from nj_spec.rows import Row
from nj_spec.rules import Variant

DOCUMENTS = ("txt", "md", "html", "pdf")
FIGURES = (*DOCUMENTS, "json", "csv")
_SYNONYMS = {"text": "txt", "markdown": "md", "htm": "html"}
_WIDEST_TEXT = 100


def has_colour(stream: TextIO) -> bool:
    # The old Windows console would print the codes themselves.
    capable = sys.platform != "win32" or "WT_SESSION" in os.environ
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return stream.isatty() and capable and wanted


def show_problems(problems: Iterable[Problem], language: Language) -> None:
    for problem in problems:
        first, *rest = problem.show(language.code).split("\n")
        if has_colour(sys.stderr):
            paint = f"\x1b[1;{31 if problem.severity == 'error' else 33}m{{}}\x1b[0m".format
            label, bracket, cause = first.partition("]")
            first = paint(label + bracket) + cause
            rest = [paint(line) if set(line) == set(" |^") else line for line in rest]
        print(first, *rest, "", sep="\n", file=sys.stderr)


def tell(language: Language, key: str, /, **blanks: Any) -> None:
    print(inert(language.say(key, **blanks)), file=sys.stderr)


def read_line(prompt: str, *, echo: bool = False) -> str | None:
    """None once the input has ended. `echo` shows what came from elsewhere than a keyboard."""
    try:
        if sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty():
            return from_system(input(prompt)).strip()
        print(prompt, end="", flush=True)
        typed = decode(sys.stdin.buffer.readline(), "") if sys.stdin else ""
    except EOFError:
        typed = ""
    if not typed or (echo and not sys.stdin.isatty()):
        print(inert(typed.strip()))
    return typed.strip() if typed else None


def load_all(sources: Sequence[str], language: Language) -> list[Variant]:
    """Reports the problems of all the variants at once."""
    checked = [check(source) for source in sources]
    problems = [problem for each in checked for problem in each.problems]
    if any(each.variant is None for each in checked):
        raise InputError(problems)
    show_problems(problems, language)
    return [each.require() for each in checked]


def record_target(name: str) -> Path:
    """Where a record will go, checked before any work is done."""
    path = typed_path(name)
    if path.suffix.lower() in (".json", ".md", ".htm", ".html", ".pdf"):
        raise misuse("record-is-yaml", path=name, better=str(path.with_suffix(".yaml")))
    claim(path, record=True)
    return path


class Destination:
    """Where a result goes and in what format, checked before any work is done."""

    def __init__(
        self,
        language: Language,
        output: options.Output = None,
        format_: options.Format = None,
        as_json: options.Json = False,
        paper: options.Paper = "a4",
        large: options.Large = False,
        size: options.Size = None,
        font: options.Font = "serif",
        low_ink: options.LowInk = False,
        force: options.Force = False,  # it acts as it is parsed
        formats: Sequence[str] = (*DOCUMENTS, "json"),
    ) -> None:
        self.language = language
        self.path = None if output in (None, "-") else typed_path(output or "")
        self.layout = Layout(
            cast(Paper, one_of("--paper", paper, ("a4", "letter"))),
            size_asked(options.between("--size", size, SMALLEST, LARGEST), large),
            cast(Font, one_of("--font", font, tuple(FAMILIES))),
            low_ink,
        )
        self.format = self._choose(format_, as_json, formats)
        if self.format == "pdf":
            require_pdf()
        if self.path:
            claim(self.path)
        elif self.format == "pdf" and sys.stdout.isatty():
            raise misuse("pdf-to-terminal")

    def _choose(self, format_: str | None, as_json: bool, formats: Sequence[str]) -> str:
        asked = format_ and one_of("--format", _SYNONYMS.get(format_.lower(), format_), formats)
        if as_json and asked and asked != "json":
            raise misuse("options-clash", one="--json", other=f"--format {asked}")
        if as_json or asked or not self.path or len(formats) == 1:
            return "json" if as_json else asked or formats[0]
        suffix = self.path.suffix.lower().removeprefix(".")
        if _SYNONYMS.get(suffix, suffix) not in formats:
            endings = [f"`.{each}`" for each in formats]
            raise misuse("unknown-extension", path=str(self.path), endings=endings)
        return _SYNONYMS.get(suffix, suffix)

    @property
    def wants_json(self) -> bool:
        return self.format == "json"

    @property
    def wants_csv(self) -> bool:
        return self.format == "csv"

    def send_csv(self, columns: str, rows: Sequence[Row]) -> None:
        from nj_spec.output.spreadsheet import to_csv

        self.send(to_csv(columns.split(","), rows))

    def send_json(self, *results: Any, indent: int | None = None) -> None:
        """A line for each result. In ASCII, which every console and every script can take."""
        self.send("".join(json.dumps(result, indent=indent) + "\n" for result in results))

    def send_document(self, document: Document) -> None:
        self.send(self.made(document))

    def made(
        self, document: Document, progress: Callable[[int, int], None] | None = None
    ) -> str | bytes:
        if self.format == "txt" and not self.path:
            from nj_spec.output.text import to_text

            width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else 80
            colour, encoding = has_colour(sys.stdout), sys.stdout.encoding
            return to_text(document, min(width, _WIDEST_TEXT), colour=colour, encoding=encoding)
        return produce(document, cast(Format, self.format), self.layout, self._warn, progress)

    def send(self, content: str | bytes) -> None:
        if self.path:
            save(self.path, content)
            if sys.stderr.isatty():
                tell(self.language, "cli.written", path=self.path)
        elif isinstance(content, bytes) or self.format in ("html", "md"):
            sys.stdout.flush()
            sys.stdout.buffer.write(content if isinstance(content, bytes) else content.encode())
        else:
            sys.stdout.write(content)

    def _warn(self, problem: Problem) -> None:
        show_problems([problem], self.language)


def _taking(names: str, formats: Sequence[str] = (*DOCUMENTS, "json")) -> options.Group:
    return options.Group(partial(Destination, formats=formats), f"output {names} force")


ToReport = Annotated[Destination, _taking("as_json format_ paper large size font low_ink", FIGURES)]
ToSheet = Annotated[Destination, _taking("paper large size font low_ink format_", DOCUMENTS)]
ToListing = Annotated[Destination, _taking("as_json format_")]
ToVerdicts = Annotated[Destination, _taking("as_json format_", ("txt", "json"))]
ToJson = Annotated[Destination, _taking("as_json", ("json",))]


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """For a terminal. The callback takes what is done, and what there is to do."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
