// `#compare=ONE+OTHER+CHOICES`: what differs, one choice a row, and the variant agreed on.
import { absolute, describe, go, hashOf } from "../app/address.js";
import {
  clearNotice,
  errorElement,
  notify,
  problemElements,
  progressBar,
  showDocument,
} from "../app/notices.js";
import { all, byId, data, Latest, one, say } from "../app/page.js";
import { fillPicker } from "../app/picker.js";
import { ask } from "../app/python.js";
import { share } from "../app/sharing.js";
import * as shelf from "../app/shelf.js";
import { lack, lastOwn, noteSeen, own, portable, resolve, shareable } from "../app/subjects.js";

/** @import { Reference } from "../app/page.js" */
/** @import { Reply } from "../app/python.js" */
/** @import { Subject } from "../app/subjects.js" */

const pickers = [one("#one", HTMLSelectElement), one("#other", HTMLSelectElement)];
const result = byId("comparison");
const work = new Latest();
/** In the address, each row has a letter: the side chosen, or neither. */
const [SIDES, NEITHER] = ["ab", "x"];

/**
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
export function showCompare(words, signal) {
  const first = words[0] ?? lastOwn()?.word ?? data.games[0];
  const second = words[1] ?? data.games.find((game) => game !== first) ?? "";
  const chosen = [first, second];
  for (const [at, picker] of pickers.entries()) {
    picker.oninput = () => {
      chosen[at] = picker.value;
      compare(chosen, "", signal);
    };
  }
  compare(chosen, words[2] ?? "", signal);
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
  for (const [at, picker] of pickers.entries()) fillPicker(picker, found[at]);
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
  }
  offerChoices(subjects, reply.sides, choices, signal);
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
 * @param {Reply[]} sides
 * @param {string} letters
 * @param {AbortSignal} signal
 */
function offerChoices(subjects, sides, letters, signal) {
  const rows = all("tr[data-key]", HTMLElement, result).map((row) => ({
    key: row.dataset.key ?? "",
    radios: all("input", HTMLInputElement, row),
  }));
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
  }

  async function agree() {
    const open = rows[picks().indexOf(-1)];
    if (open) {
      notify(byId("left").textContent ?? "");
      open.radios[0].scrollIntoView({ block: "center" });
      return open.radios[0].focus({ preventScroll: true });
    }
    const choices = Object.fromEntries(picks().map((side, at) => [rows[at].key, side]));
    const variants = subjects.map(({ reference }) => reference);
    const { state, problems } = await ask({ action: "agree", variants, choices }, { signal });
    if (!state) return result.append(...problemElements(problems));
    const item = shelf.holding(state) ?? shelf.add(state);
    // Choices that clash are mended in the form, where the problem shows beside its answer.
    const clash = problems.some(({ severity }) => severity === "error");
    const text = say(clash ? "agreed-clash" : "kept", { name: shelf.nameOf(item.state) });
    go(hashOf(clash ? "edit" : "rules", own(item).word), () => notify(text));
  }

  byId("agreement").hidden = false;
  for (const id of ["agree", "left", "see-examples"]) byId(id).hidden = !rows.length;
  result.oninput = update;
  byId("agree").onclick = agree;
  byId("print-comparison").onclick = () => print();
  byId("share-comparison").onclick = () => share(absolute(hash(shareable)), document.title);
  update();
}
