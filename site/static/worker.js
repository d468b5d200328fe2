// Runs nj-spec under Pyodide, away from the page so that nothing freezes.

const EXPECTED_BYTES = 12.5e6;

/** @type {(message: string, progress: (done: number, total: number) => void) => string} */
let handle;
/** Requests wait for this. @type {Promise<void>} */
let started;
let failed = false;

/**
 * The first failure is the cause of those that follow.
 * @param {string} failure The key of the sentence that explains it.
 * @param {unknown} error
 */
function fail(failure, error) {
  if (failed) return;
  failed = true;
  console.warn(error);
  postMessage({ failure });
}

// Pyodide waits for ever when one of its files is lost or refused, and tells nothing of its progress.
function watchLoading() {
  const plainFetch = fetch;
  let received = 0;
  let shown = 0;
  /** @param {number} bytes */
  function count(bytes) {
    received += bytes;
    const share = Math.min(1, received / EXPECTED_BYTES);
    if (performance.now() - shown < 100 && share < 0.95) return;
    shown = performance.now();
    postMessage({ step: share < 0.95 ? 0 : 1, share: 0.7 * share });
  }

  self.fetch = async (address, options) => {
    const response = await plainFetch(address, options).catch((error) => {
      fail("network", error);
      throw error;
    });
    if (!response.ok || !response.body) {
      fail("incomplete", `${address}: ${response.status}`);
      throw new Error(`${address}: ${response.status}`);
    }
    const reader = response.body.getReader();
    const counted = new ReadableStream({
      async pull(stream) {
        const { value } = await reader.read().catch((error) => {
          fail("network", error);
          throw error;
        });
        if (!value) return stream.close();
        count(value.length);
        stream.enqueue(value);
      },
    });
    // Not every host knows this type, and browsers insist on it.
    const type = String(address).endsWith(".wasm")
      ? "application/wasm"
      : "application/octet-stream";
    return new Response(counted, { headers: { "Content-Type": type } });
  };

  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) =>
    instantiate(source, imports).catch((error) => {
      fail("rejected", error);
      throw error;
    });
}

/** @param {string} address */
async function importModule(address) {
  try {
    return await import(address);
  } catch (error) {
    // An import does not say why it failed. Fetching does, if the file is out of reach.
    await fetch(address);
    fail("rejected", error);
    throw error;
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
  postMessage({ step: 2, share: 0.85 });
  pyodide.unpackArchive(await archive, "zip");
  handle = pyodide.pyimport("nj_spec.website.bridge").handle;
  postMessage({ ready: true });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail("rejected", event.reason);
});

self.onmessage = async ({ data: { start: pyodide, id, request } }) => {
  if (pyodide) started = start(pyodide);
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
