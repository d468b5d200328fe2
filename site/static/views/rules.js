// `#rules=VARIANT+SIZE`: a sheet, to read. Opening one changes nothing on the shelf.
import { describe, hashOf } from "../app/address.js";
import { errorElement, problemElements } from "../app/notices.js";
import { byId, data, one, say } from "../app/page.js";
import * as sheet from "../app/sheet.js";
import * as shelf from "../app/shelf.js";
import { variants } from "../app/store.js";
import { keep, lack, lastOwn, noteSeen, own, portable, resolve } from "../app/subjects.js";

/** @import { Reply } from "../app/python.js" */
/** @import { Subject } from "../app/subjects.js" */

/**
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
export function showRules([word = "", size = ""], signal) {
  let table = /^\d+$/.test(size) ? Number(size) : undefined;
  let drawn = "";
  sheet.clear();
  byId("received").hidden = true;

  function draw() {
    const subject = resolve(word);
    const state = shelf.canonical([subject, table]);
    if (state === drawn) return;
    drawn = state;
    if (!subject) {
      sheet.clear();
      byId("general").replaceChildren(errorElement(say(`missing.${lack(word)}`)));
      return;
    }
    one("#edit", HTMLAnchorElement).hash = hashOf("edit", subject.word);
    byId("edit").textContent = say(subject.item ? "edit" : "adapt");
    sheet.draw(subject, { table, signal, onReply: (reply) => onReply(subject, reply) });
  }

  /**
   * @param {Subject} subject
   * @param {Reply} reply
   */
  function onReply(subject, reply) {
    byId("general").replaceChildren(...(reply.html ? [] : whyNoSheet(reply)));
    const twin = subject.origin && reply.state && shelf.holding(reply.state);
    if (twin && twin.id === subject.origin)
      return location.replace(hashOf("rules", own(twin).word));
    showSender(subject, reply);
    if (!reply.name) return;
    byId("tools").classList.add("known");
    document.title = say("title", { name: reply.name });
    noteSeen(subject, reply.name);
    describe(hashOf("rules", portable(subject, reply.link), table ?? 0));
  }

  sheet.onTable((chosen) => {
    const item = resolve(word)?.item;
    table = item ? undefined : chosen;
    if (item) shelf.amend(item.id, { table: chosen });
    draw();
  }, signal);
  shelf.watch(draw, signal);
  draw();
}

/** @param {Reply} reply */
function whyNoSheet({ problems, state }) {
  const errors = problemElements(problems.filter(({ severity }) => severity === "error"));
  return state ? [errorElement(say("fix-first")), ...errors] : errors;
}

/**
 * @param {Subject} subject
 * @param {Reply} reply
 */
function showSender({ kind, word, origin = "" }, { state, name = "" }) {
  byId("received").hidden = kind !== "received" || !state;
  if (kind !== "received" || !state) return;
  const [held, ours] = [shelf.holding(state), lastOwn()];
  const author = state.author?.trim();
  byId("sender").textContent = say(author ? "sent-by" : "sent", { name, author: author ?? "" });
  const namesake = shelf.items().find((item) => shelf.nameOf(item.state) === name);
  const other = held ? null : (shelf.find(origin) ?? namesake);
  const standing = held ? "kept-already" : ours ? "ours-untouched" : "not-kept";
  byId("kept").textContent = say(other ? "other-version" : standing);
  if (other || variants.entry(origin)) byId("sender").textContent = say("link-holds", { name });
  const mine = one("#other-version", HTMLAnchorElement);
  Object.assign(mine, { hidden: !other, hash: other ? hashOf("rules", own(other).word) : "" });
  byId("keep").hidden = Boolean(held);
  byId("keep").onclick = () => keep(state);
  one("#adapt", HTMLAnchorElement).hash = hashOf("edit", word);
  const compare = one("#compare-received", HTMLAnchorElement);
  compare.hash = hashOf("compare", (other ? own(other) : ours)?.word ?? data.games[0], word);
  compare.textContent = say(ours ? "compare-with-ours" : "compare");
}
