"""What a tap costs in the score keeper, late in a long game as against early.

    python benchmarks/keeper.py [node_modules/pyodide]

Two games are kept side by side, one at round 2 and one at round 100, and the same ordinary round
is entered in each, then undone. It times the bridge in this Python and, given Pyodide's folder,
the page in Chromium from the click to the new screen. It needs `playwright`.
"""

import argparse
import json
import statistics
import time
from pathlib import Path
from typing import Any

from common import machine, print_table
from table import opened_site

import nj_spec
from nj_spec.website.bridge import handle
from nj_spec.website.keeper.stored import new_game, pack

ROUNDS = (2, 100)
NAMES = {f"name{seat}": name for seat, name in enumerate(("Anne", "Bruno", "Chloé", "David"))}
TIME_TAP = """async (tap) => {
  const place = document.querySelector("#keeper");
  const key = [...place.querySelectorAll("[data-tap]")].find(
    (each) => JSON.stringify(JSON.parse(each.dataset.tap)) === JSON.stringify(tap));
  const start = performance.now();
  await new Promise((drawn) => {
    new MutationObserver(drawn).observe(place, { childList: true });
    key.click();
  });
  return performance.now() - start;
}"""


def ordinary_round(winner: int) -> list[list[Any]]:
    taps: list[list[Any]] = []
    for seat, card in enumerate(("7D", "KH", "QS")):
        taps += [["go", {"card": card, "screen": "box"}], ["box", card, "took", seat]]
    return [*taps, ["winner", winner], *[["count", 3]] * 3]


TO_TABLE = ["go", {"screen": "table"}]
TIMED = [*ordinary_round(0), *[["undo"]] * 7]


class Keeper:
    def __init__(self, number: int) -> None:
        self.game, self.on = new_game(nj_spec.load("dujardin+chips.start=5000"), number), "names:::"
        rounds = (tap for played in range(number - 1) for tap in ordinary_round(played % 4))
        self.tap(["submit", NAMES], whole=True)
        for tap in (["first", 3], *rounds, TO_TABLE):
            self.tap(tap)

    def tap(self, tap: list[Any], *, whole: bool = False) -> float:
        """As the page asks: with the `whole` log only when it opens a game."""
        log, taps = self.game["log"], [{"tap": tap, "on": self.on, "now": 0}]
        asked = {"action": "tap", "lang": "fr", "game": self.game, "taps": taps, "now": 0}
        asked |= {} if whole else {"game": {**self.game, "log": []}, "length": len(log)}
        message, start = json.dumps(asked), time.process_time()
        answer = handle(message)
        spent = time.process_time() - start
        reply = json.loads(answer)
        self.game, self.on = reply["game"], reply["on"]
        self.game["log"][:0] = log[: reply["from"]]
        return 1000 * spent


def row(where: str, times: dict[int, list[float]]) -> list[str]:
    early, late = (statistics.median(times[number]) for number in ROUNDS)
    return [where, f"{early:.1f}", f"{late:.1f}", f"{late / early:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path, nargs="?")
    pyodide, keepers = parser.parse_args().pyodide, {n: Keeper(n) for n in ROUNDS}
    times: dict[int, list[float]] = {number: [] for number in ROUNDS}
    for number in ROUNDS * 5:
        keepers[number].tap(TO_TABLE, whole=True)
        times[number] += map(keepers[number].tap, TIMED)
    rows = [row("The bridge", times)]
    if pyodide:
        with opened_site(pyodide) as (browser, address):
            page, times = browser.new_page(service_workers="block"), {n: [] for n in ROUNDS}
            page.set_default_timeout(120_000)
            for number in ROUNDS * 3:
                page.goto(f"{address}#score=moved+{pack(keepers[number].game)}")
                page.wait_for_selector(f"#keeper[aria-busy=false] h1:text-is('Manche {number}')")
                times[number] += (page.evaluate(TIME_TAP, tap) for tap in TIMED)
            rows.append(row(f"The page, in Chromium {browser.version}", times))
    print(f"{machine()}. A tap's median, in milliseconds.\n")
    print_table(["Timed", *(f"Round {number}" for number in ROUNDS), "Ratio"], rows)


if __name__ == "__main__":
    main()
