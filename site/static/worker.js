// Runs nj-spec under Pyodide, away from the page so that nothing freezes.
const EXPECTED_BYTES = 13e6;
let handle;

// Pyodide waits for ever when one of its files is lost, and tells nothing of its progress.
function watchDownloads() {
  const plainFetch = fetch;
  let received = 0;
  self.fetch = async (address, options) => {
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`${address}: ${response.status}`);
      const counter = new TransformStream({
        transform(chunk, stream) {
          received += chunk.length;
          postMessage({ step: received < 0.9 * EXPECTED_BYTES ? 0 : 1, share: (0.7 * received) / EXPECTED_BYTES });
          stream.enqueue(chunk);
        },
      });
      const body = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
      // Not every host knows this type, and browsers insist on it.
      const type = String(address).endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
      return new Response(body, { headers: { "Content-Type": type } });
    } catch (error) {
      postMessage({ failed: String(error) });
      throw error;
    }
  };
}

async function start({ pyodide: address, build }) {
  watchDownloads();
  const folder = new URL(address, import.meta.url).href;
  const [pyodide, archive] = await Promise.all([
    import(`${folder}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: folder })),
    fetch(new URL(`python.zip?${build}`, import.meta.url)).then((response) => response.arrayBuffer()),
  ]);
  postMessage({ step: 2, share: 0.85 });
  pyodide.unpackArchive(archive, "zip");
  handle = pyodide.pyimport("nj_spec.website.bridge").handle;
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  postMessage({ failed: String(event.reason) });
});

onmessage = async ({ data }) => {
  try {
    if (data.start) {
      await start(data.start);
      postMessage({ ready: true });
    } else {
      const progress = (done, total) => postMessage({ id: data.id, share: done / total });
      postMessage({ id: data.id, reply: JSON.parse(handle(JSON.stringify(data.request), progress)) });
    }
  } catch (error) {
    postMessage({ id: data.id, failed: String(error) });
  }
};
