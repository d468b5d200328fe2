// Starts the site's Python as its worker does, draws a first sheet, and saves its memory.
// node suspend.mjs PYODIDE_FOLDER ASSETS_FOLDER OUTPUT BLANK_FORM
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, assets, output, state] = process.argv.slice(2);
const asset = (name) => new Uint8Array(readFileSync(`${assets}/${name}`));
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide({
  _makeSnapshot: true,
  fsInit: async (files, { sitePackages }) =>
    files.writeFile(`${sitePackages}/sitecustomize.py`, asset("sitecustomize.txt")),
});
pyodide.unpackArchive(asset("python.zip"), "zip");
pyodide.runPython(`
import importlib, json
from nj_spec.website import bridge

for lang in ("fr", "en"):
    request = {"action": "draft", "lang": lang, "state": json.loads(${JSON.stringify(state)})}
    assert json.loads(bridge.handle(json.dumps(request)))["html"]
for name in bridge._ACTIONS:
    importlib.import_module(f"nj_spec.website.{name}")
`);
writeFileSync(output, pyodide.makeMemorySnapshot());
