// `#compare=ONE+OTHER…+CHOICES`: what differs, one choice a row, and the variant agreed on.
import { absolute, describe, hashOf } from "../app/address.js";
import {
  clearNotice,
  errorElement,
  notify,
  problemElement,
  progressBar,
  showDocument,
} from "../app/notices.js";
import { all, byId, data, element, Latest, say } from "../app/page.js";
import { fillPicker } from "../app/picker.js";
import { ask } from "../app/python.js";
import { share } from "../app/sharing.js";
import { keep, lack, lastOwn, noteSeen, portable, resolve, shareable } from "../app/subjects.js";

/** @import { Reference } from "../app/page.js" */
/** @import { Reply } from "../app/python.js" */
/** @import { Subject } from "../app/subjects.js" */

const pickers = all("[data-views=compare] .pair select", HTMLSelectElement);
const result = byId("comparison");
const [work, judging] = [new Latest(), new Latest()];
/** In the address, each row has a letter: the side chosen, or neither. */
const [SIDES, NEITHER] = ["abcd", "x"];
const CHOICES = /^[\da-f]+\.[a-dx]+$/;

/**
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
export function showCompare(words, signal) {
  const chosen = words.filter((word) => !CHOICES.test(word)).slice(0, pickers.length);
  const another = () => data.games.find((game) => !chosen.includes(game)) ?? "";
  chosen[0] ??= lastOwn()?.word ?? data.games[0];
  chosen[1] ??= another();
  /** @param {() => void} change */
  const after = (change) => () => {
    change();
    compare(chosen, "", signal);
  };
  for (const [at, picker] of pickers.entries()) {
    picker.oninput = after(() => chosen.splice(at, 1, picker.value));
  }
  byId("add-family").onclick = after(() => chosen.push(another()));
  byId("remove-family").onclick = after(() => chosen.pop());
  compare(chosen, words.find((word) => CHOICES.test(word)) ?? "", signal);
}

/**
 * @param {string[]} words
 * @param {string} choices
 * @param {AbortSignal} view
 */
async function compare(words, choices, view) {
  const signal = work.start(view);
  const found = words.map(resolve);
  const subjects = found.flatMap((subject) => subject ?? []);
  for (const [at, picker] of pickers.entries()) {
    fillPicker(picker, found[at] ?? null);
    if (picker.parentElement) picker.parentElement.hidden = at >= words.length;
  }
  byId("add-family").hidden = words.length === pickers.length;
  byId("remove-family").hidden = words.length === 2;
  byId("agreement").hidden = true;
  byId("examples").replaceChildren();
  if (subjects.length < words.length) {
    const lacks = new Set(words.filter((_, at) => !found[at]).map(lack));
    return result.replaceChildren(...[...lacks].map((why) => errorElement(say(`missing.${why}`))));
  }
  result.replaceChildren(progressBar());
  const variants = subjects.map(({ reference }) => reference);
  const reply = await ask({ action: "compare", variants }, { signal });
  showDocument(result, reply);
  if (!reply.sides) return;
  for (const [at, subject] of subjects.entries()) {
    if (subject.kind === "received") noteSeen(subject, reply.sides[at].name ?? "");
    fillPicker(pickers[at], subject);
    // As the table has it, which tells namesakes apart.
    for (const option of pickers[at].selectedOptions) option.text = reply.names?.[at] ?? "";
  }
  offerChoices(subjects, reply, choices, signal);
  byId("see-examples").onclick = () => showExamples(variants, signal);
}

/**
 * @param {Reference[]} variants
 * @param {AbortSignal} signal
 */
async function showExamples(variants, signal) {
  const place = byId("examples");
  byId("see-examples").hidden = true;
  place.replaceChildren(progressBar());
  place.focus();
  showDocument(place, await ask({ action: "examples", variants }, { signal }));
  place.scrollIntoView();
}

/**
 * @param {Subject[]} subjects
 * @param {Reply} reply
 * @param {string} letters
 * @param {AbortSignal} signal
 */
function offerChoices(subjects, { sides = [], points = [] }, letters, signal) {
  const rows = points.map((key) => ({
    key,
    radios: all(`[name="${key}"]`, HTMLInputElement, result),
  }));
  const variants = subjects.map(({ reference }) => reference);
  // Choices go with their rows only as long as the rules are those that they were made on.
  const stamp = sides.map(({ fingerprint }) => fingerprint?.slice(0, 3)).join("") + rows.length;
  const made = letters.startsWith(`${stamp}.`) ? letters.slice(stamp.length + 1) : "";
  for (const [at, { radios }] of rows.entries()) {
    for (const [side, radio] of radios.entries()) radio.checked = made[at] === SIDES[side];
  }
  const picks = () => rows.map(({ radios }) => radios.findIndex((radio) => radio.checked));

  /** @param {typeof portable} wordFor */
  function hash(wordFor) {
    const choices = picks().map((side) => SIDES[side] ?? NEITHER);
    const any = choices.some((letter) => letter !== NEITHER);
    const words = subjects.map((subject, at) => wordFor(subject, sides[at].link));
    return hashOf("compare", ...words, any ? `${stamp}.${choices.join("")}` : "");
  }

  function update() {
    const left = picks().filter((side) => side < 0).length;
    byId("left").textContent = say(left ? "choices-left" : "all-chosen", { n: left });
    clearNotice();
    describe(hash(portable));
    if (left < rows.length) judge();
  }

  /** Shows, under the lowest of its rows, each clash and each choice left without effect. */
  async function judge() {
    const made = picks().flatMap((side, at) => (side < 0 ? [] : [[rows[at].key, side]]));
    const request = { action: "agree", variants, choices: Object.fromEntries(made) };
    const reply = await ask(request, { signal: judging.start(signal) });
    for (const stale of all("tr.judged", HTMLElement, result)) stale.remove();
    const drawn = all("tr[data-key]", HTMLElement, result).reverse();
    for (const problem of reply.problems) {
      const cell = element("td", { colSpan: sides.length + 1 }, problemElement(problem));
      cell.firstElementChild?.setAttribute("role", "alert");
      const row = drawn.find(({ dataset }) => problem.rules?.includes(dataset.key ?? ""));
      (row ?? drawn[0]).after(element("tr", { className: "note judged" }, cell));
    }
    return reply;
  }

  async function agree() {
    const open = all("tr[data-key]", HTMLElement, result).find(
      (row) => !row.querySelector(":checked"),
    );
    if (open) {
      notify(byId("left").textContent ?? "");
      open.scrollIntoView({ block: "center" });
      return open.querySelector("input")?.focus({ preventScroll: true });
    }
    const { state } = await judge();
    if (!state) {
      notify(say("agreed-clash"));
      return result.querySelector(".problem.error")?.scrollIntoView({ block: "center" });
    }
    keep(state);
  }

  byId("agreement").hidden = false;
  for (const id of ["agree", "left", "see-examples"]) byId(id).hidden = !rows.length;
  result.oninput = update;
  byId("agree").onclick = agree;
  byId("print-comparison").onclick = () => print();
  byId("share-comparison").onclick = () => share(absolute(hash(shareable)), document.title);
  update();
}
