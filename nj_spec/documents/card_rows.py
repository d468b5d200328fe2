"""Cards laid, grouped by player, for a drawing."""

from collections.abc import Collection, Sequence

from nj_spec.cards import PACK, rank_of
from nj_spec.documents.blocks import CardGroup, CardRow, Line
from nj_spec.engine.events import Blocked, Event, Laid
from nj_spec.language import Language


def card_row(
    language: Language,
    names: Sequence[str],
    events: Sequence[Event],
    caption: Line,
    *,
    wide: bool = False,
    denied: Sequence[Collection[str]] = (),
) -> CardRow:
    """With `denied`, by seat, it notes the "sans" of a player who lets the next one in."""
    groups: list[CardGroup] = []
    last_seat = -1
    for event in events:
        if isinstance(event, Blocked):
            missing = language.say("sheet.nobody", rank=language.rank(event.rank))
            groups.append(CardGroup([], below=missing))
        elif isinstance(event, Laid):
            card = (event.card, language.index(event.card))
            before = groups[-1] if groups and groups[-1].cards and not event.leads else None
            if before and event.seat == last_seat:
                groups[-1] = before._replace(cards=[*before.cards, card])
                continue
            if before and denied and event.card in denied[last_seat]:
                call = language.say("sheet.lacks", rank=language.rank(rank_of(event.card)))
                groups[-1] = before._replace(below=call)
            below = language.say("sheet.new-run") if event.leads and groups else ""
            groups.append(CardGroup([card], names[event.seat], below))
            last_seat = event.seat
    return CardRow(groups, caption, wide, _described(language, groups))


def _described(language: Language, groups: Sequence[CardGroup]) -> str:
    def told(group: CardGroup) -> str:
        cards = language.join(language.card_name(card) for card, _ in group.cards)
        laid = language.say("words.labelled", label=group.above, text=cards) if cards else ""
        return ", ".join(filter(None, (laid, group.below)))

    return language.say("words.separator").join(map(told, groups))


def cards_in_words(language: Language, text: str) -> str:
    """For a screen reader, which would say "D, black spade suit"."""
    for card in PACK:
        text = text.replace(language.card(card), language.card_name(card))
    return text
