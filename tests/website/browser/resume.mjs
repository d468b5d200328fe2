// Served in the place of Pyodide's loader. Every worker gets its own copy of the saved memory.
import { loadPyodide as load } from "./cold.js";

export async function loadPyodide(options) {
  const memory = await fetch(new URL("memory", import.meta.url));
  return load({ ...options, _loadSnapshot: new Uint8Array(await memory.arrayBuffer()) });
}
