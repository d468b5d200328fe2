// The visitor's variants. Nothing here replaces one that the caller has not seen.
import { notify } from "./notices.js";
import { data, say } from "./page.js";
import * as storage from "./storage.js";

/** @import { State } from "./page.js" */

/**
 * @typedef {object} Item
 * @property {1} v
 * @property {string} id
 * @property {State} state
 * @property {number} saved When it last changed, in milliseconds since 1970.
 * @property {boolean} [binned]
 */

const KEY = "variant:";

/**
 * Whether it has a state's shape. What the answers say is for nj-spec to check.
 * @param {any} state
 * @returns {state is State}
 */
export const isState = (state) =>
  ["base", "name", "notes"].every((key) => typeof state?.[key] === "string") &&
  state.answers?.constructor === Object;

/**
 * @param {string} id
 * @returns {Item | null} Even one in the bin.
 */
export function stored(id) {
  const item = storage.read(KEY + id);
  return isState(item?.state) ? item : null;
}

/** @param {string} id */
export function find(id) {
  const item = stored(id);
  return item?.binned ? null : item;
}

/** The latest first. */
export function items({ binned = false } = {}) {
  return storage
    .keys(KEY)
    .flatMap((key) => stored(key.slice(KEY.length)) ?? [])
    .filter((item) => Boolean(item.binned) === binned)
    .sort((a, b) => b.saved - a.saved);
}

/** @param {Item} item */
export function put(item) {
  if (!storage.write(KEY + item.id, item)) notify(say("not-stored"), { urgent: true });
  return item;
}

/**
 * @param {State} state
 * @param {{id?: string, saved?: number}} known
 */
export function add(state, { id = newId(), saved = Date.now() } = {}) {
  storage.askToPersist();
  return put({ v: 1, id: stored(id) ? newId() : id, state: withFreeName(state), saved });
}

/**
 * If another tab has changed the item since `seen`, both are kept: the result has a new id.
 * @param {Item} seen
 * @param {State} state
 */
export function change(seen, state) {
  const now = stored(seen.id);
  if (now && canonical(now.state) !== canonical(seen.state)) {
    const copy = add(state);
    notify(say("forked", { name: nameOf(copy.state) }));
    return copy;
  }
  return put({ v: 1, id: seen.id, state, saved: Date.now() });
}

/**
 * Changes an item as it now stands, whatever this tab last saw of it.
 * @param {string} id
 * @param {Partial<State>} fields
 */
export function amend(id, fields) {
  const item = stored(id);
  return item && put({ ...item, state: { ...item.state, ...fields } });
}

/**
 * @param {string} id
 * @param {boolean} binned
 */
export function setBinned(id, binned) {
  const item = stored(id);
  if (item) put({ ...item, binned });
}

/** @param {string} id */
export const erase = (id) => storage.remove(KEY + id);

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export const watch = (listener, signal) => storage.watch(KEY, listener, signal);

/** @param {State} state */
export const nameOf = (state) => state.name.trim() || say("unnamed");

/**
 * The item that holds this variant already, perhaps under a numbered name.
 * @param {State} state
 */
export function holding(state, among = items()) {
  /** @param {State} each */
  const gist = (each) =>
    canonical({ ...each, name: stemOf(each), table: 0, author: each.author ?? "" });
  return among.find((item) => gist(item.state) === gist(state));
}

/**
 * Numbered, if the shelf has that name already.
 * @param {State} state
 */
export function withFreeName(state) {
  const taken = new Set(items().map((item) => nameOf(item.state)));
  const stem = stemOf(state).slice(0, data.longestName - 8);
  let name = nameOf(state);
  for (let number = 2; taken.has(name); number += 1) name = `${stem} (${number})`;
  return name === nameOf(state) ? state : { ...state, name };
}

/** @param {State} state */
const stemOf = (state) => nameOf(state).replace(/ \(\d{1,3}\)$/, "");

/** The same text for equal values, whatever the order of their keys. @param {unknown} value */
export function canonical(value) {
  return JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort()) : each,
  );
}

export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
}
