"""All the pages of an event, in the order in which they are handed out."""

from collections.abc import Callable, Iterator

from nj_spec.documents.blocks import Page, Paragraph, joined, line
from nj_spec.documents.event.organiser import instructions
from nj_spec.documents.event.plan import Plan
from nj_spec.documents.event.players import ranking, seats, slips
from nj_spec.documents.event.seating import points
from nj_spec.language import Language, Phrase


def event_pages(
    plan: Plan, language: Language, pages_for: Callable[[int], list[Page]]
) -> list[Page]:
    """`pages_for` gives what a table of so many plays with."""
    pages: list[Page] = []
    if plan.seatings:
        pages += [instructions(plan, language), *seats(plan, language)]
        pages += [*ranking(plan, language), *slips(plan, language)]
    by_size = {
        size: [_for_the_event(page, plan, language, size) for page in pages_for(size)]
        for size in plan.lengths
    }
    for number, size in enumerate(plan.tables, 1):
        pages += (copy for page in by_size[size] for copy in _badged(page, plan, language, number))
    return pages


def _for_the_event(page: Page, plan: Plan, language: Language, size: int) -> Page:
    stop = line(language, "event.stop", n=plan.minutes)
    if page.kind == "memo":
        last = Paragraph(line(language, "event.stop-memo", n=plan.minutes))
        return page._replace(blocks=[*page.blocks, last], copies=size)
    if page.kind == "grid" and plan.seatings:
        scale = [
            Phrase(f"event.scale.{_ordinal(place, size)}", {"n": points(place, size), "at": place})
            for place in range(1, size + 1)
        ]
        out = line(language, "event.eliminated") if plan.variant.rules.eliminates else ()
        stop = joined([stop, line(language, "event.scale.all", scale=scale), out])
    if page.kind == "board":
        return page
    return page._replace(opening=[*page.opening, Paragraph(stop, "example")])


def _ordinal(place: int, size: int) -> str:
    return "last" if place == size else {1: "first", 2: "second", 3: "third"}.get(place, "other")


def _badged(page: Page, plan: Plan, language: Language, table: int) -> Iterator[Page]:
    """A grid serves for one game only."""
    if page.kind == "grid" and len(plan.games) > 1:
        for game in plan.games:
            yield page._replace(badge=language.say("event.badge", table=table, game=game))
    else:
        yield page._replace(badge=language.say("sheet.table", n=table))
