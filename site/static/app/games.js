// The games that this browser keeps score of. Only nj-spec reads what is inside one.
import * as storage from "./storage.js";
import { canonical, games, newId } from "./store.js";

/**
 * @typedef {{begun: number, log: unknown[]}} Game `nj_spec/website/keeper/stored.py` defines it.
 * @typedef {{tap: unknown[], on: string, now: number}} Tap
 * @typedef {{players: string, rules: string, news: string, over: boolean}} Summary
 *
 * @typedef {object} Screen
 * @property {string} html
 * @property {string} on Tells it from other screens.
 * @property {Record<string, string>} fields What its form starts with.
 * @property {boolean} awake
 *
 * @typedef {Screen & {game?: Game, summary: Summary | null}} Drawn
 *
 * @typedef {object} Kept
 * @property {1} v
 * @property {string} id
 * @property {Game} game
 * @property {Tap[]} taps Those that nj-spec has not seen yet.
 * @property {Record<string, string>} typed On the form that is showing.
 * @property {Summary | null} summary None until the players are named.
 * @property {number} saved
 * @property {boolean} [binned]
 */

const SCREEN = `${storage.SPARE}screen:`;

export const { find, list, put, watch } = games;

/**
 * The last one drawn, which can be shown before Python has started.
 * @param {string} id
 * @returns {Screen | null}
 */
export const screenOf = (id) => storage.read(SCREEN + id);

/**
 * @param {string} id
 * @param {Screen} screen
 */
export const keepScreen = (id, { html, on, fields, awake }) =>
  storage.write(SCREEN + id, { html, on, fields, awake });

/**
 * A game that comes back from another phone takes the place of its own beginning, and of no other.
 * @param {Game} game
 * @param {Drawn} drawn
 * @returns {string} Its id.
 */
export function add(game, drawn) {
  for (const { id, summary, typed, taps } of list()) {
    if (summary || taps.length || Object.keys(typed ?? {}).length) continue;
    games.erase(id);
    storage.remove(SCREEN + id);
  }
  const fresh = { id: newId(), game, taps: [], typed: {}, summary: drawn.summary };
  const [{ kept }] = games.merge([{ v: 1, ...fresh, saved: Date.now() }]);
  if (canonical(kept.game.log) !== canonical(game.log) || kept.taps.length) return kept.id;
  put({ ...kept, game });
  keepScreen(kept.id, drawn);
  return kept.id;
}
