// Runs nj-spec under Pyodide, away from the page so that nothing freezes.
// The builder defines `PYODIDE` above this text: see built.d.ts.

const EXPECTED_BYTES = 12.5e6;
const WASM = "application/wasm";
const STORE = `nj-spec:${new URL("../..", import.meta.url).pathname}:memory`;
/** This script's folder is named after all that goes into the memory. */
const MEMORY = new URL("memory", import.meta.url);

/** @type {(message: string, progress: (done: number, total: number) => void) => string} */
let handle;
/** The page may start to listen late, and then asks for this again.
 * @type {{step?: number, share?: number, ready?: true, resumed?: boolean, failure?: string}} */
let status = { step: 0, share: 0 };

/** The first failure is the cause of those that follow. @param {typeof status} next */
function report(next) {
  if (status.failure) return;
  status = next;
  postMessage(status);
}

/**
 * @param {string} failure The key of the sentence that explains it.
 * @param {unknown} error
 * @returns {never}
 */
function fail(failure, error) {
  report({ failure });
  throw error;
}

// Pyodide waits for ever when one of its files is lost or refused, and tells nothing of its progress.
function watchLoading() {
  const plainFetch = fetch;
  let received = 0;
  let nextWord = 0;

  /** @param {ReadableStream<Uint8Array>} body */
  async function count(body) {
    const reader = body.getReader();
    for (let part = await reader.read(); part.value; part = await reader.read()) {
      received += part.value.length;
      const share = 0.7 * Math.min(1, received / EXPECTED_BYTES);
      const step = share < 0.68 ? 0 : 1;
      if (status.step !== 0 || (!step && performance.now() < nextWord)) continue;
      nextWord = performance.now() + 250;
      report({ step, share });
    }
  }

  self.fetch = async (address, options) => {
    const response = await plainFetch(address, options).catch((error) => fail("network", error));
    const copy = response.ok && response.clone().body;
    if (!copy) return fail("incomplete", new Error(`${address}: ${response.status}`));
    count(copy).catch((error) => fail("network", error));
    // Not every host knows this type, and browsers insist on it.
    const untyped =
      String(address).endsWith(".wasm") && response.headers.get("Content-Type") !== WASM;
    return untyped ? new Response(response.body, { headers: { "Content-Type": WASM } }) : response;
  };

  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) =>
    instantiate(source, imports).catch((error) =>
      fail(error instanceof TypeError ? "network" : "rejected", error),
    );
}

/** @param {string} address */
async function importModule(address) {
  try {
    return await import(address);
  } catch (error) {
    // An import does not say why it failed. Fetching does, if the file is out of reach.
    await fetch(address);
    fail("rejected", error);
  }
}

/** Python's files are no part of its memory, so every start writes them. */
async function sources() {
  const { body } = await fetch(new URL("python.bin", import.meta.url));
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {{_loadSnapshot?: Promise<ArrayBuffer>, _makeSnapshot?: true}} options Pyodide's own. */
async function load(options = {}) {
  const indexURL = new URL(PYODIDE.folder, import.meta.url).href;
  const program = importModule(`${indexURL}pyodide.asm${PYODIDE.suffix}`);
  const texts = sources();
  const { loadPyodide } = await importModule(`${indexURL}pyodide${PYODIDE.suffix}`);
  /** @param {unknown} settings */
  async function createPyodideModule(settings) {
    const module = await (await program).default(settings);
    // Pyodide makes no room for a memory that had grown before it was saved.
    if (options._loadSnapshot) module._malloc((await options._loadSnapshot).byteLength);
    return module;
  }
  /** @type {(files: any, places: {sitePackages: string}) => Promise<void>} */
  async function fsInit(files, { sitePackages }) {
    for (const [name, text] of Object.entries(await texts)) {
      const path = `${sitePackages}/${name}`;
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, text);
      files.utime(path, 0, 0); // or Jinja would take its templates for changed
    }
  }
  return loadPyodide({ indexURL, createPyodideModule, fsInit, ...options });
}

/** It gives nothing if no memory is kept, if that is damaged, or if storage is refused. */
async function resume() {
  try {
    const kept = await caches.match(MEMORY, { cacheName: STORE });
    if (!kept) return;
    const pyodide = await load({ _loadSnapshot: kept.arrayBuffer() });
    pyodide.runPython("import random; random.seed()");
    return pyodide;
  } catch (error) {
    console.warn(error);
    if (!status.failure) await self.caches?.delete(STORE).catch(console.warn);
  }
}

async function start() {
  const resumed = await resume();
  const pyodide = resumed ?? (await load());
  report({ step: 2, share: 0.85 });
  handle = pyodide.pyimport("nj_spec.website.bridge").handle;
  pyodide.pyimport("nj_spec.website.rules.sheets");
  report({ ready: true, resumed: Boolean(resumed) });
}

/** Saves the memory of a Python that has loaded everything, and seen nothing of the visitor's. */
async function keepMemory() {
  if (await caches.match(MEMORY, { cacheName: STORE })) return;
  const pyodide = await load({ _makeSnapshot: true });
  pyodide.runPython("from nj_spec.website.warming import warm; warm()");
  await caches.delete(STORE);
  await (await caches.open(STORE)).put(MEMORY, new Response(pyodide.makeMemorySnapshot()));
}

watchLoading();
if (self.name !== "keep-memory") start();
else navigator.locks.request(STORE, keepMemory).then(() => report({ ready: true }));

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  console.warn(event.reason);
  report({ failure: "rejected" });
});

/** Requests come only once it is ready. */
self.onmessage = ({ data: { repeat, id, request } }) => {
  if (repeat) postMessage(status);
  if (!request) return;
  try {
    const reply = handle(JSON.stringify(request), (done, total) =>
      postMessage({ id, share: done / total }),
    );
    postMessage({ id, reply: JSON.parse(reply) });
  } catch (error) {
    postMessage({ id, crash: String(error) });
  }
};
