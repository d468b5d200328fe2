"""How long the site's strongest bots take over a move, and how long a hint takes.

    python benchmarks/table.py node_modules/pyodide

Needs Playwright, and `chromium` on the PATH. It plays through the page, always laying the hinted
card. A time runs from the page's request to the reply with its frames drawn. Only real decisions
count: a move that was forced is left out.
"""

import argparse
import functools
import http.server
import shutil
import statistics
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from common import PROGRAM, machine, print_table
from playwright.sync_api import Browser, Page, sync_playwright

import nj_spec
from nj_spec.website.bot_game.stored import match_of
from nj_spec.website.rules.answers import new_state
from nj_spec.website.rules.links import pack

TABLES = (
    ("dujardin", 4),
    ("dujardin+skip-rank+play.holding_back=allowed", 8),
    ("dujardin+players=2+deal.cards={2: 26}", 2),
)
WATCH = """Math.random = () => 0.25;
window.times = [];
const send = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const start = performance.now();
  const onReply = ({ data }) => {
    if (data.id !== message.id) return;
    this.removeEventListener("message", onReply);
    times.push([message.request, (performance.now() - start) / 1000]);
  };
  if (message.request?.action === "play_on") this.addEventListener("message", onReply);
  send.call(this, message);
};"""
NEXT_KEY = """() => {
  const table = document.querySelector("#match");
  if (table.inert || table.ariaBusy === "true") return null;
  const keys = ["#lesson button", "[data-remark]", "[data-key=hint]:not([aria-disabled])",
    ".dock .main", "[data-do=skip]"];
  return keys.map((key) => document.querySelector(key)).find(Boolean);
}"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def play(page: Page, address: str, size: int) -> dict[str, list[float]]:
    page.add_init_script(WATCH)
    page.goto(address)
    page.wait_for_selector(".on-setup")
    if page.locator(".tables").count():
        page.check(f"#match [name=players][value='{size}']")
    page.check("[name=bot][value=search]")
    page.click(".on-setup .main")
    while not page.locator(".on-over").count():
        page.wait_for_function(NEXT_KEY, polling=100).evaluate("key => key.click()")
        page.wait_for_timeout(100)
    times: dict[str, list[float]] = {"A bot's move": [], "A hint": []}
    for request, seconds in page.evaluate("times"):
        match = match_of(request["game"])
        turn = match.bots_turn if request.get("go") else match.turn
        if turn and len(turn.moves) > 1 and (request.get("go") or request.get("tap") == ["hint"]):
            times["A bot's move" if request.get("go") else "A hint"].append(seconds)
    return times


@contextmanager
def opened_site(pyodide: Path) -> Iterator[tuple[Browser, str]]:
    """A browser, and the address of a site just built and served on loopback."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build = [*PROGRAM, "site", folder, "--pyodide", pyodide]
        subprocess.run(build, check=True, capture_output=True)
        handler = functools.partial(Handler, directory=folder)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser, f"http://127.0.0.1:{server.server_port}/ours.html"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path)
    parser.add_argument("--rounds", type=int, default=4)
    arguments, rows = parser.parse_args(), []
    with opened_site(arguments.pyodide) as (browser, site):
        for name, size in TABLES:
            rules = nj_spec.load(f"{name}+chips.start=5000+game.rounds={arguments.rounds}").rules
            link = pack(new_state("dujardin", rules))
            address = f"{site}#play=new+r.{link}"
            with browser.new_context(service_workers="block") as context:
                context.set_default_timeout(120_000)
                for what, times in play(context.new_page(), address, size).items():
                    tenths = statistics.quantiles(times, n=10, method="inclusive")
                    figures = (statistics.median(times), tenths[-1])
                    cells = [f"{each:.2f}" for each in (*figures, max(times))]
                    rows.append([f"`{name}`, {size} players", what, str(len(times)), *cells])
        print(f"{machine()}, Chromium {browser.version}, in seconds\n")
    print_table(["Table", "Time for", "Count", "Median", "9 in 10 under", "Longest"], rows)


if __name__ == "__main__":
    main()
