"""Every way of writing a card."""

import re
from collections.abc import Iterator

from nj_spec.cards import INDEX, JOKERS, PACK, RANKS, SYMBOLS, YELLOW_DWARF
from nj_spec.files.yaml.spelling import QUOTES, closest, fold, plain, unaccented
from nj_spec.files.yaml.vocabulary import folded, meanings
from nj_spec.language import LANGUAGES, Phrase, speak
from nj_spec.problems import Place, Problem, brief
from nj_spec.rules.kinds import JOKER, PLURALS

_DRAWN = {"C": "♣♧", "D": "♦♢◆◊", "H": "♥♡❤", "S": "♠♤"}
_SYMBOLS = {symbol: suit for suit, symbols in _DRAWN.items() for symbol in symbols}
_LETTERS = {rank.lower(): rank for rank in RANKS} | {"1": "A", "t": "10"}
_WORD = re.compile(rf"[0-9]+|[a-z]+|[^\s_\-.{QUOTES}]")


def _words(text: str) -> list[str]:
    typed = _WORD.findall(unaccented(plain(text[:80])))
    words = [word for word in typed if word not in folded("card.around")]
    if len(words) == 1 and len(words[0]) <= 3:
        return [words[0][0], words[0][1:]]
    return words


def _rank(word: str) -> str | None:
    counted = (RANKS[int(n) - 1] for n in meanings("number", word) if 1 <= int(n) <= 10)
    return _LETTERS.get(word) or next(iter(meanings("card.rank", word) or counted), None)


def read_card(text: str) -> str | None:
    """The canonical name, or None if the text is not one card for certain."""
    if text in INDEX:
        return text
    words = _words(text)
    if "".join(words) in folded("card.dwarf"):
        return YELLOW_DWARF
    if len(words) != 2:
        return None
    if words[0] == JOKER and words[1] in ("1", "2"):
        return JOKERS[int(words[1]) - 1]
    first, second = reversed(words) if words[0] in _SYMBOLS else words
    if first in _LETTERS and second.upper() in SYMBOLS:
        return _LETTERS[first] + second.upper()
    rank, suit = _rank(first), _SYMBOLS.get(second) or "".join(meanings("card.suit", second))
    return rank + suit if rank and suit else None


def read_several(text: str) -> tuple[str, ...]:
    """The cards of a rank or a suit in the plural; or `JOKER` alone, for those that are dealt."""
    if text in PLURALS:
        return PLURALS[text]
    typed = _WORD.findall(unaccented(plain(text[:80])))
    words = [word for word in typed if word not in folded("card.around", "card.all")]
    if len(words) != 1:
        return ()
    [word], counted = words, any(word in folded("card.all") for word in typed)
    if word in (JOKER, JOKER + "s"):
        return (JOKER,)
    singulars = [word[:-n] for n in (1, 2) if word[-n:] in ("s", "x", "es") and len(word) > n + 2]
    for singular in [word] * counted + singulars:
        rank, suits = _rank(singular), [_SYMBOLS.get(singular), *meanings("card.suit", singular)]
        if cards := [card for card in PACK if card[:-1] == rank or card[-1] in suits]:
            return tuple(cards)
    return ()


def read_rank(text: str) -> int | None:
    """A rank by itself, as `7`, `V` or `queen`; 0 for the ace."""
    word = "".join(_words(text))
    rank = _rank(word) if word.isalnum() else None
    return RANKS.index(rank) if rank else None


def written_with_c(text: str) -> bool:
    """`7C` is clubs, but carreau and cœur start with a C too."""
    return _words(text)[-1:] == ["c"]


def card_problem(text: str, place: Place) -> Problem:
    """Why `read_card` refused this text."""
    words, blanks = _words(text), {"word": brief(text)}
    rank, suits = (
        (_rank(words[0]), meanings("card.initial", words[1])) if len(words) == 2 else ("", [])
    )
    if rank and suits:
        cards = [rank + suit for suit in sorted(suits, key="HDCS".index)]
        options = [Phrase("problems.hint.spelt", {"card": card}) for card in cards]
        return Problem("ambiguous-card", place, {**blanks, "options": options})
    names = (speak(code).card_name(card) for code in LANGUAGES for card in PACK)
    meant = closest(text, names, cutoff=0.85)
    hint = Phrase("problems.hint.meant", {"word": meant}) if meant else None
    return Problem("unknown-card", place, blanks, hint=hint)


def split_cards(text: str) -> Iterator[tuple[str, int]]:
    """Cut a row of cards or moves into one spelling each, with its offset in the text."""
    tokens = [
        t
        for t in re.finditer(r"[^\s,;?]+(?:\s*\?)?|\?", text)
        if t[0] in INDEX or t[0].strip(QUOTES) not in ("", *folded("and"))
    ]
    at = 0
    while at < len(tokens):
        length = 1
        if tokens[at][0].rstrip("?") not in INDEX or tokens[at][0] == "AS":
            length = _card_length([token[0] for token in tokens[at : at + 4]])
        start = tokens[at].start()
        yield text[start : tokens[at + length - 1].end()], start
        at += length


def _card_length(tokens: list[str]) -> int:
    if len(tokens) > 1 and read_several(tokens[0]) and read_several(tokens[1]):
        return 1  # "kings, hearts" is not the king of hearts
    for length in range(len(tokens), 1, -1):
        dangling = fold(tokens[length - 1]) in folded("card.around")
        text = " ".join(tokens[:length]).rstrip("?" + QUOTES)
        dangling |= fold(tokens[length - 1]) in folded("card.all")
        if not dangling and (read_card(text) or read_several(text)):
            return length
    # A misspelt "dame de piqe" is one mistake.
    return 3 if len(tokens) > 2 and fold(tokens[1]) in folded("card.of") else 1
