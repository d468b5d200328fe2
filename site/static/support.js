// Says at once, before any download, if this browser cannot run the page. In the JavaScript of
// 2015, since old browsers are its whole purpose.
(() => {
  // Each is the smallest WebAssembly module that uses one feature that Pyodide is built with.
  const HEAD = [0, 97, 115, 109, 1, 0, 0, 0];
  const FEATURES = [
    [1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11], // exceptions
    [1, 5, 1, 96, 1, 111, 0], // references to JavaScript values
  ];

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
      // Lookbehind came with Safari 16.4, like the last of what Pyodide needs.
      return (
        /(?<=a)b/.test("ab") &&
        hasModuleWorkers() &&
        FEATURES.every((bytes) => WebAssembly.validate(new Uint8Array(HEAD.concat(bytes))))
      );
    } catch (_) {
      return false;
    }
  }

  /** @param {string} reason */
  function refuse(reason) {
    const box = /** @type {HTMLElement} */ (document.getElementById("failure"));
    const data = /** @type {HTMLElement} */ (document.getElementById("data"));
    if (!box.hidden) return;
    box.children[0].textContent = JSON.parse(data.textContent || "").say[`failure.${reason}`];
    box.hidden = false;
  }

  /** @type {HTMLElement} */ (document.getElementById("retry")).onclick = () => location.reload();
  if (location.protocol === "file:") refuse("from-disk");
  else if (typeof WebAssembly === "undefined") refuse("switched-off");
  else if (!runsPython()) refuse("old-browser");
  addEventListener(
    "error",
    (event) => event.target instanceof HTMLScriptElement && refuse("network"),
    true,
  );
})();
