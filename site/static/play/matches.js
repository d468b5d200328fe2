// The games against bots that this browser keeps, and how its visitor likes to play them.
import { notify } from "../app/notices.js";
import { data, say } from "../app/page.js";
import { newId } from "../app/shelf.js";
import * as storage from "../app/storage.js";

/** @import { Summary } from "../app/games.js" */

/**
 * @typedef {[round: number, frame: number]} At
 *
 * @typedef {object} Kept
 * @property {1} v
 * @property {string} id
 * @property {object} game `nj_spec/website/bot_game/stored.py` defines it, and only nj-spec reads it.
 * @property {At} at What was showing, since nj-spec may be a move ahead.
 * @property {Summary} summary
 * @property {number} saved
 */

const KEY = "match:";
const HABITS = "habits";
const PICTURE = `${storage.SPARE}table`;
const USUAL = { pace: "steady", auto: false, lessons: true, players: 0, bot: "" };

/**
 * @param {string} id
 * @returns {Kept | null}
 */
export function find(id) {
  const kept = storage.read(KEY + id);
  if (!kept?.game) return null;
  // All but the game can be done without.
  const sound = Array.isArray(kept.at) && kept.at.length === 2 && kept.at.every(Number.isInteger);
  return { ...kept, id, at: sound ? kept.at : [0, 0], saved: Number(kept.saved) || Date.now() };
}

/** The latest first, then those that cannot be read. */
export function ids() {
  const all = storage.keys(KEY).map((key) => key.slice(KEY.length));
  const saved = new Map(all.map((id) => [id, find(id)?.saved ?? 0]));
  return all.sort((a, b) => (saved.get(b) ?? 0) - (saved.get(a) ?? 0));
}

let refused = false;

/** @param {Kept} kept */
export function put(kept) {
  const stored = storage.write(KEY + kept.id, { ...kept, saved: Date.now() });
  // Once is enough: it is written again at every card.
  if (!stored && !refused) notify(say("play.not-stored"), { urgent: true });
  refused = !stored;
}

/**
 * @param {object} game
 * @param {Summary} summary
 * @returns {string} Its id.
 */
export function add(game, summary) {
  const id = newId();
  storage.askToPersist();
  put({ v: 1, id, game, at: [1, 0], summary, saved: 0 });
  return id;
}

/**
 * @param {string} id
 * @returns {() => void} Puts it back, even if it could not be read.
 */
export function erase(id) {
  const text = storage.readText(KEY + id) ?? "";
  storage.remove(KEY + id);
  return () => storage.writeText(KEY + id, text);
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export const watch = (listener, signal) => storage.watch(KEY, listener, signal);

/** @returns {typeof USUAL} */
export const habits = () => ({ ...USUAL, ...storage.read(HABITS) });

/** @param {Partial<typeof USUAL>} changes */
export const adopt = (changes) => storage.write(HABITS, { ...habits(), ...changes });

/** @param {string} id */
const labelOf = (id) => [id, data.build, data.lang].join();

/**
 * The table as it was last drawn, to look at while Python starts.
 * @param {string} id
 * @returns {string}
 */
export function pictureOf(id) {
  const picture = storage.read(PICTURE);
  return picture?.of === labelOf(id) ? picture.html : "";
}

/**
 * @param {string} id
 * @param {string} html
 */
export const keepPicture = (id, html) => storage.write(PICTURE, { of: labelOf(id), html });
