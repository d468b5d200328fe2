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

/** @param {string} key @param {string} text */
const store = (key, text) => attempt((all) => all.setItem(PREFIX + key, text)) !== null;

/** @param {string} key @param {unknown} value */
export const write = (key, value) => writeText(key, JSON.stringify(value));

/** @param {string} key @param {string} text */
function writeText(key, text) {
  unsaved.delete(key);
  if (store(key, text)) return;
  keys(SPARE).forEach(remove);
  if (!store(key, text)) unsaved.set(key, text);
}

/** The keys of the visitor's own work that will not outlast the page. @type {Set<string>} */
const atRisk = new Set();
let asked = false;

/** For the visitor's own work. @param {string} key @param {string} text */
export function keep(key, text) {
  // Without this, a browser may clear a site that has not been visited lately.
  if (!asked) navigator.storage?.persist?.().catch(() => false);
  asked = true;
  writeText(key, text);
  retry(key);
}

/** Room may have been made. The event "risk" tells when some work is unsaved, and when none is.
 * @param {string[]} written */
function retry(...written) {
  const before = atRisk.size > 0;
  for (const key of [...atRisk, ...written]) {
    const text = unsaved.get(key);
    if (text !== undefined && store(key, text)) unsaved.delete(key);
    if (unsaved.has(key)) atRisk.add(key);
    else atRisk.delete(key);
  }
  if (before !== atRisk.size > 0) dispatchEvent(new CustomEvent("risk", { detail: !before }));
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  attempt((all) => all.removeItem(PREFIX + key));
  if (!key.startsWith(SPARE)) retry();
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
