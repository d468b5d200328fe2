// What the page has to say: passing notices, and problems with the buttons that mend them.
import { button, byId, element, say } from "./page.js";

/** @import { Problem, Reply } from "./python.js" */

/**
 * It stays until it is closed or replaced: not everyone reads fast.
 * @param {string} text
 * @param {{undo?: () => void, urgent?: boolean}} options
 */
export function notify(text, { undo, urgent = false } = {}) {
  const place = byId(urgent ? "alarm" : "notice");
  const close = () => place.replaceChildren();
  const undoing = () => {
    close();
    undo?.();
  };
  const buttons = [...(undo ? [button(say("undo"), undoing)] : []), button(say("close"), close)];
  place.replaceChildren(element("p", {}, text), ...buttons);
}

export const clearNotice = () => byId("notice").replaceChildren();

/**
 * @param {Pick<Problem, "severity" | "text" | "excerpt">} problem
 * @param {HTMLElement[]} buttons
 */
export function problemElement({ severity, text, excerpt }, buttons = []) {
  const parts = text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
  const box = element("div", { className: `problem ${severity}` }, element("p", {}, ...parts));
  if (excerpt) box.append(element("pre", {}, excerpt));
  if (buttons.length) box.append(element("p", { className: "actions" }, ...buttons));
  return box;
}

/** @param {string} text */
export const errorElement = (text) => problemElement({ severity: "error", text });

/** @param {Problem[]} problems */
export const problemElements = (problems) => problems.map((problem) => problemElement(problem));

/**
 * @param {HTMLElement} place
 * @param {Reply} reply
 */
export function showDocument(place, { html = "", problems }) {
  // The HTML comes from nj-spec's templates, which escape all that a visitor typed.
  place.innerHTML = html;
  place.append(...problemElements(problems));
}

export function progressBar() {
  const bar = element("progress");
  bar.setAttribute("aria-label", say("working"));
  return bar;
}
