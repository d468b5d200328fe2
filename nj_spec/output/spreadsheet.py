"""Rows as CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Sequence

from nj_spec.language.safety import inert
from nj_spec.rows import Row


def to_csv(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    """With a byte-order mark, without which Excel misreads every accent."""
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(row[key]) for key in columns] for row in rows)])
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: object) -> object:
    """An apostrophe keeps a name such as `=1+1` from being run as a formula."""
    if not isinstance(value, str):
        return value
    text = inert(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
