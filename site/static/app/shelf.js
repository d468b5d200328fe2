// The visitor's variants. Nothing here replaces one that the caller has not seen.
import { notify } from "./notices.js";
import { data, say } from "./page.js";
import { canonical, gist, newId, stem, variants } from "./store.js";

/** @import { State } from "./page.js" */
/** @typedef {import("./store.js").Entry & {v: 1, state: State}} Item */

export { canonical };
export const { find, list: items, watch } = variants;

/** @param {State} state @returns {Item} */
export const add = (state) =>
  variants.put({ v: 1, id: newId(), state: withFreeName(state), saved: Date.now() });

/** Those of a file or a backup. @param {Item[]} found */
export const merge = (found) =>
  variants.merge(found, (item) => ({ ...item, state: withFreeName(item.state) }));

/**
 * If another tab has changed the item since `seen`, both are kept: the result has a new id. If it
 * has deleted it, the change is kept in the bin.
 * @param {Item} seen
 * @param {State} state
 * @returns {Item}
 */
export function change(seen, state) {
  const now = find(seen.id);
  if (now && canonical(now.state) !== canonical(seen.state)) {
    const copy = add(state);
    notify(say("forked", { name: nameOf(copy.state) }));
    return copy;
  }
  return variants.put({ v: 1, id: seen.id, state, saved: Date.now(), binned: !now });
}

/**
 * Changes an item as it now stands, whatever this tab last saw of it.
 * @param {string} id
 * @param {Partial<State>} fields
 */
export function amend(id, fields) {
  const item = find(id);
  return item && variants.put({ ...item, state: { ...item.state, ...fields } });
}

/** @param {State} state */
export const nameOf = (state) => state.name.trim() || say("unnamed");

/** @param {State} state */
const named = (state) => ({ ...state, name: nameOf(state) });

/** The item that holds this variant already, perhaps under a numbered name. @param {State} state */
export const holding = (state) =>
  items().find((item) => gist(named(item.state)) === gist(named(state)));

/** Numbered, if the shelf has that name already. @param {State} state */
export function withFreeName(state) {
  const taken = new Set(items().map((item) => nameOf(item.state)));
  const start = stem(nameOf(state)).slice(0, data.longestName - 8);
  let name = nameOf(state);
  for (let number = 2; taken.has(name); number += 1) name = `${start} (${number})`;
  return name === nameOf(state) ? state : { ...state, name };
}
