"""The way back from paper: which address a sheet's QR code holds."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nj_spec.documents.blocks import Code, Document
from nj_spec.files.variants.rewriting import variant_file
from nj_spec.language import Language, Phrase
from nj_spec.problems import bad_option
from nj_spec.rules.variant import Variant
from nj_spec.website.rules.answers import State, bundled_as, draft_of, state_of
from nj_spec.website.rules.links import pack, pack_file

PREFIXES = {"fr": "", "en": "en/"}
"""French is at the root: it is the game's language."""
APP = "ours.html"
MOST_BYTES = 458
"""What QR version 14 holds. A larger one is too fine for a phone at the size that a sheet has."""
_LONGEST_SITE = 150
_SITE = re.compile(r"(?i)(https?://[^/\s?#]+(?:/[^\s?#]*?)??)/?(?:index\.html)?")


def site_address(option: str, text: str) -> str:
    """The root of a published site, ending in a slash."""
    from urllib.parse import quote

    found = _SITE.fullmatch(text.strip())
    address = found and text.isprintable() and quote(found[1], safe="%/:@~+,=[]")
    if not address or len(address) > _LONGEST_SITE or address.endswith(".html"):
        raise bad_option(option, text, Phrase("site.expected-address", {"most": _LONGEST_SITE}))
    return address + "/"


def code_for(state: State, app: str, language: Language, variant: Variant | None = None) -> Code:
    """`app` is the address of the page that opens links. What does not fit is left out.

    A state that has a file comes with its `variant`.
    """
    for link, key in _links(state, variant, language):
        address = f"{app}#rules=r.{link}"
        if len(address.encode()) <= MOST_BYTES:
            return Code(address, language.say(f"site.code.{key}"))
    return Code("", language.say("site.code.too-long"))


def _links(state: State, variant: Variant | None, language: Language) -> Iterator[tuple[str, str]]:
    """The fullest first, each with its caption."""
    yield pack(state), "whole"
    answers = {key: value for key, value in state.items() if key != "file"}
    if variant and "file" in state:
        yield pack_file(variant_file(variant), state["table"]), "whole"
        bare = replace(variant, description=None, sources=(), options=())
        yield pack_file(variant_file(bare), state["table"]), "whole"
    yield pack(answers), "whole"
    plain = {key: value for key, value in answers.items() if key != "more"}
    yield pack(plain), "whole"
    # A custom in place of a rule is never left out: the sheet would then say the opposite.
    no_notes = "no-notes" if state["notes"].strip() else "whole"
    yield pack(plain | {"notes": ""}), no_notes
    yield pack(plain | {"notes": "", "author": "", "name": state["name"][:30]}), no_notes


def published_code(address: str, language: Language) -> Code:
    return Code(address, language.say("site.code.whole"))


def page_of(site: str, id_: str, language: Language) -> str:
    return f"{site}{PREFIXES[language.code]}variants/{id_}.html"


def code_on_site(variant: Variant, site: str, table: int | None, language: Language) -> Code:
    """For any variant, whether or not the site at this address publishes it."""
    app = f"{site}{PREFIXES[language.code]}{APP}"
    if id_ := bundled_as(variant):
        address = f"{app}#rules={id_}+{table}" if table else page_of(site, id_, language)
        return published_code(address, language)
    state, text = state_of(variant, language) | {"table": table or 0}, variant_file(variant)
    answered = draft_of(state, language).variant
    # The answers alone make a shorter link, if they make the same variant.
    state |= {} if answered and variant_file(answered) == text else {"file": text}
    return code_for(state, app, language, variant)


def with_code(document: Document, code: Code) -> Document:
    pages = [page._replace(code=code) if page.kind == "sheet" else page for page in document.pages]
    return document._replace(pages=pages)
