// Release 1 kept one variant, as a link. Its tabs may still be open, so that is read and never moved.
import * as shelf from "./shelf.js";
import * as storage from "./storage.js";
import { variants } from "./store.js";

const SEEN = "release-1";

export function carryOver() {
  const link = storage.attempt((all) => all.getItem(storage.SITE));
  if (!link || link === storage.read(SEEN)) return;
  const state = decode(link);
  if (variants.sound({ state }) && !shelf.holding(state)) shelf.add(state);
  storage.write(SEEN, link);
}

/** @param {string} link */
function decode(link) {
  try {
    const text = atob(link.replace("#rules=", "").replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(text, (c) => c.charCodeAt(0))));
  } catch {
    return null;
  }
}
