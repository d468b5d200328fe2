// The games that this browser keeps score of. Only nj-spec reads what is inside one.
import { ask } from "./python.js";
import * as storage from "./storage.js";
import { canonical, games, newId } from "./store.js";

/**
 * @typedef {{begun: number, rules: string, log: unknown[], changed?: number, other?: Game}} Game
 * `nj_spec/website/keeper/stored.py` defines it.
 * @typedef {{tap: unknown[], on: string, now: number}} Tap
 * @typedef {{players: string, rules: string, news: string, scores?: string, over: boolean}} Summary
 *
 * @typedef {object} Screen
 * @property {string} html
 * @property {string} on Tells it from other screens.
 * @property {Record<string, string>} fields What its form starts with.
 * @property {boolean} awake
 *
 * @typedef {Screen & {game?: Game, from?: number, summary: Summary | null}} Drawn
 *
 * @typedef {object} Kept
 * @property {1} v
 * @property {string} id
 * @property {Game} game
 * @property {Tap[]} taps Those that nj-spec has not seen yet.
 * @property {Record<string, string>} typed On the form that is showing.
 * @property {Summary | null} summary None until the players are named.
 * @property {number} saved When it last changed. Looking at it is no change.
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
 * This browser's own version of a game that has come from another phone.
 * @param {Game} game
 */
export const twinOf = ({ begun, rules }) =>
  list().find(({ game }) => game.begun === begun && game.rules === rules);

/**
 * @param {Game} game
 * @param {Drawn} drawn
 * @param {string} [twin] The id of the game which it replaces, if there is one.
 * @returns {string} Its id.
 */
export function add(game, drawn, twin) {
  for (const { id, summary, typed, taps } of list()) {
    if (summary || taps.length || Object.keys(typed ?? {}).length) continue;
    games.erase(id);
    storage.remove(SCREEN + id);
  }
  const saved = game.changed ?? Date.now();
  const id = twin ?? newId();
  put({ v: 1, id, game, taps: [], typed: {}, summary: drawn.summary, saved });
  keepScreen(id, drawn);
  return id;
}

/**
 * From a backup. One that went another way here is for the table to choose, as if it were sent.
 * @param {Kept} entry
 * @param {AbortSignal} signal
 */
export async function merge(entry, signal) {
  const twin = twinOf(entry.game);
  const apart = twin && !games.covers(twin, entry) && !games.follows(entry, twin);
  if (!apart) return games.merge([entry])[0];
  const { game: ours, taps } = twin;
  if (ours.other) {
    const held = canonical(ours.other.log) === canonical(entry.game.log);
    return held ? { kept: twin, isNew: false } : games.merge([entry])[0];
  }
  const request = { action: "receive_game", game: entry.game, ours, taps, now: Date.now() };
  const reply = /** @type {Drawn} */ (/** @type {unknown} */ (await ask(request, { signal })));
  if (!reply.game) return games.merge([entry])[0];
  return { kept: find(add(reply.game, reply, twin.id)), isNew: true };
}
