// `#evening=VARIANT+PLAYERS+MINUTES`: how many chips each, for so many and so long.
import { describe, hashOf } from "../app/address.js";
import { errorElement, problemElements, showDocument } from "../app/notices.js";
import { byId, data, Latest, one, say } from "../app/page.js";
import { fillPicker } from "../app/picker.js";
import { ask, askAside } from "../app/python.js";
import { recall, remember } from "../app/recent.js";
import * as shelf from "../app/shelf.js";
import { keep, lack, lastOwn, portable, resolve } from "../app/subjects.js";

/** @import { Reply } from "../app/python.js" */
/** @import { Subject } from "../app/subjects.js" */

const picker = one("#played", HTMLSelectElement);
const players = one("#players", HTMLSelectElement);
const minutes = one("#minutes", HTMLSelectElement);
const start = one("#work-out", HTMLButtonElement);
const [reading, working] = [new Latest(), new Latest()];

/**
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
export function showEvening([first, size, time], signal) {
  let word = first ?? lastOwn()?.word ?? data.games[0];
  let seen = shelf.canonical(resolve(word));
  if (Array.from(minutes.options).some(({ value }) => value === time)) minutes.value = time;
  picker.oninput = () => {
    word = picker.value;
    seen = shelf.canonical(resolve(word));
    prepare(word, Number(players.value), signal);
  };
  shelf.watch(() => {
    if (shelf.canonical(resolve(word)) === seen) return;
    seen = shelf.canonical(resolve(word));
    prepare(word, Number(players.value), signal);
  }, signal);
  byId("cancel").onclick = () => {
    rest();
    start.focus();
  };
  prepare(word, Number(size), signal);
}

function rest() {
  working.stop();
  byId("working").hidden = true;
  start.hidden = false;
}

function clear() {
  rest();
  show({ problems: [] });
}

/**
 * @param {string} word
 * @param {number} wanted The number of players to keep, if the variant allows it.
 * @param {AbortSignal} view
 */
async function prepare(word, wanted, view) {
  const signal = reading.start(view);
  const subject = resolve(word);
  clear();
  fillPicker(picker, subject);
  players.oninput = minutes.oninput = null;
  start.disabled = players.disabled = true;
  if (!subject) return byId("advice").append(errorElement(say(`missing.${lack(word)}`)));
  const about = await ask({ action: "describe", ...subject.reference }, { signal });
  const { sizes = [], table, usual } = about;
  if (!sizes.length) return byId("advice").append(...problemElements(about.problems));
  for (const option of players.options) {
    option.hidden = option.disabled = !sizes.includes(Number(option.value));
  }
  players.value = String(sizes.includes(wanted) ? wanted : table || usual);
  start.disabled = players.disabled = false;
  const question = () => ({
    action: "evening",
    ...subject.reference,
    table: Number(players.value),
    minutes: Number(minutes.value),
  });
  const changed = async () => {
    clear();
    describe(hashOf("evening", portable(subject, about.link), players.value, minutes.value));
    const atHand = { ...question(), effort: "none" };
    const known = recall(question()) ?? (await ask(atHand, { signal: working.start(signal) }));
    start.hidden = Boolean(known.html);
    show(known);
  };
  players.oninput = minutes.oninput = changed;
  start.onclick = () => workOut(question(), signal);
  changed();
}

/**
 * @param {object} request
 * @param {AbortSignal} view
 */
async function workOut(request, view) {
  const signal = working.start(view);
  const bar = one("#working progress", HTMLProgressElement);
  bar.removeAttribute("value");
  byId("working").hidden = false;
  start.hidden = true;
  byId("cancel").focus();
  /** @param {number} share */
  const onProgress = (share) => {
    bar.value = share;
  };
  let reply = await ask({ ...request, effort: "first" }, { signal });
  for (const effort of ["second", "full"]) {
    if (!reply.estimate) break;
    show(reply);
    reply = await askAside({ ...request, effort }, { signal, onProgress });
  }
  if (reply.html) remember(request, reply, "evening");
  rest();
  start.hidden = Boolean(reply.html);
  show(reply);
  byId("advice").focus();
}

/** @param {Reply} reply */
function show(reply) {
  const { state, use = "" } = reply;
  showDocument(byId("advice"), reply);
  Object.assign(byId("use-advice"), { hidden: !state, textContent: use });
  byId("use-advice").onclick = () => state && keep(state);
}
