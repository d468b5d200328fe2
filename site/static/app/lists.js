// Lists of what is kept, drawn alike for variants and games, with their one bin.
import { hashOf } from "./address.js";
import { notify } from "./notices.js";
import { byId, data, element, fromTemplate, one, say } from "./page.js";
import { nameOf } from "./shelf.js";
import { games, variants } from "./store.js";

/** @import { Collection, Entry } from "./store.js" */

const DOUBLE_TAP_MS = 500;

/**
 * @param {Collection<any>} collection
 * @param {Entry} entry
 * @returns {{title: string, hash?: string, news?: string, detail?: string}}
 */
export function caption(collection, entry) {
  const kept = collection.sound(entry);
  if (!kept)
    return {
      title: say(collection === variants ? "unreadable" : "play.unreadable"),
      news: say("damaged"),
    };
  if (kept.state) return { title: nameOf(kept.state), hash: hashOf("rules", `s.${kept.id}`) };
  const { players = "", rules = "", news = "" } = kept.summary ?? {};
  const [view, title, detail] =
    collection === games ? ["score", players, rules] : ["play", rules, players];
  return { title: title || say("score.unstarted"), hash: hashOf(view, kept.id), news, detail };
}

/**
 * Says what was done, and offers to undo it.
 * @param {string} text
 * @param {() => void} undo
 * @param {() => void} draw
 */
export function done(text, undo, draw) {
  // The second half of a double tap would land on whatever has moved under the finger.
  byId("content").classList.add("settling");
  setTimeout(() => byId("content").classList.remove("settling"), DOUBLE_TAP_MS);
  draw();
  byId("content").focus({ preventScroll: true });
  const undoing = () => {
    undo();
    draw();
  };
  notify(text, { undo: undoing });
}

/**
 * @param {Collection<any>} collection
 * @param {Entry} entry
 * @param {() => void} draw Draws the list again.
 */
export function tile(collection, entry, draw) {
  const made = fromTemplate("#kept-tile");
  const { title, hash, news = "", detail } = caption(collection, entry);
  const date =
    entry.saved && new Date(entry.saved).toLocaleDateString(data.lang, { dateStyle: "long" });
  Object.assign(one("a", HTMLAnchorElement, made), { textContent: title }, hash && { href: hash });
  one(".news", HTMLElement, made).textContent = news;
  const { scores = "", over } = collection.sound(entry)?.summary ?? {};
  one(".scores", HTMLElement, made).textContent = scores;
  if (hash && over === false) {
    const resume = { className: "button main small resume", href: hash };
    one(".actions", HTMLElement, made).prepend(element("a", resume, say("resume")));
  }
  one(".when", HTMLElement, made).textContent = [detail, date].filter(Boolean).join(" · ");
  one(".delete", HTMLElement, made).onclick = () => {
    collection.setBinned(entry.id, true);
    done(say("deleted", { name: title }), () => collection.setBinned(entry.id, false), draw);
  };
  return made;
}

/** Not a game that was opened and left blank. @param {any} entry */
export const isWorthListing = (entry) =>
  !games.sound(entry) || entry.summary || Object.keys(entry.typed ?? {}).length;

/**
 * Fills a list, and hides its section while it is empty.
 * @param {string} id
 * @param {Collection<any>} collection
 */
export function drawList(
  id,
  collection,
  draw = () => {
    drawList(id, collection);
  },
) {
  const entries = collection.entries().filter(isWorthListing);
  byId(id).replaceChildren(...entries.map((entry) => tile(collection, entry, draw)));
  byId(id).closest("section")?.toggleAttribute("hidden", !entries.length);
}
