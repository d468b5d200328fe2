"""PyYAML's scanner, taught to read what people type.

It decides on a shadow of the text, in which odd spaces, dashes and colons are plain ones, and
takes every scalar's content from the text itself. So positions stay exact and words unaltered.
"""

import re
from collections.abc import Collection
from typing import Any

from yaml import Mark, ScalarToken
from yaml.parser import Parser
from yaml.scanner import Scanner, ScannerError

from nj_spec.files.yaml.keys import INSTEAD, PAYMENTS, TEXTS, field_named, key_for_scanner
from nj_spec.files.yaml.spelling import fold

SPACES = " \t\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_SHADOW = str.maketrans({**dict.fromkeys(SPACES, " "), "：": ":"})
IN_TEXT = "a key or a dash inside a text"
_BULLET = re.compile(r"(?m)^( *)(?:[‐‑‒–—−•·◦▪⁃\uf0b7](?=[ \w])|\*(?= ))")
# In a list of notes, "1. …" and "-5 points…" start a note and are part of it.
_NUMBERED = re.compile(r"\d{1,2}[.)] |-\d")
_LISTS = frozenset({"notes", "sources", "players", "extends", "confirms", "options"})

# Under these keys stand users' own words, in which a colon or a star is just that.
_TEXT_KEYS = frozenset({*TEXTS, "notes", "title", "fr", "en", "variant"})
_TEXT_BY_RULE = frozenset({"readings", INSTEAD})
_LANGUAGE_KEY = re.compile(r"(?i)[\"']?(fr|en)[\"']? *:")
_YAML_CONSTRUCT = re.compile(
    r"""(?x)
      "(?:[^"\\]|\\.)*+(?:"\ *(?:\#.*)?|\\?)$
    | '(?:[^']|'')*+(?:'\ *(?:\#.*)?)?$
    | \[(?:.*\]\ *(?:\#.*)?|[^\]]*|.*,\ *)$
    | \{(?:.*\}\ *(?:\#.*)?|[^}]*|.*,\ *)$
    | [|>][-+0-9]*\ *(?:\#.*)?$
    | \*[\w-]+\ *(?:\#.*)?$
    | &[\w-]+\ *(?:[\[{"'|>].*)?$
    | ![^\ ]
    """
)
_ANCHOR = re.compile(r"&([\w-]+) ")

_KEY_COLON = r":(?!//|\\)"
_END_OF_PLAIN = {
    (False, "key"): re.compile(rf"[\n\0]| #|{_KEY_COLON}"),
    (False, "value"): re.compile(r"[\n\0]| #|:[ \n\0]"),
    (False, "text"): re.compile(r"[\n\0]| #"),
    (True, "key"): re.compile(rf"[\n\0,\[\]{{}}]| #|{_KEY_COLON}"),
    (True, "value"): re.compile(r"[\n\0,\[\]{}]| #|:[ \n\0,\[\]{}]"),
    (True, "text"): re.compile(r"[\n\0,\[\]{}]| #|(?:(?<= fr)|(?<= en)|(?<= url)):"),
}
_GAP = re.compile(r"[ \n]*+")
_BLANKS = re.compile(r"(?:[ \n]++|#[^\n\0]*+)*+")
_NEW_ENTRY = re.compile(
    r"-[ \w]|\d{1,2}[.)] |[^\n:#]{1,60}:[ \n\0]|[\w. -]{1,40}:(?![/\d])|[\w.-]+ *:\d"
)
_PROSE = re.compile(r"(\w[^\n:# ]*+ [^\n:#]*+): ")
_WORD_QUOTED = re.compile(r"“[^\n”]{0,2000}+”|«[^\n»]{0,2000}+»")


class ForgivingParser(Scanner, Parser):
    """Yields PyYAML's events for a text whose lines end in a line feed."""

    encoding = None
    flow_level: int
    indent: int
    allow_simple_key: bool
    tokens: list[Any]

    def __init__(self, text: str) -> None:
        self._text = text + "\0"
        self._shadow = _BULLET.sub(r"\1-", text.translate(_SHADOW)) + "\0\0\0\0"
        self.index = self.line = self.column = 0
        self._keys: list[tuple[int, str]] = []
        self._aliases = set(re.findall(r"\*([\w-]+)", text))
        self._colon_at = -1
        self._opened_by = ("", -1)
        """The last `:` or `-`, and its line."""
        Scanner.__init__(self)
        Parser.__init__(self)

    def peek(self, ahead: int = 0) -> str:
        return self._shadow[self.index + ahead : self.index + ahead + 1] or "\0"

    def prefix(self, length: int = 1) -> str:
        return self._text[self.index : self.index + length]

    def forward(self, length: int = 1) -> None:
        end = self.index + length
        if breaks := self._shadow.count("\n", self.index, end):
            self.line += breaks
            self.column = end - self._shadow.rindex("\n", self.index, end) - 1
        else:
            self.column += length
        self.index = end

    def get_mark(self) -> Mark:
        return Mark("", self.index, self.line, self.column, None, 0)

    def scan_to_next_token(self) -> None:
        line = self.line
        self.forward(len(self._ahead(_BLANKS)))
        if self.line > line and not self.flow_level:
            self.allow_simple_key = True

    def fetch_more_tokens(self) -> None:
        self.scan_to_next_token()
        if self._starts_line_under({"notes"}) and _NUMBERED.match(self._shadow, self.index):
            self._fetch_numbered_note()
        elif self._starts_free_text():
            self.stale_possible_simple_keys()
            self._fetch_words("text")
        else:
            super().fetch_more_tokens()

    def check_block_entry(self) -> bool:
        return self.peek(1) in " \n\0" or self._starts_line_under(_LISTS)

    def _starts_line_under(self, keys: Collection[str]) -> bool:
        if self.flow_level or self._owner(self.column) not in keys or self.column > 200:
            return False
        return not self._shadow[self.index - self.column : self.index].strip()

    def _fetch_numbered_note(self) -> None:
        self.stale_possible_simple_keys()
        self.unwind_indent(self.column)
        self.fetch_block_entry()
        self.index, self.column = self.index - 1, self.column - 1
        self._opened_by = ("", -1)
        self._fetch_words("text")

    def fetch_block_entry(self) -> None:
        while self._keys and self._keys[-1][0] > self.column:
            self._keys.pop()
        self._opened_by = ("-", self.line)
        super().fetch_block_entry()

    def check_value(self) -> bool:
        return self.index == self._colon_at or bool(self.flow_level) or self.peek(1) in " \n\0"

    def fetch_value(self) -> None:
        self._opened_by = (":", self.line)
        super().fetch_value()

    def fetch_flow_scalar(self, style: str) -> None:
        start, as_key = self.get_mark(), self.allow_simple_key
        super().fetch_flow_scalar(style)
        # A forgotten quote would otherwise swallow every rule up to the next one.
        if re.search(r"\n[^ \n\"']", self._shadow[start.index : self.index]):
            raise ScannerError("while scanning a quoted scalar", start, "unclosed", start)
        if as_key:
            self._note_key(self.tokens[-1])

    def fetch_plain(self) -> None:
        if self.allow_simple_key:
            listed_text = self.flow_level == 1 and self._keys[-1:] == [(self.indent, "notes")]
            self._fetch_words("text" if listed_text and not self._at_language() else "key")
        else:
            self._fetch_words("text" if self.flow_level and self._under_text_key() else "value")

    def _owner(self, column: int) -> str:
        return next((key for at, key in reversed(self._keys) if at <= column), "")

    def _under_text_key(self) -> bool:
        keys = [key for _, key in self._keys[-3:]]
        return bool(keys) and (keys[-1] in _TEXT_KEYS or not _TEXT_BY_RULE.isdisjoint(keys[:-1]))

    def _at_prose(self, *keys: str) -> bool:
        """Where a key could stand too, "Larousse : les jeux" is a phrase and `title : …` a key."""
        phrase = _PROSE.match(self._shadow, self.index)
        if not phrase or fold(phrase[1]) in ("fr", "en", "url"):
            return False
        return not field_named(phrase[1], keys)

    def _at_language(self) -> bool:
        return bool(_LANGUAGE_KEY.match(self._shadow, self.index))

    def _starts_free_text(self) -> bool:
        opener, line = self._opened_by
        self._opened_by = ("", -1)
        if not opener or self.flow_level or self.peek() == "\0":
            return False
        owner = self._keys[-1][1] if self._keys else ""
        if line != self.line:
            below = owner in (*TEXTS, "notes") and self.column > self.indent
            return below and self._at_prose()
        if (opener, owner) == ("-", "sources"):
            return self._at_prose("title")
        if not self._under_text_key() or (opener == "-" and self._at_language()):
            return False
        rest = self._shadow[self.index : self._line_end()]
        anchor = _ANCHOR.match(rest)
        return not _YAML_CONSTRUCT.match(rest) and not (anchor and anchor[1] in self._aliases)

    def _ahead(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._shadow, self.index)
        return found[0] if found else ""

    def _line_end(self) -> int:
        end = self._shadow.find("\n", self.index)
        return end if end >= 0 else len(self._text) - 1

    def _fetch_words(self, role: str) -> None:
        if role == "key":
            self.save_possible_simple_key()
        self.allow_simple_key = False
        start = self.get_mark()
        parts = [self._take_line(role)]
        while gap := self._continuation(start, role):
            parts.append("\n" * (self._shadow.count("\n", self.index, self.index + gap) - 1) or " ")
            self.forward(gap)
            parts.append(self._take_line("text" if role == "text" else "value"))
        token = ScalarToken("".join(parts), True, start, self.get_mark())
        self.tokens.append(token)
        if role == "key":
            self._note_key(token)

    def _take_line(self, role: str) -> str:
        quoted = role == "text" and _WORD_QUOTED.match(self._shadow, self.index)
        after = quoted.end() if quoted else self.index + 1
        end = _END_OF_PLAIN[bool(self.flow_level), role].search(self._shadow, after)
        stop = end.start() if end else self.index + 1
        words = self.prefix(len(self._shadow[self.index : stop].rstrip(" ")))
        self.forward(len(words))
        return words

    def _continuation(self, start: Mark, role: str) -> int:
        """How far it is to the next line of this scalar, or 0 if the scalar ends here."""
        gap = self._ahead(_GAP)
        after = self.index + len(gap)
        column = len(gap) - gap.rfind("\n") - 1
        ends = "#\0,[]{}:" if self.flow_level else "#\0"
        if "\n" not in gap or self._shadow[after] in ends:
            return 0
        if self.flow_level:
            return 0 if _NEW_ENTRY.match(self._shadow, after) else len(gap)
        if column <= self.indent or self._shadow.startswith(("---", "..."), after):
            return 0
        if _NEW_ENTRY.match(self._shadow, after):
            # A badly indented rule must not be taken for the end of a name.
            if role == "key" and column <= start.column and self._shadow[after] != "-":
                raise ScannerError(None, start, "could not find expected ':'", start)
            self.forward(len(gap))
            problem = IN_TEXT if role == "text" else "expected <block end>"
            raise ScannerError(None, None, problem, self.get_mark())
        return len(gap)

    def _note_key(self, token: Any) -> None:
        colon = self.index
        while self._shadow[colon] == " ":
            colon += 1
        if self._shadow[colon] != ":":
            return
        self._colon_at = colon
        column = token.start_mark.column if not self.flow_level else 10**6 + self.flow_level
        while self._keys and self._keys[-1][0] >= column:
            self._keys.pop()
        # A payment's title is no key, whatever it says.
        is_title = self._keys and self._keys[-1][1] == PAYMENTS
        self._keys.append((column, "" if is_title else key_for_scanner(token.value)))
