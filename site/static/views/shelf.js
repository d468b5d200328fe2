// `#shelf`: all that the visitor keeps, the ways to bring more in, the backup and the bin.
import { go, hashIn, hashOf } from "../app/address.js";
import * as files from "../app/files.js";
import { caption, done, drawList, isWorthListing, tile } from "../app/lists.js";
import { errorElement, notify, progressBar, showDocument } from "../app/notices.js";
import { button, byId, element, fromTemplate, one, say } from "../app/page.js";
import * as shelf from "../app/shelf.js";
import { collections, games, matches, variants } from "../app/store.js";
import { own, received } from "../app/subjects.js";

const picker = one("#file", HTMLInputElement);
const pasted = one("#pasted", HTMLInputElement);

/**
 * @param {string[]} words The part to show first.
 * @param {AbortSignal} signal
 */
export function showShelf([part], signal) {
  byId("opened").replaceChildren();
  picker.onchange = () => openFile(signal);
  byId("open-file").onclick = () => picker.click();
  byId("paste").onsubmit = openLink;
  byId("backup").onclick = files.downloadBackup;
  byId("empty-bin").onclick = emptyBin;
  // A name being typed is not to be swept away.
  const redraw = () => document.querySelector(".renaming") || draw();
  for (const each of Object.values(collections)) each.watch(redraw, signal);
  draw();
  if (part)
    requestAnimationFrame(() => byId(part === "open" ? "opening" : "keeping").scrollIntoView());
}

/** @param {boolean} binned */
const everything = (binned) =>
  Object.values(collections).flatMap((collection) =>
    collection.entries({ binned }).map((entry) => ({ collection, entry })),
  );

function draw() {
  const [items, binned, links] = [variants.entries(), everything(true), received()];
  byId("items").replaceChildren(...items.map(variantTile));
  byId("no-items").hidden = items.length > 0;
  drawList("kept-games", games, draw);
  drawList("kept-matches", matches, draw);
  byId("backup").hidden = !everything(false).some(({ entry }) => isWorthListing(entry));
  byId("binned").replaceChildren(...binned.map(binnedRow));
  byId("bin").hidden = !binned.length;
  const anchors = links.map(({ word, name }) =>
    element("a", { href: hashOf("rules", word) }, name),
  );
  byId("links").replaceChildren(...anchors.map((anchor) => element("li", {}, anchor)));
  byId("lately").hidden = !links.length;
  showPersistence();
}

async function showPersistence() {
  const safe = await navigator.storage?.persisted?.().catch(() => false);
  byId("persistence").textContent = say(safe ? "persistent" : "not-persistent");
}

/** @param {import("../app/store.js").Entry} entry */
function variantTile(entry) {
  const [made, item] = [tile(variants, entry, draw), variants.sound(entry)];
  if (!item) return made;
  const copy = () => {
    const { id, state } = shelf.add((shelf.find(item.id) ?? item).state);
    done(say("copied-as", { name: shelf.nameOf(state) }), () => variants.setBinned(id, true), draw);
  };
  one(".actions", HTMLElement, made).prepend(
    element("a", { className: "button small", href: hashOf("edit", own(item).word) }, say("edit")),
    button(say("rename"), () => rename(item, made)),
    button(say("copy"), copy),
  );
  return made;
}

/**
 * @param {shelf.Item} item
 * @param {HTMLElement} place
 */
function rename({ id, state }, place) {
  const form = fromTemplate("#renaming");
  const input = one("input", HTMLInputElement, form);
  input.value = shelf.nameOf(state);
  form.onreset = draw;
  form.onsubmit = (event) => {
    event.preventDefault();
    const name = input.value.trim();
    shelf.amend(id, { name });
    const text = say("renamed", { name: shelf.nameOf({ ...state, name }) });
    done(text, () => shelf.amend(id, { name: state.name }), draw);
  };
  place.replaceChildren(form);
  input.focus();
  input.select();
}

/** @param {ReturnType<typeof everything>[0]} binned */
function binnedRow({ collection, entry }) {
  const { title: name, detail } = caption(collection, entry);
  const restore = button(say("restore"), () => {
    collection.setBinned(entry.id, false);
    done(say("kept", { name }), () => collection.setBinned(entry.id, true), draw);
  });
  return element("li", {}, element("span", {}, detail ? `${name} · ${detail}` : name), restore);
}

function emptyBin() {
  const binned = everything(true);
  for (const { collection, entry } of binned) collection.erase(entry.id);
  done(
    say("bin-emptied"),
    () => binned.map(({ collection, entry }) => collection.put(entry)),
    draw,
  );
}

/** @param {AbortSignal} signal */
async function openFile(signal) {
  const [file] = picker.files ?? [];
  if (!file) return;
  byId("opened").replaceChildren(progressBar());
  const opened = await files.open(file, signal);
  const { found, problems, hash, html } = opened;
  // So that the same file can be chosen again, once it is mended.
  picker.value = "";
  const n = found.filter(({ isNew }) => isNew).length;
  const outcome = say(n ? "opened" : "opened-already", { n, file: file.name });
  if (hash && !problems.length) return go(hash, () => found[0]?.kept.state && notify(outcome));
  showDocument(byId("opened"), opened);
  draw();
  if (html) notify(say("record-shown"));
  else if (found.length || !problems.length) notify(outcome);
  else byId("opened").prepend(errorElement(say("not-opened", { file: file.name })));
  byId("opened").scrollIntoView({ block: "nearest" });
}

/** An installed site gets no links from outside, on an iPhone. @param {Event} event */
function openLink(event) {
  event.preventDefault();
  const hash = hashIn(pasted.value);
  if (!hash) return byId("opened").replaceChildren(errorElement(say("not-a-link")));
  pasted.value = "";
  go(hash);
}
