// The last few replies, so that a returning visitor sees them before Python has started.
import { data } from "./page.js";
import * as storage from "./storage.js";

/** @import { Reply } from "./python.js" */

const KEY = `${storage.SPARE}replies`;
const MOST = 6;

/** @param {object} request */
const keyOf = (request) => JSON.stringify([data.build, data.lang, request]);

/** @returns {{key: string, slot: string, reply: Reply}[]} */
function entries() {
  const found = storage.read(KEY);
  return Array.isArray(found) ? found : [];
}

/** @param {object} request */
export const recall = (request) => entries().find(({ key }) => key === keyOf(request))?.reply;

/**
 * @param {object} request
 * @param {Reply} reply
 * @param {string} slot A reply takes the place of the last one in the same slot.
 */
export function remember(request, reply, slot) {
  const others = entries().filter((entry) => entry.slot !== slot);
  storage.write(KEY, [{ key: keyOf(request), slot, reply }, ...others].slice(0, MOST));
}
