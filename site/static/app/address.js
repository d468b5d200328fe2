// The part of the address after "#": a view, then its words, as in `#compare=dujardin+classic`.
import { one } from "./page.js";

/** WebKit throws after 100 changes of address in 10 seconds. */
const LEAST_GAP_MS = 300;
let lastChange = -LEAST_GAP_MS;
let timer = 0;
/** @type {(() => void) | undefined} */
let onArrival;

/**
 * A link may come with the sentence's punctuation stuck to it, or encoded by a mail program.
 * @param {string} hash
 */
export function parse(hash) {
  const bare = decoded(hash.replace(/^#/, "")).replace(/[\s.,;:!?…)\]>»”’"']+$/, "");
  const [, view, words] = /^([^=]*)=?(.*)$/s.exec(bare) ?? [];
  return { view, words: words ? words.split(/[+ ]/) : [] };
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * @param {string} view
 * @param {(string | number)[]} words Empty ones are left out.
 */
export function hashOf(view, ...words) {
  const said = words.filter(Boolean).join("+");
  return said ? `#${view}=${said}` : `#${view}`;
}

/** @param {string} hash */
export const absolute = (hash) => location.origin + location.pathname + hash;

/**
 * @param {string} hash
 * @param {() => void} [then] For once the view is showing.
 */
export function go(hash, then) {
  clearTimeout(timer);
  onArrival = then;
  location.hash = hash;
}

export function arrived() {
  onArrival?.();
  onArrival = undefined;
}

/**
 * Has the address describe the view that is showing, with no new step for Back.
 * @param {string} hash
 */
export function describe(hash) {
  settle(hash);
  const from = location.hash;
  const replace = () => {
    if (location.hash !== from || from === hash) return;
    lastChange = performance.now();
    history.replaceState(null, "", hash);
  };
  const wait = lastChange + LEAST_GAP_MS - performance.now();
  if (wait > 0) timer = setTimeout(replace, wait);
  else replace();
}

/** @param {string} hash */
export function settle(hash) {
  clearTimeout(timer);
  one("#other-language", HTMLAnchorElement).hash = hash;
}
