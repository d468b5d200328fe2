// This browser's storage, one key for each thing kept, so that tabs never write over each other.

/** Several sites can share one origin. Release 1 kept its one variant under this very key. */
export const SITE = `nj-spec:${new URL("../..", import.meta.url).pathname}`;
const PREFIX = `${SITE}:`;
/** Keys that start with this hold what can be worked out again, and give way when room is short. */
export const SPARE = "spare:";

/** What the browser refused to keep. It lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {(storage: Storage) => T} action
 * @returns {T | null} Null if storage is full or forbidden.
 */
export function attempt(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

/** @param {string} key */
export const readText = (key) => unsaved.get(key) ?? attempt((all) => all.getItem(PREFIX + key));

/**
 * @param {string} key
 * @returns {any} Null if there is nothing readable.
 */
export function read(key) {
  try {
    return JSON.parse(readText(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export const write = (key, value) => writeText(key, JSON.stringify(value));

/**
 * @param {string} key
 * @param {string} text
 */
export function writeText(key, text) {
  const store = () => attempt((all) => all.setItem(PREFIX + key, text)) !== null;
  let stored = store();
  if (!stored) {
    keys(SPARE).forEach(remove);
    stored = store();
  }
  if (stored) unsaved.delete(key);
  else unsaved.set(key, text);
  return stored;
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  attempt((all) => all.removeItem(PREFIX + key));
}

/** @param {string} start */
export function keys(start) {
  const stored = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...all].filter((key) => key.startsWith(start));
}

/**
 * Calls back when another tab may have changed these keys. A sleeping tab misses the events.
 * @param {string} start
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watch(start, listener, signal) {
  /** @param {StorageEvent} event */
  const concerns = ({ key }) => key === null || key.startsWith(PREFIX + start);
  addEventListener("storage", (event) => concerns(event) && listener(), { signal });
  addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
}

let asked = false;

/** Without this, a browser may clear a site that has not been visited lately. */
export async function askToPersist() {
  if (asked) return;
  asked = true;
  await navigator.storage?.persist?.().catch(() => false);
}
