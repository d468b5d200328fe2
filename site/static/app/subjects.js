// A variant, as one word of an address:
//
//   dujardin    one that the site publishes
//   r.LINK      one that was received, whole
//   s.ID.LINK   one on the shelf; from outside, it is the link that counts
import { go, hashOf } from "./address.js";
import { notify } from "./notices.js";
import { data, say } from "./page.js";
import * as shelf from "./shelf.js";
import * as storage from "./storage.js";

/** @import { Reference, State } from "./page.js" */

/**
 * @typedef {object} Subject
 * @property {"own" | "received" | "published" | "draft"} kind A draft is in the form, unchanged so far.
 * @property {string} word
 * @property {Reference} reference What Python needs in order to have it.
 * @property {shelf.Item} [item]
 * @property {string} [origin] The id that a received one had on the shelf that it came from.
 */

const RECEIVED = "received";
const LAST = "last";
const LINK = `${storage.SPARE}link:`;
const MOST_RECEIVED = 8;
/** Release 1's links are JSON in base 64, which always starts so. */
const RELEASE_1 = "eyJ";

/**
 * @param {string} word
 * @returns {Subject | null} Null if the variant is neither in the word nor in this browser.
 */
export function resolve(word) {
  if (Object.hasOwn(data.published, word)) {
    return { kind: "published", word, reference: data.published[word].reference };
  }
  const [mark, first, second] = word.split(".");
  const item = mark === "s" && shelf.find(first);
  // A step of this tab's own history follows the shelf, as does a link known to say the same.
  const ours = !second || String(history.state).includes(`s.${first}`);
  if (item && (ours || storage.read(LINK + first) === stamp(item, second))) return own(item);
  const link = word.startsWith(RELEASE_1) ? word : mark === "s" ? second : mark === "r" && first;
  const origin = mark === "s" ? first : undefined;
  return link ? { kind: "received", word: `r.${link}`, reference: { link }, origin } : null;
}

/** @param {shelf.Item} item @param {string} link */
const stamp = (item, link) => shelf.canonical([item.state, link]);

/**
 * @param {shelf.Item} item
 * @returns {Subject}
 */
export const own = (item) => ({
  kind: "own",
  word: `s.${item.id}`,
  reference: { state: item.state },
  item,
});

/**
 * The word that gives anyone this variant, and its owner the one on the shelf.
 * @param {Subject} subject
 * @param {string | undefined} link
 */
export function portable(subject, link) {
  if (!subject.item) return shareable(subject, link);
  if (link) storage.write(LINK + subject.item.id, stamp(subject.item, link));
  return link ? `${subject.word}.${link}` : subject.word;
}

/**
 * The word to send: it says nothing of the shelf.
 * @param {Subject} subject
 * @param {string | undefined} link
 */
export const shareable = (subject, link) =>
  "state" in subject.reference ? `r.${link}` : subject.word;

/** Puts it on the shelf, once, and shows its sheet. @param {State} state */
export function keep(state) {
  const item = shelf.holding(state) ?? shelf.add(state);
  go(hashOf("rules", own(item).word), () =>
    notify(say("kept", { name: shelf.nameOf(item.state) })),
  );
}

/** Why `resolve` found nothing, as a sentence's key. @param {string} word */
export const lack = (word) => (word === "*" || word.startsWith("s.") ? "elsewhere" : "unknown");

/** The latest first. @returns {{word: string, name: string}[]} */
export function received() {
  const found = storage.read(RECEIVED);
  return Array.isArray(found) ? found : [];
}

/**
 * @param {Subject} subject
 * @param {string} name
 */
export function noteSeen({ kind, word }, name) {
  if (kind === "own") storage.write(LAST, word);
  if (kind !== "received") return;
  const others = received().filter((each) => each.word !== word);
  storage.write(RECEIVED, [{ word, name }, ...others].slice(0, MOST_RECEIVED));
}

/** The variant of their own that the visitor saw last. */
export function lastOwn() {
  const [latest] = shelf.items();
  return resolve(String(storage.read(LAST))) ?? (latest ? own(latest) : null);
}
