// Files: downloads, the backup of all that is kept, and any file opened again.

import { hashIn, hashOf } from "./address.js";
import * as games from "./games.js";
import { say } from "./page.js";
import { ask } from "./python.js";
import * as shelf from "./shelf.js";
import { collections, matches } from "./store.js";

/** @import { Problem } from "./python.js" */
/** @typedef {{found: {kept: any, isNew: boolean}[], problems: Problem[], hash?: string, html?: string}} Opened */

const BACKUP = "nj-spec backup";
/** More than a browser's storage holds, and than nj-spec reads, so that it is nj-spec that refuses. */
const LARGEST_BYTES = 12e6;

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
  const whole = file.slice(0, LARGEST_BYTES);
  const start = await file.slice(0, 100).text();
  if (start.includes(`"${BACKUP}"`)) return restore(await whole.text(), signal);
  const reader = new FileReader();
  reader.readAsDataURL(whole);
  await new Promise((done) => reader.addEventListener("loadend", done));
  const [, bytes = ""] = String(reader.result).split(",");
  /** @type {any} */
  const reply = await ask({ action: "file", name: file.name, bytes }, { signal });
  const { state, game, match, address = "", html, problems } = reply;
  const scored = game && (games.twinOf(game)?.id ?? games.add(game, reply));
  if (scored) return { found: [], problems, hash: hashOf("score", scored) };
  if (!state && !match) return { found: [], problems, html, hash: hashIn(address) };
  const entry = { v: 1, id: "", saved: 0, ...(match ?? { state }) };
  const found = match ? matches.merge([entry]) : shelf.merge([entry]);
  const { id } = found[0].kept;
  return { found, problems, hash: match ? hashOf("play", id) : hashOf("rules", `s.${id}`) };
}

/** @param {string} text @param {AbortSignal} signal @returns {Promise<Opened>} */
async function restore(text, signal) {
  /** @param {string} key @returns {Problem[]} */
  const trouble = (key) => [{ severity: "error", text: say(key) }];
  try {
    const backup = JSON.parse(text);
    if (backup.v > 1) return { found: [], problems: trouble("backup-newer") };
    const lists = Object.entries(collections).map(([name, collection]) => {
      /** @type {any[]} */
      const all = Array.from(backup[name] ?? []);
      return { all, sound: all.filter(collection.sound) };
    });
    const [rules, scored, played] = lists.map(({ sound }) => sound);
    /** @type {Opened["found"]} */
    const found = [...shelf.merge(rules), ...matches.merge(played)];
    for (const entry of scored) found.push(await games.merge(entry, signal));
    const whole = lists.every(({ all, sound }) => all.length === sound.length);
    return { found, problems: whole ? [] : trouble("backup-damaged") };
  } catch {
    return { found: [], problems: trouble("backup-damaged") };
  }
}
