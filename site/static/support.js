// Starts the app's Python before the rest of its page has come, or says why this browser cannot,
// before any download. In the JavaScript of 2015, since old browsers are half its purpose.
(() => {
  // Each is the smallest WebAssembly module that uses one feature that Pyodide is built with.
  const HEAD = [0, 97, 115, 109, 1, 0, 0, 0];
  const FEATURES = [
    [1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11], // exceptions
    [1, 5, 1, 96, 1, 111, 0], // references to JavaScript values
  ];

  // It came with Safari 16.4, like the last of what Pyodide needs. As a literal, it would keep an
  // older one from reading this file.
  const LOOKBEHIND = "(?<=a)b";

  /** A browser that has them reads their `type`, and the exception then keeps one from starting. */
  function hasModuleWorkers() {
    let read = false;
    const type = () => {
      read = true;
      throw new Error("only asking");
    };
    try {
      new Worker("data:,", Object.defineProperty({}, "type", { get: type })).terminate();
    } catch (_) {}
    return read;
  }

  function runsPython() {
    try {
      return (
        RegExp(LOOKBEHIND).test("ab") &&
        typeof DecompressionStream === "function" &&
        hasModuleWorkers() &&
        FEATURES.every((bytes) => WebAssembly.validate(new Uint8Array(HEAD.concat(bytes))))
      );
    } catch (_) {
      return false;
    }
  }

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const script = new URL(
    "worker.js",
    /** @type {HTMLScriptElement} */ (document.currentScript).src,
  );
  if (runsPython()) window.startPython = (name) => new Worker(script, { type: "module", name });
  if (!byId("data")) return;
  const data = JSON.parse(byId("data").textContent || "");
  let reason = "";

  function explain() {
    if (!reason || document.readyState === "loading" || !byId("failure").hidden) return;
    byId("failure").children[0].textContent = data.say[`failure.${reason}`];
    byId("failure").hidden = false;
  }

  /** @param {string} why */
  function refuse(why) {
    reason = reason || why;
    explain();
  }

  // Scripts in modules run after this, so they find the message in place.
  document.addEventListener("readystatechange", () => {
    byId("retry").onclick = () => location.reload();
    explain();
  });
  addEventListener(
    "error",
    (event) => event.target instanceof HTMLScriptElement && refuse("network"),
    true,
  );
  if (location.protocol === "file:") return refuse("from-disk");
  if (typeof WebAssembly === "undefined") return refuse("switched-off");
  if (!window.startPython) return refuse("old-browser");
  window.firstPython = window.startPython();
  window.firstPython.onerror = () => refuse("network");
})();
