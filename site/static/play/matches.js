// The games against bots that this browser keeps, and how its visitor likes to play them.
import { data } from "../app/page.js";
import * as storage from "../app/storage.js";
import { matches, newId } from "../app/store.js";

/** @import { Summary } from "../app/games.js" */

/**
 * @typedef {[round: number, frame: number]} At
 *
 * @typedef {object} Kept
 * @property {1} v
 * @property {string} id
 * @property {Record<string, any> & {rounds: any[]}} game `nj_spec/website/bot_game/stored.py` defines it.
 * @property {At} at What was showing, since nj-spec may be a move ahead.
 * @property {Summary} summary
 * @property {number} saved When it last changed. Looking at it is no change.
 */

const HABITS = "habits";
const PICTURE = `${storage.SPARE}table`;
const USUAL = { pace: "steady", auto: false, lessons: true, players: 0, bot: "" };
const LEARNT = "learnt";
const MOST_LEARNT = 300;

/**
 * @param {string} id
 * @returns {Kept | null}
 */
export function find(id) {
  const kept = matches.find(id);
  // All but the game can be done without.
  const sound = Array.isArray(kept?.at) && kept.at.length === 2 && kept.at.every(Number.isInteger);
  return kept && { ...kept, at: sound ? kept.at : [0, 0] };
}

export const { put, watch } = matches;

/** @param {Kept["game"]} game @param {Summary} summary */
export const add = (game, summary) =>
  put({ v: 1, id: newId(), game, at: [1, 0], summary, saved: Date.now() }).id;

/** @returns {typeof USUAL} */
export const habits = () => ({ ...USUAL, ...storage.read(HABITS) });

/** @param {Partial<typeof USUAL>} changes */
export const adopt = (changes) => storage.write(HABITS, { ...habits(), ...changes });

/** The lessons that have been read, in any game. @returns {string[]} */
export const learnt = () => [storage.read(LEARNT) ?? []].flat();

/** @param {string[]} keys */
export const learn = (keys) => storage.write(LEARNT, [...learnt(), ...keys].slice(-MOST_LEARNT));

export const unlearn = () => storage.remove(LEARNT);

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
