"""What surrounds rules that were pasted from a message: a title above them, a code fence."""

import re
from collections.abc import Collection

from nj_spec.files.yaml.keys import INSTEAD, PAYMENTS, spelt_key
from nj_spec.files.yaml.spelling import fold
from nj_spec.files.yaml.vocabulary import folded

_FENCE = re.compile(r"(?:```+|~~~+) ?\w*\s*")
_UNDERLINE = re.compile(r"(?:={3,}|-{4,}|_{3,})\s*")
_KEY_LINE = re.compile(r"[^\s:：][^:：]*[:：]")
# Files whose title starts with a name of one of these were written before it was a key.
_LATER_KEYS = frozenset(
    [
        "chips.denominations",
        "board.layout",
        "deal.jokers",
        "play.pile",
        "play.wild",
        "game.leftover",
        PAYMENTS,
        INSTEAD,
    ]
)


def unwrapped(text: str) -> tuple[str, str | None]:
    """The text with those lines left blank, so that the others keep their numbers; the title."""
    lines = text.split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip() and line.lstrip()[0] != "#"]
    fences = [at for at in filled if _FENCE.fullmatch(lines[at])][:2]
    title, dropped = None, fences
    if len(filled) > 1 and filled[0] not in fences:
        first, second = filled[:2]
        underlined = bool(_UNDERLINE.fullmatch(lines[second]))
        apart = underlined or second > first + 1
        if (second in fences and not _is_setting(lines[first])) or (
            _is_title(lines[first], apart=apart)
            and any(_KEY_LINE.match(lines[at]) for at in filled)
        ):
            introduction = lines[first].rstrip().endswith(":")
            title = None if introduction else lines[first].strip().strip("*_").strip()
            dropped = [*fences, first, *[second] * underlined]
    for at in dropped:
        lines[at] = ""
    return "\n".join(lines) if dropped else text, title


def _is_title(line: str, *, apart: bool) -> bool:
    if re.search("[:：=]", line) or not re.match(r"\**[\w«“]", line) or _opens_setting(line):
        return False
    return apart or not line[0].islower()


def _is_setting(line: str) -> bool:
    return bool(re.search(r"[:：]\s*\S", line)) or _opens_setting(line.replace(":", " "))


def _opens_setting(line: str) -> bool:
    return starts_with_key(line, but=_LATER_KEYS)


def starts_with_key(line: str, but: Collection[str] = ()) -> bool:
    """`extends dujardin` lacks its colon, whereas `Jeu du nain jaune` is prose."""
    words = line[:200].replace("=", " ").split()
    for count in range(1, min(len(words), 4) + 1):
        if (key := spelt_key(" ".join(words[:count]))) and key not in but:
            goes_on = fold("".join(words[count : count + 1])) in folded("linking")
            return not goes_on or bool(re.search(r"\d", line))
    return False
