"""The drawings of reports. Each shows figures that a table gives too."""

from collections.abc import Iterable
from math import ceil
from textwrap import shorten

from nj_spec.documents.blocks import Bar, Chart, Charts
from nj_spec.documents.reports.figures import figure
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.simulation import TableReport

_MOST_COLUMNS = 16
_LONGEST_LABEL = 54


def _bar(label: str, estimate: Estimate, note: str, scale: float = 1) -> Bar:
    name = shorten(inert(label), _LONGEST_LABEL, placeholder="…")
    return Bar(name, estimate.value / scale, estimate.low / scale, estimate.high / scale, note)


def minutes_chart(
    language: Language, lengths: Iterable[tuple[str, Estimate]], *, wide: bool
) -> Chart:
    bars = [_bar(name, each, figure(language, each, share=False)[0]) for name, each in lengths]
    return Chart("differences" if wide else "intervals", language.say("report.chart.minutes"), bars)


def differences_chart(
    language: Language, gaps: Iterable[tuple[str, Metric, Estimate, float]], title: str = ""
) -> list[Charts]:
    """Each has its label, its metric, the difference, and the larger of its two figures."""
    bars = [
        _bar(name, gap, figure(language, gap, share=metric.is_share, signed=True)[0], scale)
        for name, metric, gap, scale in gaps
        if scale and not gap.open_ended
    ]
    title, zero = (
        title or language.say("report.chart.differences"),
        language.say("report.chart.zero"),
    )
    return [Charts([Chart("differences", title, bars, Bar(zero, 0))])] if bars else []


def length_chart(table: TableReport, language: Language) -> Chart:
    """The last column gathers the few longest games."""
    longest = min(max(table.lengths), ceil(1.6 * table.metrics["p90_rounds"].value))
    width = ceil(longest / _MOST_COLUMNS)
    starts = range(1, longest + 1, width)
    bars = []
    for start in starts:
        is_last = start == starts[-1]
        games = sum(
            n for at, n in table.lengths.items() if start <= at and (is_last or at < start + width)
        )
        more = is_last and max(table.lengths) >= start + width
        name = f"{start}+" if more else str(start)
        bars.append(Bar(name, games / table.games, note=language.percent(games / table.games)))
    return Chart("columns", language.say("report.chart.length", size=table.players), bars)


def seat_name(language: Language, seat: int) -> str:
    return language.say("report.seat-opener" if seat == 1 else "report.seat", n=seat)


def seat_chart(table: TableReport, language: Language) -> Chart:
    bars = []
    for seat in range(1, table.players + 1):
        wins = table.metrics[f"seat_{seat}_round_win_rate"]
        bars.append(_bar(seat_name(language, seat), wins, language.percent(wins.value, 1)))
    fair = Bar(language.say("report.chart.fair"), 1 / table.players)
    return Chart("intervals", language.say("report.chart.seats"), bars, fair)
