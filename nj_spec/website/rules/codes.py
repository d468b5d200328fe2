"""The way back from paper: which address a sheet's QR code holds."""

import re

from nj_spec.documents.blocks import Code, Document
from nj_spec.language import Language, Phrase
from nj_spec.problems import bad_option
from nj_spec.rules.variant import Variant
from nj_spec.website.rules.answers import State, bundled_as, state_of
from nj_spec.website.rules.links import pack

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


def code_for(state: State, app: str, language: Language) -> Code:
    """`app` is the address of the page that opens links. What does not fit is left out."""
    plain = {key: value for key, value in state.items() if key != "more"}
    no_notes = "code.no-notes" if state["notes"].strip() else "code.whole"
    # A custom in place of a rule is never left out: the sheet would then say the opposite.
    for lighter, key in (
        (state, "code.whole"),
        (plain, "code.whole"),
        (plain | {"notes": ""}, no_notes),
        (plain | {"notes": "", "author": "", "name": state["name"][:30]}, no_notes),
    ):
        address = f"{app}#rules=r.{pack(lighter)}"
        if len(address.encode()) <= MOST_BYTES:
            return Code(address, language.say(f"site.{key}"))
    return Code("", language.say("site.code.too-long"))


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
    return code_for(state_of(variant, language) | {"table": table or 0}, app, language)


def with_code(document: Document, code: Code) -> Document:
    pages = [page._replace(code=code) if page.kind == "sheet" else page for page in document.pages]
    return document._replace(pages=pages)
