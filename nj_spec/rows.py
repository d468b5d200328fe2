"""Results as plain rows: for a spreadsheet, a data frame or a notebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

Row = dict[str, Any]
Cell = tuple[object, object, object]
"""Its row, its column and what it shows."""


class Tabular:
    """A result that has `rows()`, and that a notebook shows as a table."""

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def _cells(self) -> Iterator[Cell]:
        for row in self.rows():
            column = [row.get("variant"), f"{row['players']} players"]
            shown = "{value:.4g} ({low:.4g} to {high:.4g})".format(**row)
            yield row["metric"], ", ".join(filter(None, column)), shown

    def _repr_html_(self) -> str:
        from html import escape

        def cells(tag: str, texts: Iterable[object]) -> str:
            return "".join(f"<{tag}>{escape(str(text))}</{tag}>" for text in texts)

        shown = {(row, column): text for row, column, text in self._cells()}
        rows, columns = (dict.fromkeys(key[side] for key in shown) for side in (0, 1))
        lines = [cells("th", ["", *columns])]
        for row in rows:
            lines.append(
                cells("th", [row]) + cells("td", (shown.get((row, c), "") for c in columns))
            )
        body = "".join(f"<tr>{each}</tr>" for each in lines)
        return f"<table>{cells('caption', [repr(self)])}{body}</table>"


def estimate_rows(players: int, estimates: Mapping[str, Any]) -> list[Row]:
    return [
        {"players": players, "metric": name, "value": e.value, "low": e.low, "high": e.high}
        for name, e in estimates.items()
    ]


def of_variant(name: str, rows: Iterable[Row]) -> list[Row]:
    return [{"variant": name, **row} for row in rows]


def told_apart(names: Sequence[str]) -> list[str]:
    """Those that repeat get their number."""
    return [f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]
