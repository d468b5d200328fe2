import re
from itertools import pairwise

import pytest

import nj_spec
from nj_spec.files.variants.bundled import GAMES
from nj_spec.language import speak

from support import read_pdf, spaced, squeezed


@pytest.mark.parametrize("variant", nj_spec.bundled())
def test_a_variant_never_differs_from_itself_nor_by_its_words(variant):
    renamed = {"name": "Autre", "extends": variant}
    comparison = nj_spec.diff(variant, renamed, variant)
    assert comparison.differences == ()
    assert "No difference" in nj_spec.render(comparison)


def test_disagreement_and_silence():
    kinds = {
        found.rule: found.disagree for found in nj_spec.diff("dujardin", "classic").differences
    }
    assert kinds == {
        "deal.direction": True,
        "claim.by": True,
        "claim.forgotten": False,
        "scoring.held_penalty": True,
        "grand_opera.condition": True,
        "grand_opera.restarts": True,
        "grand_opera.scale": False,
    }


def test_a_table_is_judged_and_shown_by_the_entries_that_differ():
    comparison = nj_spec.diff("dujardin", "dujardin+last-standing+board.stakes={AS: 2}")
    kinds = {found.rule: found.disagree for found in comparison.differences}
    assert (kinds["deal.cards"], kinds["board.stakes"]) == (True, True)
    unset = {found.rule: found.disagree for found in nj_spec.diff("dujardin", "djeco").differences}
    assert unset["deal.cards"] is False
    text = spaced(nj_spec.render(comparison, format="md"))
    assert "No A♠ box" in text
    assert "15 cards" not in text


def test_side_by_side_and_grouped_by_phase():
    lines = nj_spec.render(
        nj_spec.diff("dujardin", "dujardin+dealer-opens+last-standing")
    ).splitlines()
    assert [line for line in lines if line.isupper()] == [
        "THE DEAL",
        "THE PLAY",
        "THE END OF THE GAME",
    ]
    assert any(re.fullmatch("Who opens  +The player after.*  +The dealer", line) for line in lines)


def test_many_variants_still_fit_the_terminal():
    text = nj_spec.render(nj_spec.diff(*nj_spec.bundled()))
    assert max(map(len, text.splitlines())) <= 80
    assert "[ ] The run stops at 10♦, J♣ and Q♠ — Hocs*" in spaced(text)


def told(*variants, lang="en", **options):
    return spaced(nj_spec.render(nj_spec.diff(*variants, **options), lang=lang))


@pytest.mark.parametrize("ours", ["dujardin+forfeit-forgotten", "claim.forgotten=forfeit"])
def test_a_deliberate_change_is_no_silence(ours):
    found = {each.rule: each.as_json() for each in nj_spec.diff("dujardin", ours).differences}
    assert found["claim.forgotten"]["kind"] == "disagreement"


def test_a_default_is_never_called_a_sources_silence():
    assert not re.search("silen", told("dujardin", "classic") + told("dujardin", "hocs", "vilac"))
    assert not re.search("silence|muette", told("dujardin", "classic", lang="fr"))
    assert "not set: our default" in told("dujardin", "classic")


@pytest.mark.parametrize("copies", [1, 6])
def test_notes_that_differ_are_customs_to_agree_on(cli, write, copies):
    write("extends: dujardin\nnotes: [Thé., Tarte.]", "a.yaml")
    write("extends: dujardin\nnotes: [Thé.]", "b.yaml")
    result = cli("diff", "a.yaml", *["b.yaml"] * copies, "--exit-code")
    assert result.status == 0
    assert "The rules are the same, but 1 custom differs" in spaced(result.out)
    assert ("Tarte." in result.out, "Thé." in result.out, "exactly" in result.out) == (
        True,
        False,
        False,
    )
    found = nj_spec.diff("a.yaml", "b.yaml").as_json()
    assert (found["differences"], found["customs"][0]["in"]) == ([], [0])


@pytest.mark.parametrize("count", [4, 5, 10, 31])
def test_no_text_of_a_pdf_is_printed_over_another(count):
    comparison = nj_spec.diff(*nj_spec.bundled()[:count])
    text = ""
    for page in read_pdf(nj_spec.render(comparison, format="pdf", lang="fr")).pages:
        text += page.extract_text()
        page.extract_text(visitor_text=(spans := _Spans()).add)
        assert spans.overlaps() == []
    assert all(squeezed(variant.name.fr) in squeezed(text) for variant in comparison.variants)


class _Spans(list):
    def add(self, text, outer, inner, font, size):
        if len(text.strip()) > 3:
            x, y = (outer[4 + n] + outer[n] * inner[4] + outer[2 + n] * inner[5] for n in (0, 1))
            # No letter of the typeface averages under a third of its size.
            self.append((round(y), x, x + len(text.strip()) * size * abs(outer[0]) / 3, text))

    def overlaps(self):
        return [(a, b) for a, b in pairwise(sorted(self)) if a[0] == b[0] and b[1] < a[2]]


@pytest.mark.parametrize("other", nj_spec.bundled()[1:])
def test_examples_are_ordinary_and_their_sums_add_up(other):
    other = other if other in GAMES else f"dujardin+{other}"
    comparison = nj_spec.diff("dujardin", other, witnesses=True)
    for key, witness in comparison.witnesses.items():
        if witness.record and key not in ("players", "deal.cards"):
            assert len(witness.record.players) == 4, key
        replays = [each for each in witness.outcomes if isinstance(each, nj_spec.Replay)]
        if len(replays) == 2:
            assert len({(str(each.rounds[-1].chips), each.over) for each in replays}) == 2, key
    text = nj_spec.render(comparison, format="md").replace("−", "-").replace(",", "")
    accounts = re.findall(r"(?s)\| Before the round .*?\| \*\*After the round[^\n]*", text)
    for account in accounts:
        *moves, after = (list(map(int, re.findall(r"[-+]?\d+", n))) for n in account.split("\n"))
        assert list(map(sum, zip(*moves, strict=True))) == after
        assert min(after) >= 0
    assert len(re.findall("wins the round|makes a Grand Opéra", text)) >= 2 * len(accounts)
    drawings = nj_spec.render(comparison, format="html").count("<figure")
    assert drawings >= len(accounts)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ("dealer-stakes", "Dealer stakes. David stakes 15 chips."),
        ("same-suit", "This is not allowed (a run stays in one suit)."),
        ("high-stakes", "Everyone has 120 chips. (A real game starts with 60 or 120 chips each.)"),
    ],
)
def test_an_example_shows_the_thing_that_differs(other, words):
    assert words in told("dujardin", other, witnesses=True)


@pytest.mark.parametrize("change", ["penalty_chips=swept", "penalty_chips=waived", "sweep=false"])
@pytest.mark.usefixtures("first_witness")
def test_a_sweep_is_never_credited_to_the_last_card(change):
    comparison = nj_spec.diff("dujardin", f"dujardin+grand_opera.{change}", witnesses=True)
    [witness] = comparison.witnesses.values()
    replay = witness.outcomes[0]
    taken = [e for e in replay.rounds[-1].events if isinstance(e, nj_spec.events.Took)]
    assert any(each.swept and each.amount for each in taken)
    text = spaced(nj_spec.render(comparison))
    claims = re.findall(r"(\S+) and takes (\d+)", text)
    assert claims == [(speak("en").card(e.box), str(e.amount)) for e in taken if not e.swept]
    runs = re.search(r"Anne lays .*?\.", text)[0]
    assert runs in spaced(nj_spec.render(replay))


@pytest.mark.parametrize(
    ("lang", "words"), [("fr", "exemple|hoc"), ("en", "deal can show|stop card")]
)
def test_a_plain_diff_speaks_neither_of_examples_nor_of_absent_hocs(lang, words):
    assert not re.search(words, told("dujardin", "classic", "vilac", lang=lang), re.IGNORECASE)


@pytest.mark.usefixtures("any_witness")
def test_the_search_for_examples_shows_its_progress():
    seen = []
    nj_spec.diff("dujardin", "mistigri", witnesses=True, progress=lambda *n: seen.append(n))
    assert seen == [(done, len(seen)) for done in range(len(seen))] != []
