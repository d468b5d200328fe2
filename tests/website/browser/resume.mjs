// Served in the place of Pyodide's loader. Every worker gets its own copy of the saved memory.
import { loadPyodide as load } from "./cold.js";

export async function loadPyodide(options) {
  const response = await fetch(new URL("memory", import.meta.url));
  const saved = new Uint8Array(await response.arrayBuffer());
  async function createPyodideModule(settings) {
    const module = await options.createPyodideModule(settings);
    // Pyodide makes no room for a memory that had grown before it was saved.
    module._malloc(saved.length);
    return module;
  }
  return load({ ...options, createPyodideModule, _loadSnapshot: saved });
}
