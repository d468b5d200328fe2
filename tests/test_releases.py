"""What was written or stored with an earlier release gives the same results today."""

import json
import pickle
import runpy

import pytest

import nj_spec
from nj_spec.website.bridge import handle

from support import DATA

RELEASED = DATA / "released"


def known_to(released, today):
    """Today's results without the keys that were added since."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: known_to(released[key], today[key]) for key in released if key in today}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return [known_to(*pair) for pair in zip(released, today, strict=True)]
    return today


@pytest.mark.parametrize("release", [1, 2, 3])
def test_a_program_written_against_a_release_gives_the_same_results(release):
    released = json.loads((RELEASED / f"program-{release}.json").read_text(encoding="utf-8"))
    today = runpy.run_path(str(RELEASED / f"program-{release}.py"))["results"]()
    assert known_to(released, today) == released


def test_files_stored_with_format_1_still_open():
    expected = json.loads((RELEASED / "link-1.json").read_text(encoding="utf-8"))
    assert nj_spec.load(RELEASED / "variant-1.yaml").fingerprint == expected["fingerprint"]
    replay = nj_spec.replay(RELEASED / "record-1.yaml")
    assert replay.record.variant.fingerprint == expected["fingerprint"]
    assert replay.rounds[-1].chips == expected["chips"]
    reply = json.loads(
        handle(json.dumps({"action": "draft", "lang": "fr", "state": expected["state"]}))
    )
    assert expected["fingerprint"] in reply["html"]


def test_what_was_pickled_with_release_2_still_loads():
    kept = pickle.loads((RELEASED / "results-2.pickle").read_bytes())
    game, turn = kept["game"], kept["turn"]
    assert (game.chips, game.turn) == ((30, 55, 56), turn)
    assert kept["bot"](turn) in turn.moves
    assert kept["variant"].fingerprint == nj_spec.load("classic").fingerprint
    for name in ("replay", "simulation", "comparison", "tuning"):
        assert kept[name].as_json()
        assert "<h1" in nj_spec.render(kept[name], format="html")
