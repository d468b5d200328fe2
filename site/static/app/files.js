// Files: downloads, the backup of the whole shelf, and a variant's file opened again.

import { say } from "./page.js";
import { ask } from "./python.js";
import * as shelf from "./shelf.js";
import { collections, variants } from "./store.js";

/** @import { Problem } from "./python.js" */
/** @typedef {{found: {kept: any, isNew: boolean}[], problems: Problem[]}} Opened */

const BACKUP = "nj-spec backup";
/** More than a browser's storage holds. */
const LARGEST_BYTES = 12e6;
/** Past nj-spec's limit for a variant, so that it is nj-spec that refuses. */
const READ_BYTES = 300_000;

/**
 * @param {string} name
 * @param {BlobPart} text
 * @param {string} type
 */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadBackup() {
  const lists = Object.entries(collections).map(([name, each]) => [name, each.entries()]);
  const backup = { format: BACKUP, v: 1, ...Object.fromEntries(lists) };
  const name = say("backup-file", { date: new Date().toLocaleDateString("sv") });
  download(name, JSON.stringify(backup), "application/json");
}

/**
 * It only ever adds to the shelf.
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<Opened>}
 */
export async function open(file, signal) {
  const start = new Uint8Array(await file.slice(0, READ_BYTES).arrayBuffer());
  if (new TextDecoder().decode(start.slice(0, 100)).includes(`"${BACKUP}"`)) {
    return restore(await file.slice(0, LARGEST_BYTES).text());
  }
  const bytes = btoa(Array.from(start, (byte) => String.fromCharCode(byte)).join(""));
  const { state, problems } = await ask({ action: "file", name: file.name, bytes }, { signal });
  return { found: shelf.merge(state ? [{ v: 1, id: "", state, saved: 0 }] : []), problems };
}

/** @param {string} text @returns {Opened} */
function restore(text) {
  /** @param {string} key @returns {Problem[]} */
  const trouble = (key) => [{ severity: "error", text: say(key) }];
  try {
    const backup = JSON.parse(text);
    if (backup.v > 1) return { found: [], problems: trouble("backup-newer") };
    const lists = Object.entries(collections).map(([name, collection]) => {
      /** @type {any[]} */
      const all = Array.from(backup[name] ?? []);
      return { collection, all, sound: all.filter(collection.sound) };
    });
    const found = lists.flatMap(({ collection, sound }) =>
      collection === variants ? shelf.merge(sound) : collection.merge(sound),
    );
    const whole = lists.every(({ all, sound }) => all.length === sound.length);
    return { found, problems: whole ? [] : trouble("backup-damaged") };
  } catch {
    return { found: [], problems: trouble("backup-damaged") };
  }
}
