"""How long the site's first live sheet takes, against a bare Pyodide in the same browser.

    python benchmarks/site.py node_modules/pyodide

Needs Playwright, and `chromium` on the PATH. Both are timed from the start of the navigation, in
a new profile, over loopback, in turns.
"""

import argparse
import functools
import http.server
import shutil
import statistics
import subprocess
import tempfile
import threading
from pathlib import Path

from common import PROGRAM, machine, print_table
from playwright.sync_api import Browser, BrowserContext, sync_playwright

BARE_PAGE = """<!doctype html><script>
new Worker("bare.js", { type: "module" }).onmessage = () => (window.doneAt = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
await loadPyodide();
postMessage("ready");"""
WATCH = """new MutationObserver(() => {
  if (document.querySelector("#sheet .paper")) window.doneAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""
SETTLING_MS = 2500
"""A new window, and the closing of the last, keep two cores busy for a while."""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Handler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass


def seconds(context: BrowserContext, address: str) -> float:
    page = context.new_page()
    page.add_init_script(WATCH)
    page.wait_for_timeout(SETTLING_MS)
    page.goto(address)
    done = page.wait_for_function("window.doneAt", polling=250, timeout=120_000).json_value()
    page.close()
    return done / 1000


def first_visit(browser: Browser, address: str) -> float:
    with browser.new_context() as context:
        return seconds(context, address)


def return_visit(browser: Browser, address: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        page.fill("#name", "Chez Mamie")
        page.wait_for_selector("body.offline-ready #print:enabled", timeout=120_000)
        page.close()
        return seconds(context, address)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path)
    parser.add_argument("--turns", type=int, default=9)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        build = [*PROGRAM, "site", folder / "site", "--pyodide", arguments.pyodide]
        subprocess.run(build, check=True, capture_output=True)
        shutil.copytree(arguments.pyodide, folder / "pyodide")
        (folder / "bare.html").write_text(BARE_PAGE)
        (folder / "bare.js").write_text(BARE_WORKER)
        handler = functools.partial(Handler, directory=folder)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        server.handle_error = lambda *_: None  # a browser hangs up when its page closes
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        pages = (root + "bare.html", root + "site/ours.html")
        first_visit(browser, pages[0])  # the browser's own start is nobody's to pay
        turns = [[first_visit(browser, page) for page in pages] for _ in range(arguments.turns)]
        back = [return_visit(browser, pages[1]) for _ in range(3)]
        version = browser.version
    bare, live = (statistics.median(times) for times in zip(*turns, strict=True))
    ratios = sorted(ours / theirs for theirs, ours in turns)
    spread = f"{statistics.median(ratios):.2f}× (from {ratios[0]:.2f} to {ratios[-1]:.2f})"
    kept = statistics.median(back)
    print(f"{machine()}, Chromium {version}, medians of {arguments.turns} turns\n")
    print_table(
        ["Time to", "Seconds", "Against a bare Pyodide"],
        [
            ["A bare Pyodide, in a worker", f"{bare:.2f}", "1×"],
            ["The first live sheet of a first visit", f"{live:.2f}", spread],
            ["A returning visitor's last sheet", f"{kept:.2f}", f"{kept / bare:.2f}×"],
        ],
    )


if __name__ == "__main__":
    main()
