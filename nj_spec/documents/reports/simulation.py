"""The report of a simulation: the answer on one screen, or every figure, table by table."""

from collections.abc import Iterator, Sequence

from nj_spec.documents.blocks import (
    Block,
    Charts,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    Row,
    Table,
    joined,
    line,
    row,
    words,
)
from nj_spec.documents.reports.advice import advised
from nj_spec.documents.reports.charts import length_chart, minutes_chart, seat_chart, seat_name
from nj_spec.documents.reports.figures import (
    conditions_text,
    doubts,
    figure,
    stacked,
    with_interval,
)
from nj_spec.documents.reports.listing import left_out
from nj_spec.documents.reports.skill import skill
from nj_spec.documents.sheet.page import fingerprint_line
from nj_spec.engine.seats import ROUND_CAP
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.phrases import label, sizes_phrase
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.metrics.house import PaymentChips, PaymentTimes, counted_payments
from nj_spec.simulation.metrics.labels import metric_label
from nj_spec.simulation.metrics.play import SeatRoundWins, metrics_for
from nj_spec.simulation.simulation import Simulation, TableReport, reported_metrics

_METRICS = {metric.name: metric for metric in metrics_for([0])}
_OPENER = SeatRoundWins(0).name
_HEADLINES = ("rounds_per_game", "minutes_per_game", "opener_edge", "grand_operas_per_game")


def report(simulation: Simulation, language: Language, *, details: bool = False) -> Document:
    variant, tables = simulation.variant, simulation.tables
    totals = {
        key: sum(getattr(t, key) for t in tables) for key in ("games", "rounds", "cards_laid")
    }
    verdict = joined([_verdict(tables, language), line(language, "report.checked", **totals)])
    blocks: list[Block] = [Paragraph(verdict, "lead"), *left_out(language, variant)]
    blocks += length_warnings(tables, language)
    blocks += _unfinished(tables, language)
    blocks += advised(simulation, line(language, "report.as-it-stands"), language)
    blocks += (_in_detail if details else _in_brief)(simulation, language)
    blocks += _next_steps(simulation, language, details=details)
    conditions = words(conditions_text(language, simulation.conditions))
    footer = [
        conditions,
        joined([line(language, "report.method"), fingerprint_line(variant, language)]),
    ]
    kicker, name = language.say("report.kicker"), inert(language.words(variant.name))
    page = Page("report", kicker, name, [], blocks, footer)
    return Document(language.code, f"{kicker} · {name}", [page])


def _verdict(tables: tuple[TableReport, ...], language: Language) -> Line:
    sound = [table.players for table in tables if not table.flag]
    key = "all" if len(sound) == len(tables) else "some" if sound else "none"
    return line(language, f"report.playable.{key}", sizes=sizes_phrase(language, sound))


def length_warnings(tables: Sequence[TableReport], language: Language) -> Iterator[Paragraph]:
    """One for the tables that have the same `flag`, with a median that is true of them all."""
    for flag, mildest in (("too-short", max), ("too-long", min)):
        if flagged := [table for table in tables if table.flag == flag]:
            median = int(mildest(table.metrics["median_rounds"].value for table in flagged))
            sizes = sizes_phrase(language, [table.players for table in flagged])
            yield Paragraph(line(language, f"report.{flag}", size=sizes, median=median), "warning")


def _unfinished(tables: Sequence[TableReport], language: Language) -> Iterator[Paragraph]:
    if cut := [table for table in tables if table.unfinished]:
        counts = {"n": sum(t.unfinished for t in cut), "games": sum(t.games for t in cut)}
        sizes = sizes_phrase(language, [table.players for table in cut])
        yield Paragraph(
            line(language, "report.unfinished", size=sizes, cap=ROUND_CAP, **counts), "warning"
        )


def _next_steps(simulation: Simulation, language: Language, *, details: bool) -> Iterator[Block]:
    tables = simulation.tables
    steps = {
        "target": any(table.flag and not table.advice for table in tables),
        "tune": True,
        "games": True,
        "details": not details,
    }
    games = 4 * max(table.games for table in tables)
    yield Items([line(language, f"report.next.{key}", games=games) for key in steps if steps[key]])


def _in_brief(simulation: Simulation, language: Language) -> Iterator[Block]:
    rules, tables, usual = simulation.variant.rules, simulation.tables, simulation.usual_table
    head = [line(language, f"report.column.{key}") for key in ("players", *_HEADLINES)]
    rows = [
        Row(
            [
                [
                    words(str(table.players), "strong"),
                    words(language.say("words.chips", n=rules.chips_for(table.players)), "quiet"),
                ],
                *(stacked(language, table.metrics[n], _METRICS[n]) for n in _HEADLINES),
            ]
        )
        for table in tables
    ]
    yield Table(head, rows, "figures")
    yield Paragraph(line(language, "report.edge"), "small")
    minutes = [
        (language.say("words.players", sizes=table.players), table.metrics["minutes_per_game"])
        for table in tables
    ]
    beside = (
        minutes_chart(language, minutes, wide=False) if tables[1:] else seat_chart(usual, language)
    )
    yield Charts([length_chart(usual, language), beside])
    if len(simulation.conditions.teams) > 1:
        rows = [
            Row([*row(str(t.players)).cells, *_bot_wins(simulation, t, language)]) for t in tables
        ]
        names = simulation.conditions.team_names
        yield Table(
            [head[0], *(line(language, "report.bot-wins", name=n) for n in names)], rows, "figures"
        )
    if counted_payments(rules):
        yield _payments_table(rules, usual, language)
    idle = [key for key in usual.never_in_play if all(key in t.never_in_play for t in tables)]
    yield from _never(rules, idle, language)
    shown = [
        *_HEADLINES,
        *(PaymentChips(at, at).name for at in range(len(counted_payments(rules)))),
    ]
    yield from _doubts(simulation, language, shown)
    for table in tables:
        yield from skill(table.ladder, table.players, language) if table.ladder else ()


def _bot_wins(simulation: Simulation, table: TableReport, language: Language) -> list[list[Line]]:
    names = (f"bot_{n}_game_win_rate" for n, _ in enumerate(simulation.conditions.teams, 1))
    return [[words(with_interval(language, table.metrics[name], share=True))] for name in names]


def _doubts(simulation: Simulation, language: Language, shown: Sequence[str] = ()) -> list[Block]:
    unsure = [
        metric
        for table in simulation.tables
        for name, metric in reported_metrics(simulation.experiment(table.players)).items()
        if name in table.metrics and table.metrics[name].open_ended and (name in shown or not shown)
    ]
    cut_short = any(table.unfinished for table in simulation.tables)
    return doubts(language, unsure, [simulation.variant.rules], cut_short=cut_short)


def _in_detail(simulation: Simulation, language: Language) -> Iterator[Block]:
    yield from _summaries(simulation, language)
    yield Paragraph(line(language, "report.edge"), "small")
    if simulation.variant.rules.eliminates:
        yield Paragraph(line(language, "report.full-table"), "small")
    yield from _doubts(simulation, language)
    for table in simulation.tables:
        yield from _details(simulation, table, language)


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
    yield Charts([length_chart(table, language), seat_chart(table, language)])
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
    yield from _never(rules, table.never_in_play, language)
    if table.ladder:
        yield from skill(table.ladder, size, language)


def _never(rules: Rules, keys: Sequence[str], language: Language) -> Iterator[Paragraph]:
    """A payment goes by its title, which stands for its rule."""
    payments = {each.key: each for each in counted_payments(rules)}
    titled = {each.rule for each in payments.values()}
    names = (
        payments[k].title if k in payments else label(language, k) for k in keys if k not in titled
    )
    if idle := [language.say("words.quoted", text=name) for name in names]:
        yield Paragraph(line(language, "report.never", rules=idle))


def _payments_table(rules: Rules, table: TableReport, language: Language) -> Table:
    rows = []
    for at, payment in enumerate(counted_payments(rules)):
        names = (kind(at, at).name for kind in (PaymentTimes, PaymentChips))
        cells = [with_interval(language, table.metrics[name], share=False) for name in names]
        if payment.key in table.never_in_play:
            cells = [language.say("report.never-fell"), ""]
        rows.append(row(language.words(payment.title), *cells))
    columns = ("payment", "times", "moved")
    head = [line(language, f"report.column.{key}", size=table.players) for key in columns]
    return Table(head, rows, "figures")


def _seat_table(table: TableReport, language: Language) -> Table:
    head = [line(language, f"report.column.{key}") for key in ("seat", "round-wins", "game-wins")]
    rows = []
    for seat in range(1, table.players + 1):
        wins = (table.metrics[f"seat_{seat}_{unit}_win_rate"] for unit in ("round", "game"))
        cells = (with_interval(language, estimate, share=True) for estimate in wins)
        rows.append(row(seat_name(language, seat), *cells))
    return Table(head, rows, "figures")


def _seat_verdict(table: TableReport, language: Language) -> Line:
    edge, fair = table.metrics["opener_edge"], language.percent(1 / table.players, 1)
    key = "more" if edge.low > 0 else "less" if edge.high < 0 else "same"
    return line(language, f"report.opener.{key}", fair=fair)
