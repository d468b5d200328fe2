// `#edit=VARIANT`: the questions. Any variant but the visitor's own is copied at the first change.
import { describe, go, hashOf } from "../app/address.js";
import { Form, fits } from "../app/form.js";
import { adviseOnChips, offerMemory } from "../app/guidance.js";
import { errorElement, notify, problemElement, problemElements } from "../app/notices.js";
import { button, byId, data, say } from "../app/page.js";
import { ask } from "../app/python.js";
import * as sheet from "../app/sheet.js";
import * as shelf from "../app/shelf.js";
import { variants } from "../app/store.js";
import { lack, noteSeen, own, portable, resolve } from "../app/subjects.js";

/** @import { State } from "../app/page.js" */
/** @import { Reply } from "../app/python.js" */
/** @import { Subject } from "../app/subjects.js" */

const TYPING_PAUSE_MS = 150;

/**
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
export async function showEdit([named], signal) {
  const word = named ?? data.games[0];
  sheet.clear();
  byId("form").hidden = byId("received").hidden = true;
  const subject = resolve(word);
  if (!subject) return refuse([errorElement(say(`missing.${lack(word)}`))]);
  let state = subject.item?.state ?? data.published[word]?.state;
  if (!state) {
    const reply = await ask({ action: "describe", ...subject.reference }, { signal });
    if (!reply.state) return refuse(problemElements(reply.problems));
    state = reply.state;
    const twin = shelf.holding(state);
    if (twin && twin.id === subject.origin) return location.replace(hashOf("edit", own(twin).word));
  }
  if (!fits(state)) return refuse([errorElement(say("missing.newer"))]);
  byId("form").hidden = false;
  const workshop = new Workshop(subject.item ? state : adapted(state), subject.item, signal);
  offerMemory(workshop.form, !named);
  workshop.draw(0);
}

/** @param {HTMLElement[]} reasons */
const refuse = (reasons) => byId("general").replaceChildren(...reasons);

/** @param {State} state */
function adapted({ author: _, ...state }) {
  const name = state.name && say("adapted-name", { name: state.name }).slice(0, data.longestName);
  return shelf.withFreeName({ ...state, name });
}

class Workshop {
  /**
   * @param {State} state
   * @param {shelf.Item | undefined} item
   * @param {AbortSignal} signal
   */
  constructor(state, item, signal) {
    this.item = item;
    this.signal = signal;
    this.form = new Form(state, (changed) => this.save(changed), signal);
    sheet.onTable((table) => this.form.change({ ...this.form.state, table }), signal);
    shelf.watch(() => this.follow(), signal);
    byId("see-sheet").onclick = () => this.finish();
    byId("saved").textContent = say(item ? "saved" : "not-saved-yet");
  }

  /** @param {State} state */
  save(state) {
    const before = this.item?.id;
    this.item = this.item ? shelf.change(this.item, state) : shelf.add(state);
    if (this.item.binned) return this.follow();
    if (this.item.state !== state) this.form.show(this.item.state);
    if (this.item.id !== before) describe(hashOf("edit", own(this.item).word));
    byId("saved").textContent = say("saved");
    this.draw(TYPING_PAUSE_MS);
  }

  /** Takes up what another tab did to this variant. */
  follow() {
    const { item } = this;
    if (!item) return;
    const now = shelf.find(item.id);
    if (!now) {
      const undo = () => go(hashOf("edit", own(variants.put({ ...item, binned: false })).word));
      const text = say("deleted-elsewhere", { name: shelf.nameOf(item.state) });
      return go(hashOf("shelf"), () => notify(text, { undo }));
    }
    if (shelf.canonical(now.state) === shelf.canonical(this.form.state)) return;
    if (!fits(now.state)) return;
    this.item = now;
    this.form.show(now.state);
    this.draw(TYPING_PAUSE_MS);
  }

  /** @param {number} delay */
  draw(delay) {
    const { item, signal } = this;
    /** @type {Subject} */
    const subject = item
      ? own(item)
      : { kind: "draft", word: "", reference: { state: this.form.state } };
    if (item) noteSeen(subject, "");
    if (item) adviseOnChips(this.form);
    sheet.draw(subject, { delay, signal, onReply: (reply) => this.onReply(subject, reply) });
  }

  /**
   * @param {Subject} subject
   * @param {Reply} reply
   */
  onReply(subject, reply) {
    const notices = problemElements(this.form.showReply(reply));
    const error = reply.problems.find(({ severity }) => severity === "error");
    const culprit = error && this.form.culprit(error);
    if (culprit) {
      const text = `${say("fix-first")} ${error.text}`;
      const see = button(say("go-to-problem"), () => culprit.focus());
      notices.unshift(problemElement({ severity: "error", text }, [see]));
    }
    this.culprit = culprit;
    byId("general").replaceChildren(...notices);
    if (subject.item) describe(hashOf("edit", portable(subject, reply.link)));
  }

  finish() {
    if (this.culprit) return this.culprit.focus();
    this.item ??= shelf.holding(this.form.state) ?? shelf.add(this.form.state);
    go(hashOf("rules", own(this.item).word));
  }
}
