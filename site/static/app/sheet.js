// The live sheet and its buttons, which the reading view and the form share.
import { absolute, hashOf } from "./address.js";
import { download } from "./files.js";
import * as look from "./look.js";
import { all, byId, element, Latest, one, pause } from "./page.js";
import { ask, askAside } from "./python.js";
import { recall, remember } from "./recent.js";
import { share } from "./sharing.js";
import { portable, shareable } from "./subjects.js";

/** @import { Reply } from "./python.js" */
/** @import { Subject } from "./subjects.js" */

/** Long enough that typing does not start a simulation between two letters. */
const SETTLED_MS = 700;
const sizes = one("#table", HTMLSelectElement);
const work = new Latest();
/** Draws the last subject again. @type {() => void} */
let again = () => {};
look.onChange(() => again());

export function clear() {
  work.stop();
  again = () => {};
  for (const id of ["sheet", "nearest", "general"]) byId(id).replaceChildren();
  byId("tools").classList.remove("known");
  wait();
}

/** What is showing is out of date. */
function wait() {
  byId("sheet").setAttribute("aria-busy", "true");
  byId("tools").classList.add("waiting");
  for (const each of all("#tools button", HTMLButtonElement)) each.disabled = true;
}

/**
 * The sheet comes first, then its code for paper, then the line on how long the game lasts.
 * @param {Subject} subject
 * @param {object} options
 * @param {number} [options.table] In place of the one that the subject holds.
 * @param {number} [options.delay]
 * @param {(reply: Reply) => void} options.onReply
 * @param {AbortSignal} options.signal
 */
export async function draw(subject, { table, delay = 0, onReply, signal: view }) {
  const signal = work.start(view);
  const request = { action: "draft", ...subject.reference, table, ...look.chosen() };
  again = () => view.aborted || draw(subject, { table, onReply, signal: view });
  const printed = { ...request, address: absolute("") };
  wait();
  let reply = recall(printed);
  if (!reply) {
    if (delay) await pause(delay, signal);
    reply = await ask(request, { signal });
  }
  show(subject, reply);
  onReply(reply);
  if (!reply.html) return;
  if (reply.code === undefined) reply = await ask(printed, { signal });
  keep(reply);
  if (!reply.timed) return;
  await pause(SETTLED_MS, signal);
  keep(await askAside({ ...printed, length: true }, { signal }));

  /** @param {Reply} fuller */
  function keep(fuller) {
    if (!fuller.html) return;
    show(subject, fuller);
    remember(printed, fuller, subject.word);
  }
}

/**
 * @param {Subject} subject
 * @param {Reply} reply
 */
function show(subject, reply) {
  const { html = "", link, nearest, changes = [] } = reply;
  // The HTML comes from nj-spec's templates, which escape all that a visitor typed.
  byId("sheet").innerHTML = html;
  byId("sheet").setAttribute("aria-busy", String(Boolean(reply.timed)));
  const list = element("ul", {}, ...changes.map((change) => element("li", {}, change)));
  if (nearest) byId("nearest").replaceChildren(element("p", {}, nearest), list);
  else if (!html) byId("nearest").replaceChildren();
  for (const anchor of all("#tools [data-view]", HTMLAnchorElement)) {
    const { view = "", first = "" } = anchor.dataset;
    anchor.hash = hashOf(view, first, portable(subject, link));
  }
  byId("tools").classList.toggle("waiting", !html);
  if (!html) return;
  for (const option of sizes.options) {
    option.hidden = option.disabled = ![0, ...(reply.sizes ?? [])].includes(Number(option.value));
  }
  sizes.value = String(reply.table);
  for (const each of all("#tools button", HTMLButtonElement))
    each.disabled = reply.code === undefined;
  const table = subject.kind === "own" ? 0 : (reply.table ?? 0);
  const address = absolute(hashOf("rules", shareable(subject, link), table));
  byId("print").onclick = () => print();
  byId("share").onclick = () => share(address, reply.name ?? "", reply.code);
  byId("download").onclick = () => download(reply.file ?? "", reply.yaml ?? "", "application/yaml");
}

/**
 * @param {(table: number) => void} listener
 * @param {AbortSignal} signal
 */
export function onTable(listener, signal) {
  sizes.addEventListener("input", () => listener(Number(sizes.value)), { signal });
}
