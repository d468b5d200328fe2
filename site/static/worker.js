// Runs nj-spec under Pyodide, away from the page so that nothing freezes.
let handle;

async function start({ pyodide: address, build }) {
  const folder = new URL(address, import.meta.url).href;
  const sources = fetch(new URL(`python.zip?${build}`, import.meta.url)).then((response) => {
    if (!response.ok) throw new Error(`python.zip: ${response.status}`);
    return response.arrayBuffer();
  });
  const python = import(`${folder}pyodide.mjs`).then(({ loadPyodide }) => {
    postMessage({ step: 1 });
    return loadPyodide({ indexURL: folder });
  });
  const [pyodide, archive] = await Promise.all([python, sources]);
  postMessage({ step: 2 });
  pyodide.unpackArchive(archive, "zip");
  handle = pyodide.pyimport("nj_spec.website.bridge").handle;
}

// Pyodide does not always reject when one of its own files is missing.
addEventListener("unhandledrejection", (event) => {
  if (!handle) postMessage({ failed: String(event.reason) });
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
