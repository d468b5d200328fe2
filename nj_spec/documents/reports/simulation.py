"""The report of a simulation: how a variant plays, table by table."""

from collections.abc import Iterator, Sequence
from math import ceil

from nj_spec.documents.blocks import (
    Bar,
    Block,
    Chart,
    Charts,
    Document,
    Heading,
    Line,
    Page,
    Paragraph,
    Table,
    joined,
    line,
    row,
    words,
)
from nj_spec.documents.reports.advice import advised
from nj_spec.documents.reports.figures import conditions_text, figure, with_interval
from nj_spec.documents.reports.listing import left_out
from nj_spec.documents.reports.metrics import metric_label
from nj_spec.documents.reports.skill import skill
from nj_spec.documents.sheet.page import fingerprint_line
from nj_spec.engine.seats import ROUND_CAP
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.phrases import label, sizes_phrase
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.metrics.house import PaymentChips, PaymentTimes, counted_payments
from nj_spec.simulation.metrics.play import SeatRoundWins, metrics_for
from nj_spec.simulation.simulation import Simulation, TableReport, reported_metrics

_METRICS = {metric.name: metric for metric in metrics_for([0])}
_OPENER = SeatRoundWins(0).name
_MOST_COLUMNS = 16


def report(simulation: Simulation, language: Language) -> Document:
    variant, tables = simulation.variant, simulation.tables
    totals = {
        key: sum(getattr(t, key) for t in tables) for key in ("games", "rounds", "cards_laid")
    }
    blocks: list[Block] = [
        Paragraph(
            joined([_verdict(tables, language), line(language, "report.checked", **totals)]), "lead"
        )
    ]
    blocks += left_out(language, variant)
    blocks += (
        Paragraph(text, "warning") for table in tables for text in _warnings(table, language)
    )
    if any(table.flag and not table.advice for table in tables):
        blocks.append(Paragraph(line(language, "report.try-target")))
    blocks += advised(simulation, line(language, "report.as-it-stands"), language)
    blocks += _summaries(simulation, language)
    blocks.append(Paragraph(line(language, "report.edge"), "small"))
    if variant.rules.eliminates:
        blocks.append(Paragraph(line(language, "report.full-table"), "small"))
    for table in tables:
        blocks += _details(simulation, table, language)
    conditions = conditions_text(language, simulation.conditions)
    footer = [line(language, "report.method"), fingerprint_line(variant, language)]
    kicker, name = language.say("report.kicker"), inert(language.words(variant.name))
    page = Page("report", kicker, name, [Paragraph(words(conditions), "small")], blocks, footer)
    return Document(language.code, f"{kicker} · {name}", [page])


def _verdict(tables: tuple[TableReport, ...], language: Language) -> Line:
    sound = [table.players for table in tables if not table.flag]
    key = "all" if len(sound) == len(tables) else "some" if sound else "none"
    return line(language, f"report.playable.{key}", sizes=sizes_phrase(language, sound))


def length_warning(table: TableReport, language: Language) -> Line:
    """For a table that has a `flag`."""
    median = int(table.metrics["median_rounds"].value)
    return line(language, f"report.{table.flag}", size=table.players, median=median)


def _warnings(table: TableReport, language: Language) -> Iterator[Line]:
    if table.flag:
        yield length_warning(table, language)
    if table.unfinished:
        counts = {"n": table.unfinished, "games": table.games, "cap": ROUND_CAP}
        yield line(language, "report.unfinished", size=table.players, **counts)


def _summaries(simulation: Simulation, language: Language) -> Iterator[Table]:
    """How long it lasts, then how it plays."""
    rules, tables = simulation.variant.rules, simulation.tables

    def summary(given: dict[str, list[int]], shown: tuple[str, ...]) -> Table:
        columns = {key: list(map(language.number, numbers)) for key, numbers in given.items()}
        for name in shown:
            share = _METRICS[name].is_share
            columns[name] = [with_interval(language, t.metrics[name], share=share) for t in tables]
        head = [line(language, f"report.column.{key}") for key in columns]
        return Table(head, [row(*each) for each in zip(*columns.values(), strict=True)], "figures")

    sizes = [table.players for table in tables]
    chips = list(map(rules.chips_for, sizes))
    yield summary({"players": sizes, "chips": chips}, ("rounds_per_game", "minutes_per_game"))
    yield summary({"players": sizes}, (_OPENER, "opener_edge", "grand_operas_per_game"))


def _details(simulation: Simulation, table: TableReport, language: Language) -> Iterator[Block]:
    metrics, size = table.metrics, table.players
    rules = simulation.variant.rules
    played = {"games": table.games, "rounds": table.rounds, "chips": rules.chips_for(size)}
    yield Heading(language.say("report.table", size=size, **played))
    yield Charts([_length_chart(table, language), _seat_chart(table, language)])
    rows = [
        row(metric_label(language, metric), *figure(language, metrics[name], share=metric.is_share))
        for name, metric in reported_metrics(simulation.experiment(size)).items()
        if name in metrics and metric.is_reported(rules)
    ]
    for number, bot in enumerate(simulation.conditions.team_names, 1):
        if wins := metrics.get(f"bot_{number}_game_win_rate"):
            name = line(language, "report.bot-wins", name=bot)
            rows.append(row(name, *figure(language, wins, share=True)))
    head = [line(language, f"report.column.{key}") for key in ("measure", "value", "interval")]
    yield Table(head, rows, "figures")
    yield _seat_table(table, language)
    yield Paragraph(_seat_verdict(table, language))
    if counted_payments(rules):
        yield _payments_table(rules, table, language)
    if idle := _idle_names(rules, table.never_in_play, language):
        yield Paragraph(line(language, "report.never", rules=idle))
    if table.ladder:
        yield from skill(table.ladder, size, language)


def _idle_names(rules: Rules, keys: Sequence[str], language: Language) -> list[str]:
    """A payment goes by its title, which stands for its rule."""
    payments = {each.key: each for each in counted_payments(rules)}
    titled = {each.rule for each in payments.values()}
    names = (
        payments[k].title if k in payments else label(language, k) for k in keys if k not in titled
    )
    return [language.say("words.quoted", text=name) for name in names]


def _payments_table(rules: Rules, table: TableReport, language: Language) -> Table:
    rows = []
    for at, payment in enumerate(counted_payments(rules)):
        names = (kind(at, at).name for kind in (PaymentTimes, PaymentChips))
        cells = [with_interval(language, table.metrics[name], share=False) for name in names]
        if payment.key in table.never_in_play:
            cells = [language.say("report.never-fell"), ""]
        rows.append(row(language.words(payment.title), *cells))
    head = [line(language, f"report.column.{key}") for key in ("payment", "times", "moved")]
    return Table(head, rows, "figures")


def _seat_name(language: Language, seat: int) -> str:
    return language.say("report.seat-opener" if seat == 1 else "report.seat", n=seat)


def _seat_table(table: TableReport, language: Language) -> Table:
    head = [line(language, f"report.column.{key}") for key in ("seat", "round-wins", "game-wins")]
    rows = []
    for seat in range(1, table.players + 1):
        wins = (table.metrics[f"seat_{seat}_{unit}_win_rate"] for unit in ("round", "game"))
        cells = (with_interval(language, estimate, share=True) for estimate in wins)
        rows.append(row(_seat_name(language, seat), *cells))
    return Table(head, rows, "figures")


def _seat_verdict(table: TableReport, language: Language) -> Line:
    edge, fair = table.metrics["opener_edge"], language.percent(1 / table.players, 1)
    key = "more" if edge.low > 0 else "less" if edge.high < 0 else "same"
    return line(language, f"report.opener.{key}", fair=fair)


def _length_chart(table: TableReport, language: Language) -> Chart:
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
    return Chart("columns", language.say("report.chart.length"), bars)


def _seat_chart(table: TableReport, language: Language) -> Chart:
    bars = []
    for seat in range(1, table.players + 1):
        wins = table.metrics[f"seat_{seat}_round_win_rate"]
        note = language.percent(wins.value, 1)
        bars.append(Bar(_seat_name(language, seat), wins.value, wins.low, wins.high, note))
    fair = Bar(language.say("report.chart.fair"), 1 / table.players)
    return Chart("intervals", language.say("report.chart.seats"), bars, fair)
