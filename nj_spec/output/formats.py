"""Chooses an output by name. Each is imported only when it is used."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal

from nj_spec.documents.blocks import Document
from nj_spec.output.typesetting import Layout
from nj_spec.problems import Problem, refusal

Format = Literal["txt", "md", "html", "pdf"]


def can_make_pdf() -> bool:
    """Typst is not built for every system."""
    try:
        import_module("typst")
    except ImportError:
        return False
    return True


def require_pdf() -> None:
    if not can_make_pdf():
        raise refusal("no-pdf")


def produce(
    document: Document,
    format_: Format,
    layout: Layout,
    warn: Callable[[Problem], None],
    progress: Callable[[int, int], None] | None = None,
) -> str | bytes:
    match format_:
        case "txt":
            from nj_spec.output.text import to_text

            return to_text(document)
        case "md":
            from nj_spec.output.markdown import to_markdown

            return to_markdown(document)
        case "html":
            from nj_spec.output.html import to_html

            return to_html(document, layout)
        case "pdf":
            require_pdf()
            from nj_spec.output.pdf import to_pdf

            return to_pdf(document, layout, warn, progress)
    raise ValueError(f"unknown format {format_!r}: use 'txt', 'md', 'html' or 'pdf'")
