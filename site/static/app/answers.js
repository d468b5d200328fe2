// Between what the form shows and what a state keeps, which is only what the visitor changed.
import { data } from "./page.js";
import { canonical } from "./shelf.js";

/** @import { Answer, Rows, State } from "./page.js" */

const REMOVED = "none";

/**
 * @param {State} state
 * @param {string} key
 */
const inBase = (state, key) => data.bases[state.base].values[key] ?? data.usual[key];

/** A table merges entry by entry; a list has one column, and is replaced whole. */
const TABLES = new Set(
  Array.from(document.querySelectorAll("[data-merged]"), (box) => box.getAttribute("data-rule")),
);

/**
 * Whether the form can show it: a backup file may hold anything.
 * @param {string} key
 * @param {unknown} answer
 */
export function isAnswer(key, answer) {
  if (Array.isArray(answer)) return answer.every(Array.isArray);
  return TABLES.has(key) ? answer?.constructor === Object : typeof answer === "string";
}

/**
 * @param {State} state
 * @param {string} key
 * @returns {string | Rows}
 */
export function shown(state, key) {
  const [answer, base] = [state.answers[key], inBase(state, key)];
  if (answer === undefined) return base;
  if (typeof answer === "string" || Array.isArray(answer)) return answer;
  const rows = new Map(/** @type {[string, string][]} */ (base));
  for (const [entry, value] of Object.entries(answer)) rows.set(entry, value);
  return [...rows].filter(([, value]) => value !== REMOVED);
}

/**
 * @param {State} state
 * @param {string} key
 * @param {string | Rows} value What the form shows.
 * @returns {Answer | null} Null if it is the starting game's.
 */
export function answerFor(state, key, value) {
  const base = inBase(state, key);
  if (!TABLES.has(key)) return canonical(value) === canonical(base) ? null : value;
  const [before, after] = [base, value].map((rows) =>
    Object.fromEntries(/** @type {Rows} */ (rows)),
  );
  if (Object.keys(after).length < value.length) return value;
  const changes = Object.keys({ ...before, ...after })
    .filter((entry) => before[entry] !== after[entry])
    .map((entry) => [entry, after[entry] ?? REMOVED]);
  return changes.length ? Object.fromEntries(changes) : null;
}

/**
 * @param {State} state
 * @param {Record<string, Answer | null>} changes
 * @returns {State}
 */
export function answered(state, changes) {
  const answers = { ...state.answers };
  for (const [key, answer] of Object.entries(changes)) {
    if (answer === null) delete answers[key];
    else answers[key] = answer;
  }
  return { ...state, answers };
}

/**
 * With this text, or none, in place of a rule.
 * @param {State} state
 * @param {string} key
 * @param {string} text
 * @returns {State}
 */
export function withCustom({ instead: before, ...state }, key, text) {
  const customs = Object.entries({ ...before, [key]: text }).filter(([, each]) => each.trim());
  return customs.length ? { ...state, instead: Object.fromEntries(customs) } : state;
}

/**
 * @param {State} state
 * @param {string} key
 */
export const isChanged = (state, key) => answerFor(state, key, shown(state, key)) !== null;

/**
 * @param {State} state
 * @param {string} base
 * @returns {State}
 */
export function rebased(state, base) {
  // Release 1 kept whole tables, of which only the changed entries must follow.
  const whole = Object.keys(state.answers).filter((key) => Array.isArray(state.answers[key]));
  const changes = whole.map((key) => [key, answerFor(state, key, shown(state, key))]);
  return { ...answered(state, Object.fromEntries(changes)), base };
}
