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

/**
 * The view that an address of any copy of the site leads to, wherever it stands in a text.
 * @param {string} text
 */
export function hashIn(text) {
  const page = /variants\/([\w-]+)\.html/.exec(text)?.[1];
  const { view, words } = parse(
    page ? `rules=${page}` : (/#\S*/.exec(text.replace("compare.html#", "#compare="))?.[0] ?? ""),
  );
  return words.length ? hashOf(view, ...words) : "";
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
    if (location.hash !== from || (from === hash && history.state === hash)) return;
    lastChange = performance.now();
    // The state tells an address that this tab wrote from the same one, come from outside.
    history.replaceState(hash, "", hash);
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
