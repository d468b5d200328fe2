// The games that this browser keeps score of. Only nj-spec reads what is inside one.
import { notify } from "./notices.js";
import { say } from "./page.js";
import { canonical, newId } from "./shelf.js";
import * as storage from "./storage.js";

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
 */

const EVENING_MS = 6 * 3_600_000;
const KEY = "game:";
const SCREEN = `${storage.SPARE}screen:`;

/**
 * @param {string} id
 * @returns {Kept | null}
 */
export function find(id) {
  const kept = storage.read(KEY + id);
  return Array.isArray(kept?.game?.log) && Array.isArray(kept.taps) ? kept : null;
}

/** The latest first. */
export const list = () =>
  storage
    .keys(KEY)
    .flatMap((key) => find(key.slice(KEY.length)) ?? [])
    .sort((a, b) => b.saved - a.saved);

/** An installed site that a phone has closed starts again with no address, in mid-game. */
export const underWay = () =>
  list().find(({ summary, saved }) => summary?.over === false && Date.now() - saved < EVENING_MS);

/** @param {Kept} kept */
export function put(kept) {
  if (!storage.write(KEY + kept.id, kept)) notify(say("score.not-stored"), { urgent: true });
}

/** @param {string} id */
export function erase(id) {
  storage.remove(KEY + id);
  storage.remove(SCREEN + id);
}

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
  storage.askToPersist();
  const idle = list().filter((each) => !each.summary && !Object.keys(each.typed).length);
  for (const { id, taps } of idle) if (!taps.length) erase(id);
  const ahead = list().find((each) => startsWith(each.game, game));
  if (ahead && ahead.game.log.length > game.log.length) return ahead.id;
  const id = list().find((each) => !each.taps.length && startsWith(game, each.game))?.id ?? newId();
  put({ v: 1, id, game, taps: [], typed: {}, summary: drawn.summary, saved: Date.now() });
  keepScreen(id, drawn);
  return id;
}

/**
 * @param {Game} whole
 * @param {Game} start
 */
const startsWith = (whole, { begun, log }) =>
  whole.begun === begun && canonical(whole.log.slice(0, log.length)) === canonical(log);

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export const watch = (listener, signal) => storage.watch(KEY, listener, signal);
