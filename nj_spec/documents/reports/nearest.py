"""The whole games, from the nearest to the farthest, and where each parts from a variant."""

from collections.abc import Iterator

from nj_spec.comparison.nearest import Nearest, Resemblance, shared_entries
from nj_spec.documents.blocks import (
    Block,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    Table,
    line,
    row,
)
from nj_spec.documents.phrases import rule_phrase
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.phrases import label


def nearest_document(nearest: Nearest, language: Language) -> Document:
    first, title = nearest.games[0], language.say("questions.nearest.title")
    blocks: list[Block] = [Paragraph(_verdict(nearest, language), "lead")]
    if key := nearest.question:
        question = language.say(f"rules.{key}.question")
        said = line(language, "questions.nearest.question", question=question, key=key)
        blocks.append(Paragraph(said))
    if first.agrees or first.differs or first.unset:
        blocks.append(_counts(nearest, language))
        for each in nearest.games:
            blocks.append(Heading(f"{language.words(each.game.name)} ({each.id})"))
            blocks.append(Items(list(_details(nearest, each, language))))
    name = inert(language.words(nearest.variant.name))
    page = Page("report", name, title, [], blocks, [line(language, "questions.nearest.method")])
    return Document(language.code, f"{title} · {name}", [page])


def _verdict(nearest: Nearest, language: Language) -> Line:
    first = nearest.games[0]
    if not any(each.agrees or each.differs for each in nearest.games):
        return line(language, "questions.nearest.blank")
    tied = [each.game.name for each in nearest.games if each.id in nearest.tied]
    return line(
        language,
        f"questions.nearest.{'tie' if tied else 'found'}",
        name=first.game.name,
        names=[language.say("words.quoted", text=name) for name in tied],
        differs=len(first.differs),
        agrees=len(first.agrees),
    )


def _counts(nearest: Nearest, language: Language) -> Table:
    columns = ("differs", "agrees", "unset")
    head = [line(language, f"questions.nearest.column.{each}") for each in ("game", *columns)]
    rows = [
        row(language.words(each.game.name), *(str(len(getattr(each, c))) for c in columns))
        for each in nearest.games
    ]
    return Table(head, rows, "figures")


def _details(nearest: Nearest, each: Resemblance, language: Language) -> Iterator[Line]:
    ours, theirs = nearest.variant.rules, each.game.rules
    for key in each.differs:
        shared = shared_entries(key, nearest.variant, each.game)
        entries = [entry for entry in shared if ours[key].get(entry) != theirs[key].get(entry)]
        yield line(
            language,
            "questions.nearest.differs",
            label=label(language, key),
            ours=rule_phrase(language, ours, key, entries),
            theirs=rule_phrase(language, theirs, key, entries),
        )
    for verdict, keys in (("agrees", each.agrees), ("unset", each.unset)):
        if labels := " · ".join(label(language, key) for key in keys):
            yield line(language, f"questions.nearest.{verdict}", labels=labels)
