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
  let touched = false;
  let controlled = workers.controller !== null;

  /** @param {boolean} withPython */
  function keep(withPython) {
    workers
      .register(new URL("../../sw.js", script.src).href)
      .then(() => workers.ready)
      .then(({ active }) => withPython && active?.postMessage("keep-python"))
      .catch(() => {}); // Offline already, or not allowed: the site works as any other.
  }

  // A download goes around the service worker, and so would fail with no network.
  for (const anchor of Array.from(document.querySelectorAll("a"))) {
    if (!anchor.hasAttribute("download")) continue;
    anchor.onclick = async (event) => {
      if (!workers.controller) return;
      event.preventDefault();
      const href = URL.createObjectURL(await (await fetch(anchor.href)).blob());
      Object.assign(document.createElement("a"), { href, download: anchor.download }).click();
    };
  }

  workers.onmessage = ({ data }) => {
    if (data === "python-kept") document.body.classList.add("offline-ready");
  };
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

  // Python is large: it is kept for those who use it or install the site, and only once it has
  // come, so that the first sheet does not wait for a second copy.
  const usesPython = document.getElementById("data") !== null;
  if (controlled || !usesPython) keep(matchMedia("(display-mode: standalone)").matches);
  addEventListener("python-ready", () => keep(true));
  addEventListener("appinstalled", () => keep(true));
})();
