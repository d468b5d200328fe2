// `#shelf`: the visitor's variants, the ways to bring one in, and the backup.
import { go, hashOf, parse } from "../app/address.js";
import * as files from "../app/files.js";
import { errorElement, notify, problemElements, progressBar } from "../app/notices.js";
import { button, byId, data, element, fromTemplate, one, say } from "../app/page.js";
import * as shelf from "../app/shelf.js";
import { own, received } from "../app/subjects.js";

const picker = one("#file", HTMLInputElement);
const pasted = one("#pasted", HTMLInputElement);

/**
 * @param {string[]} _words
 * @param {AbortSignal} signal
 */
export function showShelf(_words, signal) {
  byId("opened").replaceChildren();
  picker.onchange = () => openFile(signal);
  byId("open-file").onclick = () => picker.click();
  byId("paste").onsubmit = openLink;
  byId("backup").onclick = files.downloadBackup;
  byId("empty-bin").onclick = emptyBin;
  // A name being typed is not to be swept away.
  shelf.watch(() => document.querySelector(".renaming") || draw(), signal);
  draw();
}

function draw() {
  const [items, binned, links] = [shelf.items(), shelf.items({ binned: true }), received()];
  byId("items").replaceChildren(...items.map(tile));
  byId("no-items").hidden = items.length > 0;
  byId("keeping").hidden = !items.length;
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

/**
 * @param {string} text
 * @param {() => void} undo
 */
function done(text, undo) {
  draw();
  byId("shelf-title").focus({ preventScroll: true });
  const undoing = () => {
    undo();
    draw();
  };
  notify(text, { undo: undoing });
}

/** @param {shelf.Item} item */
function tile(item) {
  const made = fromTemplate("#item");
  const { id, state } = item;
  const name = shelf.nameOf(state);
  const date = new Date(item.saved).toLocaleDateString(data.lang, { dateStyle: "long" });
  const title = one("h2 a", HTMLAnchorElement, made);
  Object.assign(title, { textContent: name, href: hashOf("rules", own(item).word) });
  one(".when", HTMLElement, made).textContent = say("changed-on", { date });
  one(".edit", HTMLAnchorElement, made).href = hashOf("edit", own(item).word);
  one(".rename", HTMLElement, made).onclick = () => rename(item, made);
  one(".copy", HTMLElement, made).onclick = () => {
    const copy = shelf.add((shelf.stored(id) ?? item).state);
    done(say("copied-as", { name: shelf.nameOf(copy.state) }), () =>
      shelf.setBinned(copy.id, true),
    );
  };
  one(".delete", HTMLElement, made).onclick = () => {
    shelf.setBinned(id, true);
    done(say("deleted", { name }), () => shelf.setBinned(id, false));
  };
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
    done(text, () => shelf.amend(id, { name: state.name }));
  };
  place.replaceChildren(form);
  input.focus();
  input.select();
}

/** @param {shelf.Item} item */
function binnedRow({ id, state }) {
  const restore = button(say("restore"), () => {
    shelf.setBinned(id, false);
    done(say("kept", { name: shelf.nameOf(state) }), () => shelf.setBinned(id, true));
  });
  return element("li", {}, element("span", {}, shelf.nameOf(state)), restore);
}

function emptyBin() {
  const binned = shelf.items({ binned: true });
  for (const { id } of binned) shelf.erase(id);
  done(say("bin-emptied"), () => binned.forEach(shelf.put));
}

/** @param {AbortSignal} signal */
async function openFile(signal) {
  const [file] = picker.files ?? [];
  if (!file) return;
  byId("opened").replaceChildren(progressBar());
  const { found, added, problems } = await files.open(file, signal);
  // So that the same file can be chosen again, once it is mended.
  picker.value = "";
  const [first] = found;
  const outcome = say(added ? "opened" : "opened-already", { n: added, file: file.name });
  byId("opened").replaceChildren(...problemElements(problems));
  if (found.length === 1 && !problems.length) {
    go(hashOf("rules", own(first).word), () => notify(outcome));
  } else if (first || !problems.length) {
    notify(outcome);
    draw();
  } else {
    byId("opened").prepend(errorElement(say("not-opened", { file: file.name })));
  }
  byId("opened").scrollIntoView({ block: "nearest" });
}

/** An installed site gets no links from outside, on an iPhone. @param {Event} event */
function openLink(event) {
  event.preventDefault();
  const { view, words } = parse(/#\S*/.exec(pasted.value)?.[0] ?? "");
  if (!words.length) return byId("opened").replaceChildren(errorElement(say("not-a-link")));
  pasted.value = "";
  go(hashOf(view, ...words));
}
