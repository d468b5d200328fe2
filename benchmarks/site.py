"""How soon the site answers, against a bare Pyodide in the same browser.

    python benchmarks/site.py node_modules/pyodide

Needs Playwright, and `chromium` on the PATH. All is timed from the start of the navigation, over
loopback, in turns. A first visit has a new profile, and a return one that has seen the home page.
"""

import argparse
import functools
import http.server
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from common import machine, print_table
from playwright.sync_api import Browser, BrowserContext, sync_playwright

from nj_spec import load
from nj_spec.website.rules.answers import new_state
from nj_spec.website.rules.links import pack

_RUN = "import runpy, sys; sys.modules['typst'] = None; runpy.run_module('nj_spec', {}, '__main__')"
WITHOUT_PDFS = [sys.executable, "-c", _RUN]
UNPUBLISHED = new_state("dujardin", load("dujardin+chips.start=91").rules)
BARE_PAGE = """<!doctype html><script>
new Worker("bare.js", { type: "module" }).onmessage = () => (window.doneAt = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
await loadPyodide();
postMessage("ready");"""
WATCH = """new MutationObserver(() => {
  const chips = document.querySelector("#form:not([hidden]) [name='chips.start']");
  if (chips && document.body.dataset.view === "edit" && !window.typed) {
    window.typed = chips.value = String(200 + (Date.now() %% 700));
    chips.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const tap = document.querySelector("#work-out:enabled");
  if (tap && !window.readyAt) (window.readyAt = performance.now()), tap.click();
  if (document.querySelector("%s")?.textContent.includes(window.typed ?? "")) {
    window.doneAt ??= performance.now() - (window.readyAt ?? 0);
  }
}).observe(document, { childList: true, subtree: true, attributes: true });"""
"""Changes the chips, or asks the host's question, as soon as a visitor could."""
SETTLING_MS = 1000
"""A new window, and the closing of the last, keep two cores busy for a while."""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Handler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass


def seconds(context: BrowserContext, address: str, answer: str = "#sheet .paper") -> float:
    page = context.new_page()
    page.add_init_script(WATCH % answer)
    page.wait_for_timeout(SETTLING_MS)
    page.goto(address)
    done = page.wait_for_function("window.doneAt", polling=250, timeout=120_000).json_value()
    page.close()
    return done / 1000


def first_visit(browser: Browser, address: str) -> float:
    with browser.new_context() as context:
        return seconds(context, address)


def turn(browser: Browser, profile: BrowserContext, root: str) -> dict[str, tuple[float, float]]:
    """Each time, with that of a bare Pyodide in the same kind of profile."""
    bare, app = root + "bare.html", root + "site/ours.html"
    new, first = first_visit(browser, bare), first_visit(browser, app + "#edit")
    tap, known = seconds(profile, app + "#edit"), seconds(profile, bare)
    keeper = seconds(profile, app + "#score=new+dujardin", "#keeper button")
    evening = seconds(profile, f"{app}#evening=r.{pack(UNPUBLISHED)}+5+45", "#advice .title")
    return {
        "A bare Pyodide, in a worker": (new, new),
        "First visit: the sheet with a first answer": (first, new),
        "Return: the sheet with a first answer": (tap, known),
        "Return: the score keeper's screen": (keeper, known),
        "A first estimate of chips, once Python is there": (evening, known),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path)
    parser.add_argument("--turns", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        build = [*WITHOUT_PDFS, "site", folder / "site", "--pyodide", arguments.pyodide]
        subprocess.run(build, check=True, capture_output=True)
        shutil.copytree(arguments.pyodide, folder / "pyodide")
        (folder / "bare.html").write_text(BARE_PAGE)
        (folder / "bare.js").write_text(BARE_WORKER)
        handler = functools.partial(Handler, directory=folder)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        server.handle_error = lambda *_: None  # a browser hangs up when its page closes
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/"
        options = {"executable_path": shutil.which("chromium"), "args": QUIET}
        browser = playwright.chromium.launch(**options)
        profile = playwright.chromium.launch_persistent_context(folder / "profile", **options)
        home = profile.new_page()
        home.goto(root + "site/")
        home.wait_for_selector("body.memory-kept", timeout=120_000)
        megabytes = home.evaluate("navigator.storage.estimate()")["usage"] / 1e6
        home.close()
        turns = [turn(browser, profile, root) for _ in range(arguments.turns)]
        print(f"{machine()}, Chromium {browser.version}, medians of {arguments.turns} turns")
        profile.close()
    print(f"The device stores {megabytes:.0f} MB, without the PDFs.\n")
    rows = []
    for name in turns[0]:
        pairs = [each[name] for each in turns]
        ratios = sorted(ours / bare for ours, bare in pairs)
        spread = f"{statistics.median(ratios):.2f}× (from {ratios[0]:.2f} to {ratios[-1]:.2f})"
        rows.append([name, f"{statistics.median(ours for ours, _ in pairs):.2f}", spread])
    print_table(["Time to", "Seconds", "Against a bare Pyodide"], rows)


if __name__ == "__main__":
    main()
