// All that a visitor keeps: variants, scored games and games against bots. The home page reads it
// too, so nothing here needs a page's elements or sentences.
import * as storage from "./storage.js";

/** @import { Kept as Match } from "../play/matches.js" */
/** @import { Kept as Game } from "./games.js" */
/** @import { Item } from "./shelf.js" */
/** @typedef {{id: string, saved: number, binned?: boolean, text?: string}} Entry `text` is what is no JSON. */

const EVENING_MS = 6 * 3_600_000;

/** @template {Entry} T */
export class Collection {
  /**
   * @param {string} kind
   * @param {(entry: any) => boolean} isSound Its shape only: what it says is for nj-spec to check.
   * @param {(whole: T, part: T) => boolean} covers Whether one holds all that the other does.
   */
  constructor(kind, isSound, covers) {
    this.key = `${kind}:`;
    this.isSound = isSound;
    this.covers = covers;
  }

  /**
   * Even a damaged one, which is kept as it was found.
   * @param {string} id
   * @returns {Entry | null}
   */
  entry(id) {
    const [text, read] = [storage.readText(this.key + id), storage.read(this.key + id)];
    const fields = read?.constructor === Object ? read : { text };
    return text === null ? null : { ...fields, id, saved: Number(fields.saved) || 0 };
  }

  /** The latest first, with the damaged ones. */
  entries({ binned = false } = {}) {
    return storage
      .keys(this.key)
      .flatMap((key) => this.entry(key.slice(this.key.length)) ?? [])
      .filter((entry) => Boolean(entry.binned) === binned)
      .sort((a, b) => b.saved - a.saved);
  }

  /** @param {unknown} entry */
  sound = (entry) => (entry && this.isSound(entry) ? /** @type {T} */ (entry) : null);

  list = ({ binned = false } = {}) =>
    this.entries({ binned }).flatMap((entry) => this.sound(entry) ?? []);

  /** @param {string} id */
  find = (id) => (this.entry(id)?.binned ? null : this.sound(this.entry(id)));

  /** @template {Entry} E @param {E} entry */
  put = (entry) => {
    const asFound = !entry.binned && entry.text;
    storage.keep(this.key + entry.id, asFound || JSON.stringify(entry));
    return entry;
  };

  /** @param {string} id @param {boolean} binned */
  setBinned(id, binned) {
    const entry = this.entry(id);
    if (entry) this.put({ ...entry, binned });
  }

  /** @param {string} id */
  erase = (id) => storage.remove(this.key + id);

  /** @param {() => void} listener @param {AbortSignal} signal */
  watch = (listener, signal) => storage.watch(this.key, listener, signal);

  /** @param {T} later @param {T} earlier */
  follows = (later, earlier) => earlier.saved <= later.saved && this.covers(later, earlier);

  /**
   * Takes in what comes from elsewhere. An entry replaces only its own beginning, if that is older.
   * @param {T[]} entries
   * @param {(entry: T) => T} [named] Adjusts one that is new here.
   * @returns {{kept: T, isNew: boolean}[]}
   */
  merge(entries, named = (entry) => entry) {
    // Each answers for one entry only, since a backup may hold a variant and its copy.
    const ours = new Set([...this.list(), ...this.list({ binned: true })]);
    return entries.map((entry) => {
      const near = [...ours].sort((a, b) => Number(b.id === entry.id) - Number(a.id === entry.id));
      const held = near.find((each) => this.covers(each, entry));
      const match = held ?? near.find((each) => this.follows(entry, each));
      if (match) ours.delete(match);
      if (held && !held.binned) return { kept: held, isNew: false };
      const free = /^[a-z0-9]{1,20}$/.test(entry.id ?? "") && !this.entry(entry.id);
      const id = match?.id ?? (free ? entry.id : newId());
      const saved = Math.min(Number(entry.saved) || Infinity, Date.now());
      const kept = this.put(named({ ...(held ?? entry), id, saved, binned: false }));
      return { kept, isNew: true };
    });
  }
}

/** @type {Collection<Item>} */
export const variants = new Collection(
  "variant",
  ({ state }) =>
    ["base", "name", "notes"].every((key) => typeof state?.[key] === "string") &&
    state.answers?.constructor === Object,
  // One that was renamed is still the same, and one with no name is given one along with a number.
  (a, b) =>
    gist(a.state) ===
    gist(a.id === b.id || !b.state.name ? { ...b.state, name: a.state.name } : b.state),
);

/** @type {Collection<Game>} */
export const games = new Collection(
  "game",
  ({ game, taps }) => Array.isArray(game?.log) && Array.isArray(taps),
  (whole, { game: { begun, log }, taps }) =>
    whole.game.begun === begun &&
    canonical(whole.game.log.slice(0, log.length)) === canonical(log) &&
    (!taps.length || whole.game.log.length > log.length || whole.taps.length >= taps.length),
);

/** @type {Collection<Match>} */
export const matches = new Collection(
  "match",
  ({ game }) => Array.isArray(game?.rounds),
  (whole, part) => story(whole).startsWith(story(part)),
);

/** Under their names in a backup. @type {Record<string, Collection<any>>} */
export const collections = { variants, games, matches };

/** @param {Match} match */
const story = ({ game: { seed, rules, rounds, stopped } }) =>
  [seed, rules, ...rounds.flatMap((each) => [each?.hands, each?.moves]), stopped].join(" ").trim();

/** A name without the number that tells it from another. @param {string} name */
export const stem = (name) => name.trim().replace(/ \(\d{1,3}\)$/, "");

/** The same text for one variant, whatever its number and its table. @param {Item["state"]} state */
export const gist = (state) =>
  canonical({ ...state, name: stem(state.name), table: 0, author: state.author ?? "" });

/** An installed site that a phone has closed starts again with no address, in mid-game. */
export const tonight = () =>
  games.list().find((kept) => kept.summary?.over === false && Date.now() - kept.saved < EVENING_MS);

/** The same text for equal values, whatever the order of their keys. @param {unknown} value */
export function canonical(value) {
  return JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort()) : each,
  );
}

export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
}
