// What to print, and for which eyes and printer. All but the part is kept for the next visit.
import { byId, one } from "./page.js";
import * as storage from "./storage.js";

const KEY = "look";
const part = one("#look-part", HTMLSelectElement);
const size = one("#look-size", HTMLSelectElement);
const sans = one("#look-sans", HTMLInputElement);
const lowInk = one("#look-low-ink", HTMLInputElement);

const kept = storage.read(KEY);
part.value = "sheet";
size.value = String(kept?.size);
if (!size.value) size.value = "0";
sans.checked = kept?.font === "sans";
lowInk.checked = kept?.low_ink === true;

function layout() {
  const font = sans.checked ? "sans" : "serif";
  return { size: Number(size.value) || null, font, low_ink: lowInk.checked };
}

export const chosen = () => ({ part: part.value, layout: layout() });

/** @param {() => void} listener */
export function onChange(listener) {
  byId("look").addEventListener("change", () => {
    storage.write(KEY, layout());
    listener();
  });
}
