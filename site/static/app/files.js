// Files: downloads, the backup of the whole shelf, and a variant's file opened again.

import { say } from "./page.js";
import { ask } from "./python.js";
import * as shelf from "./shelf.js";

/** @import { Problem } from "./python.js" */

const BACKUP = "nj-spec backup";
/** More than a browser's storage holds. */
const LARGEST_BYTES = 12e6;
/** Past nj-spec's limit for a variant, so that it is nj-spec that refuses. */
const READ_BYTES = 300_000;

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadBackup() {
  const backup = { format: BACKUP, v: 1, variants: shelf.items() };
  const name = say("backup-file", { date: new Date().toISOString().slice(0, 10) });
  download(name, JSON.stringify(backup, null, 1), "application/json");
}

/**
 * It only ever adds to the shelf.
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<{found: shelf.Item[], added: number, problems: Problem[]}>}
 */
export async function open(file, signal) {
  const start = new Uint8Array(await file.slice(0, READ_BYTES).arrayBuffer());
  if (new TextDecoder().decode(start.slice(0, 100)).includes(`"${BACKUP}"`)) {
    return restore(await file.slice(0, LARGEST_BYTES).text());
  }
  const bytes = btoa(Array.from(start, (byte) => String.fromCharCode(byte)).join(""));
  const { state, problems } = await ask({ action: "file", name: file.name, bytes }, { signal });
  return { ...shelve(state ? [{ state }] : []), problems };
}

/** @param {string} text */
function restore(text) {
  /** @type {Problem} */
  const damaged = { severity: "error", text: say("backup-damaged") };
  try {
    /** @type {{variants: shelf.Item[]}} */
    const { variants } = JSON.parse(text);
    const sound = variants.filter((item) => shelf.isState(item?.state));
    return { ...shelve(sound), problems: sound.length < variants.length ? [damaged] : [] };
  } catch {
    return { found: [], added: 0, problems: [damaged] };
  }
}

/** @param {{state: shelf.Item["state"], id?: unknown, saved?: unknown}[]} variants */
function shelve(variants) {
  // Each item answers for one variant only, since a backup may hold a variant and its copy.
  let unmatched = shelf.items();
  const before = unmatched.length;
  const found = variants.map(({ state, id, saved }) => {
    const held = shelf.holding(state, unmatched);
    unmatched = unmatched.filter((item) => item !== held);
    const known = {
      id: typeof id === "string" && /^[a-z0-9]{1,20}$/.test(id) ? id : undefined,
      saved: typeof saved === "number" && saved > 0 && saved < Date.now() ? saved : undefined,
    };
    return held ?? shelf.add(state, known);
  });
  return { found, added: shelf.items().length - before };
}
