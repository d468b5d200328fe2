// Runs nj-spec under Pyodide, away from the page so that nothing freezes.

const EXPECTED_BYTES = 12.5e6;
const WASM = "application/wasm";

/** @type {(message: string, progress: (done: number, total: number) => void) => string} */
let handle;
/** Requests wait for this. @type {Promise<void>} */
let started;
/** The page may start to listen late, and then asks for this again.
 * @type {{step?: number, share?: number, ready?: true, failure?: string}} */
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

/** @param {{folder: string, suffix: string}} pyodide */
async function start({ folder, suffix }) {
  watchLoading();
  const indexURL = new URL(folder, import.meta.url).href;
  const program = importModule(`${indexURL}pyodide.asm${suffix}`);
  const [archive, customize] = ["python.zip", "sitecustomize.txt"].map(async (name) => {
    const response = await fetch(new URL(name, import.meta.url));
    return new Uint8Array(await response.arrayBuffer());
  });
  const { loadPyodide } = await importModule(`${indexURL}pyodide${suffix}`);
  /** @param {unknown} settings */
  const createPyodideModule = async (settings) => (await program).default(settings);
  /** @type {(files: any, places: {sitePackages: string}) => Promise<void>} */
  const fsInit = async (files, { sitePackages }) =>
    files.writeFile(`${sitePackages}/sitecustomize.py`, await customize);
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, fsInit });
  report({ step: 2, share: 0.85 });
  pyodide.unpackArchive(await archive, "zip");
  handle = pyodide.pyimport("nj_spec.website.bridge").handle;
  pyodide.pyimport("nj_spec.website.rules.sheets");
  report({ ready: true });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  console.warn(event.reason);
  report({ failure: "rejected" });
});

self.onmessage = async ({ data: { start: pyodide, repeat, id, request } }) => {
  if (pyodide) started = start(pyodide);
  if (repeat) postMessage(status);
  await started;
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
