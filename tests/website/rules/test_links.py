"""Links, and the QR codes that hold them."""

import json
import re
import zlib
from base64 import urlsafe_b64encode

import pytest
import segno
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.language import speak
from nj_spec.website.rules.codes import code_for
from nj_spec.website.rules.links import pack, unpack

from support import DATA, LANGUAGES, pdf_text, read_pdf, spaced
from website.asking import BLANK, ask

SITE = "https://famille-durand.github.io/nain-jaune/"
FAMILY = BLANK | {
    "name": "Chez Mamie Jeannette, à Ploumanac’h",
    "notes": "Qui renverse le plateau débarrasse la table.\nPapi a droit à un conseil par manche.",
    "answers": {
        "chips.start": "150",
        "board.stakes": {"7D": "12", "AH": "6"},
        "play.stops": [["9S"], ["JH"]],
        "scoring.held_multiplier": "2",
        "grand_opera.penalty_chips": "waived",
    },
}
LONG_NOTES = "\n".join(nj_spec.load(name).description.fr for name in nj_spec.bundled()[:12])


def version(code):
    return segno.make_qr(code.address, error="l", encoding="utf-8").version


@given(st.text(max_size=200), st.text(max_size=60))
def test_a_link_gives_back_its_state_and_ends_in_a_digit(name, author):
    state = FAMILY | {"name": name} | ({"author": author} if author else {})
    assert unpack(link := pack(state)) == state
    assert re.fullmatch(r"[\w-]+\d", link, re.ASCII)


def test_a_link_that_is_cut_or_altered_never_gives_other_rules():
    link = pack(FAMILY)
    damaged = [link[:at] + end for at in range(len(link) - 1) for end in ("", "1")]
    damaged += [link[:at] + "A" + link[at + 1 :] for at in range(len(link))]
    replies = [ask("describe", link=each) for each in damaged]
    assert all(reply.get("state", FAMILY) == FAMILY for reply in replies)
    refused = [reply["problems"][0]["code"] for reply in replies if "state" not in reply]
    assert set(refused) == {"broken-link"}


@pytest.mark.parametrize(
    "text", ["[" * 100_000, " " * 50_000_000 + "[]", "{}", "3", "[1,2,3,4,5,6,7]"], ids=len
)
def test_a_link_that_holds_no_state_is_refused(text):
    link = urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=") + "1"
    with pytest.raises(nj_spec.InputError, match="damaged"):
        unpack(link)


@pytest.mark.parametrize("name", ["link-1.json", "site-2.json"])
def test_a_link_of_each_release_gives_the_state_that_it_was_made_from(name):
    released = json.loads((DATA / "released" / name).read_text(encoding="utf-8"))
    reply = ask("describe", link=re.sub(r"^#rules=(r\.)?", "", released["hash"]))
    assert (reply["state"], reply["fingerprint"]) == (released["state"], released["fingerprint"])


def test_five_changes_a_name_and_two_notes_fit_version_12():
    code = code_for(FAMILY, SITE + "ours.html", speak("fr"))
    assert unpack(code.address.partition("#rules=r.")[2]) == FAMILY
    assert version(code) <= 12


def test_past_what_scans_the_notes_are_left_out_and_the_sheet_says_so():
    state = FAMILY | {"notes": LONG_NOTES}
    code = code_for(state, SITE + "ours.html", speak("fr"))
    assert unpack(code.address.partition("#rules=r.")[2]) == FAMILY | {"notes": ""}
    reply = ask("draft", state=state, address=SITE + "ours.html")
    assert "sans les coutumes" in reply["html"]
    assert unpack(reply["link"]) == state


def test_no_code_is_finer_than_version_14():
    for length in range(0, len(LONG_NOTES), 25):
        assert version(code_for(FAMILY | {"notes": LONG_NOTES[:length]}, SITE, speak("fr"))) <= 14


def test_rules_too_long_for_any_code_get_none_and_a_word_why():
    prices = {card: str(97 * at % 9973) for at, card in enumerate(nj_spec.cards.PACK)}
    state = FAMILY | {"answers": FAMILY["answers"] | {"scoring.overrides": prices}}
    reply = ask("draft", state=state, address=SITE * 3)
    assert reply["code"] == ""
    assert "trop longues" in reply["html"]


@pytest.mark.parametrize(
    ("arguments", "address"),
    [
        (["dujardin", "--lang", "fr"], "variants/dujardin.html"),
        (["hocs", "--lang", "en", "--players", "8"], "en/ours.html#rules=hocs+8"),
    ],
)
@pytest.mark.parametrize("given_as", [SITE, SITE[:-1], SITE + "index.html"])
def test_a_bundled_variant_is_linked_by_its_name(cli, arguments, address, given_as):
    assert cli("render", *arguments, "--link", given_as).out.splitlines()[-1] == SITE + address


def test_any_other_variant_is_linked_whole(cli):
    name = "classic+two-player+chips.start={2: 40, 3: 50, 4: 60}+players=2-4"
    address = cli("render", name, "--lang", "fr", "--link", SITE).out.splitlines()[-1]
    reply = ask("describe", link=address.removeprefix(SITE + "ours.html#rules=r."))
    assert reply["fingerprint"] == nj_spec.load(name).fingerprint


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_sheet_with_a_code_stays_on_one_page(cli, folder, lang):
    for name in ("dujardin", "dujardin+two-player+value-scoring+hocs+run-bonus"):
        options = ("--lang", lang, "--paper", "letter", "--link", SITE, "-o", "a.pdf")
        assert cli("render", name, *options).status == 0
        printed = (folder / "a.pdf").read_bytes()
        assert len(read_pdf(printed).pages) == 1
        assert spaced(speak(lang).say("site.code.whole")) in spaced(pdf_text(printed))


@pytest.mark.parametrize(
    "address",
    [
        "exemple.fr",
        "javascript:alert(1)",
        "https://",
        SITE + "?a",
        SITE + "#a",
        SITE + "ours.html",
        SITE * 4,
    ],
)
@pytest.mark.parametrize("command", [["render", "dujardin", "--link"], ["site", "www", "--url"]])
def test_what_is_not_a_sites_address_is_refused(cli, folder, command, address):
    result = cli(*command, address)
    assert (result.status, result.out, list(folder.iterdir())) == (2, "", [])
    assert "https://example.org/nain-jaune/" in result.err


def test_a_code_needs_a_sheet(cli):
    assert "--kit" in cli("render", "dujardin", "--grid", "--link", SITE).err
