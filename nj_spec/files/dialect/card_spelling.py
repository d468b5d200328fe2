"""Every way of writing a card."""

import re
import unicodedata
from collections.abc import Iterator

from nj_spec.cards import INDEX, RANKS, SYMBOLS, YELLOW_DWARF
from nj_spec.files.dialect.spelling import NUMBER_WORDS, QUOTES, closest, fold, plain
from nj_spec.language import Phrase, speak
from nj_spec.problems import Place, Problem, brief


def _by_word(spellings: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in spellings.items() for word in words.split()}


_SYMBOLS = _by_word({"C": "♣ ♧", "D": "♦ ♢ ◆ ◊", "H": "♥ ♡ ❤", "S": "♠ ♤"})
_SUIT_WORDS = _by_word(
    {
        "C": "trefle trefles club clubs",
        "D": "carreau carreaux diamond diamonds",
        "H": "coeur coeurs heart hearts",
        "S": "pique piques spade spades",
    }
)
_ENGLISH_RANKS = {rank.lower(): rank for rank in RANKS} | {"1": "A"}
_RANKS = {
    **_ENGLISH_RANKS,
    **{word: RANKS[n - 1] for word, n in NUMBER_WORDS.items() if 1 <= n <= 10},
    **_by_word({"A": "as ace", "J": "v valet jack", "Q": "d dame reine queen", "K": "r roi king"}),
}
# What each letter could stand for, in French or in English.
_INITIALS = {"c": "HDC", "p": "S", "t": "C", "k": "D", "d": "D", "h": "H", "s": "S"}
_INITIALS |= {"ca": "D", "co": "H", "pi": "S", "tr": "C"}
_FILLERS = {"de", "of", "le", "la", "l", "the"}
_WORD = re.compile(rf"[0-9]+|[a-z]+|[^\s_\-.{QUOTES}]")


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", plain(text[:80])).casefold().replace("œ", "oe")
    bare = "".join(char for char in letters if unicodedata.category(char) != "Mn")
    words = [word for word in _WORD.findall(bare) if word not in _FILLERS]
    if len(words) == 1 and len(words[0]) <= 3:
        return [words[0][0], words[0][1:]]
    return words


def read_card(text: str) -> str | None:
    """The canonical name, or None if the text is not one card for certain."""
    if text in INDEX:
        return text
    words = _words(text)
    if words in (["nain", "jaune"], ["yellow", "dwarf"]):
        return YELLOW_DWARF
    if len(words) != 2:
        return None
    rank, suit = reversed(words) if words[0] in _SYMBOLS else words
    if rank in _ENGLISH_RANKS and suit.upper() in SYMBOLS:
        return _ENGLISH_RANKS[rank] + suit.upper()
    suit = _SYMBOLS.get(suit) or _SUIT_WORDS.get(suit, "")
    return _RANKS[rank] + suit if rank in _RANKS and suit else None


def written_with_c(text: str) -> bool:
    """`7C` is clubs, but carreau and cœur start with a C too."""
    return _words(text)[-1:] == ["c"]


def card_problem(text: str, place: Place) -> Problem:
    """Why `read_card` refused this text."""
    words, blanks = _words(text), {"word": brief(text)}
    if len(words) == 2 and words[0] in _RANKS and words[1] in _INITIALS:
        cards = [_RANKS[words[0]] + suit for suit in _INITIALS[words[1]]]
        options = [Phrase("problems.hint.spelt", {"card": card}) for card in cards]
        return Problem("ambiguous-card", place, {**blanks, "options": options})
    names = (speak(code).card_name(card) for code in ("fr", "en") for card in INDEX)
    meant = closest(text, names, cutoff=0.85)
    hint = Phrase("problems.hint.meant", {"word": meant}) if meant else None
    return Problem("unknown-card", place, blanks, hint=hint)


def split_cards(text: str) -> Iterator[tuple[str, int]]:
    """Cut a row of cards or moves into one spelling each, with its offset in the text."""
    tokens = [
        t
        for t in re.finditer(r"[^\s,;?]+(?:\s*\?)?|\?", text)
        if t[0].strip(QUOTES) not in ("", "et", "and")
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
    for length in range(len(tokens), 1, -1):
        dangling = fold(tokens[length - 1]) in _FILLERS
        if not dangling and read_card(" ".join(tokens[:length]).rstrip("?" + QUOTES)):
            return length
    # A misspelt "dame de piqe" is one mistake.
    return 3 if len(tokens) > 2 and fold(tokens[1]) in ("de", "of") else 1
