"""Real browsers, on loopback. See docs/site.md."""

import importlib.util
import os
import shutil
from functools import cache

import pytest

from website.browser.hosting import Host
from website.browser.visiting import QUIET, UNOPTIMISED, Visitor, require

_NO_STORING = {"service_workers": "block"}
_SAVE_MEMORY = """async () => {
  const worker = startPython("keep-memory");
  await new Promise((done, fail) => {
    worker.onmessage = ({ data }) => (data.ready ? done() : data.failure && fail(data.failure));
  });
  const [kept] = await (await caches.open((await caches.keys())[0])).matchAll();
  const href = URL.createObjectURL(await kept.blob());
  Object.assign(document.createElement("a"), { href, download: "memory" }).click();
}"""


@pytest.fixture(scope="session")
def chromium(node_modules):
    """Its path, if all that it needs is there."""
    program = os.environ.get("NJ_SPEC_CHROMIUM") or shutil.which("chromium")
    require(
        {
            "Playwright": importlib.util.find_spec("playwright"),
            "Chromium": program,
            "Pyodide and axe-core (NJ_SPEC_NODE_MODULES)": node_modules,
        }
    )
    return program


@pytest.fixture(scope="session")
def playwright(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright, chromium):
    return cache(lambda flags: playwright.chromium.launch(executable_path=chromium, args=flags))


@pytest.fixture
def host(chromium, site):
    with Host(site) as serving:
        yield serving


@pytest.fixture(scope="session")
def warm_python(browser, made_once, site):
    """Files with which a new visitor finds the memory that an earlier visit would have kept."""

    def save(folder):
        with Host(site) as host, browser((*QUIET, UNOPTIMISED)).new_context(**_NO_STORING) as once:
            page = Visitor(once, host, expect_errors=False).open("index.html")
            with page.expect_download() as download:
                page.evaluate(_SAVE_MEMORY)
            download.value.save_as(folder / "memory")

    [worker] = site.glob("assets/*/worker.js")
    return {
        "/worker.js": b"caches.match = fetch.bind(self, 'memory', {});" + worker.read_bytes(),
        "/memory": (made_once("python", save) / "memory").read_bytes(),
    }


@pytest.fixture
def visitor(browser, playwright, chromium, host, warm_python):
    """Makes new visitors. No error may reach a console, nor any request leave the host."""
    visitors = []

    def arrive(
        *, width=1280, profile=None, offline_use=False, expect_errors=False, busy=False, **options
    ):
        """A `busy` visitor has Python play many games, which repays optimising it."""
        flags = (*QUIET,) if busy else (*QUIET, UNOPTIMISED)
        options |= {"viewport": {"width": width, "height": 700}}
        options["service_workers"] = "allow" if offline_use else "block"
        # What is kept for use offline is the site as it was built.
        host.answers |= {} if offline_use else warm_python
        if profile:
            context = playwright.chromium.launch_persistent_context(
                profile, executable_path=chromium, args=flags, **options
            )
        else:
            context = browser(flags).new_context(**options)
        visitors.append(Visitor(context, host, expect_errors))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.leave()
    assert [error for each in visitors for error in each.errors] == []
    allowed = (host.address, "file:", "data:", "blob:")
    assert [url for v in visitors for url in v.requests if not url.startswith(allowed)] == []
