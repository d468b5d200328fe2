// On every page, none of which depends on it: the skip link, and keeping the site for use offline.
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  // Following it would replace what the address holds.
  byId("skip").onclick = (event) => {
    event.preventDefault();
    byId("content").focus();
  };

  /** @param {Event} event */
  const closeMenu = ({ target }) =>
    (target instanceof Element && target.closest("#menu > summary")) ||
    byId("menu").removeAttribute("open");
  for (const type of ["click", "hashchange", "pagehide"]) addEventListener(type, closeMenu);
  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && byId("menu").removeAttribute("open"),
  );

  if (!("serviceWorker" in navigator) || location.protocol === "file:") return;
  const workers = navigator.serviceWorker;
  const installed = matchMedia("(display-mode: standalone)").matches;
  let touched = false;
  let controlled = workers.controller !== null;

  // A download goes around the service worker, and so would fail with no network. In an iPhone's
  // installed app, a PDF would open with no way back, and none to print.
  addEventListener("click", async (event) => {
    const anchor = /** @type {Element} */ (event.target).closest("a");
    if (!anchor?.protocol.startsWith("http") || anchor.host !== location.host) return;
    const trapped = installed && anchor.pathname.endsWith(".pdf");
    if (!trapped && !(anchor.download && workers.controller)) return;
    event.preventDefault();
    const blob = await (await fetch(anchor.href)).blob();
    const name = anchor.download || anchor.pathname.replace(/.*\//, "");
    const files = [new File([blob], name, { type: blob.type })];
    const href = URL.createObjectURL(blob);
    const save = () => Object.assign(document.createElement("a"), { href, download: name }).click();
    if (!trapped || !navigator.canShare?.({ files })) return save();
    navigator.share({ files }).catch((error) => error.name === "AbortError" || save());
  });

  for (const type of ["pointerdown", "keydown", "input"]) {
    addEventListener(type, () => {
      touched = true;
    });
  }
  byId("refresh").onclick = () => location.reload();
  workers.oncontrollerchange = () => {
    if (controlled && touched) byId("updated").hidden = false;
    else if (controlled) location.reload();
    controlled = true;
  };

  function keep() {
    byId("keep-offline").hidden = true;
    workers
      .register(new URL("../../sw.js", script.src).href)
      .then(() => workers.ready)
      .then(({ active }) => window.startPython && active?.postMessage("keep-python"))
      .catch(() => {}); // Offline already, or not allowed: the site works as any other.
  }

  /** Later visits start from it. */
  function keepMemory() {
    const worker = window.startPython?.("keep-memory");
    worker?.addEventListener("message", ({ data }) => {
      if (data.ready) document.body.classList.add("memory-kept");
      if (data.ready || data.failure) worker.terminate();
    });
  }

  workers.onmessage = () => {
    document.body.classList.add("offline-ready");
    keepMemory();
  };
  const sparing = navigator.connection?.saveData && !controlled && !installed;
  byId("keep-offline").hidden = !sparing;
  byId("keep-offline").onclick = keep;
  addEventListener("appinstalled", keep);
  // A page that is starting Python must not wait for a second copy.
  if (window.firstPython) addEventListener("python-ready", sparing ? keepMemory : keep);
  else if (!sparing) keep();
})();
