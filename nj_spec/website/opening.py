"""The one "Open": any file that the site or the command line makes, or a plain word on why not."""

import re
import zlib
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

from nj_spec.files.variants.loader import check_file_text
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.decoding import text_within
from nj_spec.language import Language
from nj_spec.problems import InputError, Problem
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.rules import wording
from nj_spec.website.rules.variant_files import bundled_with, file_state

_ADDRESS = re.compile(rb"/(?:ours\.html#rules=[\w.+-]+|variants/[\w-]+\.html)")
_KINDS = {
    "pdf": rb"%PDF",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|....ftyp|<svg",
    "page": rb"(?i)\s*<(?:!doctype|html)",
    "document": rb"\{\\rtf|PK\x03\x04|\xd0\xcf\x11\xe0",
}
_ENDINGS = {".md": "page", ".csv": "figures", ".json": "figures"}


def file(request: Request) -> Reply:
    """A variant's `state`, a record's `game`, `match` or `html`, or a printed sheet's `address`."""
    language, name = request.language, request.asked["name"]
    data = b64decode(request.asked["bytes"])
    if kind := next((kind for kind, start in _KINDS.items() if re.match(start, data)), None):
        found = _ADDRESS.search(data)
        return {"address": found[0].decode()} if found else _not_taken(kind, language)
    try:
        text = text_within(data, name, limits.RECORD_BYTES)
        if id_ := bundled_with(text):
            return {"state": file_state(id_, language)}
        if _is_record(text):
            from nj_spec.website.records import opened_record

            return opened_record(text, zlib.crc32(text.encode()), request)
        read = check_file_text(text_within(data, name, limits.VARIANT_BYTES), name)
    except InputError as error:
        return _refused(error.problems, name, language)
    if read.variant is None:
        return _refused(read.problems, name, language)
    state = file_state(text, language)
    state["name"] = state["name"] or language.words(read.variant.name)
    return _worded(read.problems, language) | {"state": state}


def _is_record(text: str) -> bool:
    with suppress(InputError):
        return any(p.code == "record-not-variant" for p in check_file_text(text, "").problems)
    return False


def _refused(problems: tuple[Problem, ...], name: str, language: Language) -> Reply:
    """Only who meant to write a variant's file has a use for how to write one."""
    ending = Path(name).suffix.lower()
    stray = problems[0].code in ("not-a-variant", "not-text") and ending not in (".yaml", ".yml")
    kind = _ENDINGS.get(ending, "other" if stray else "")
    return _not_taken(kind, language) if kind else _worded(problems, language)


def _not_taken(kind: str, language: Language) -> Reply:
    return {"problems": [{"severity": "error", "text": language.say(f"site.file.{kind}")}]}


def _worded(problems: tuple[Problem, ...], language: Language) -> Reply:
    return {"problems": [wording.in_file(problem, language) for problem in problems]}
