// One game against bots. nj-spec sends frames, and they are shown at a pace that can be followed.
import { go, hashOf } from "../app/address.js";
import { download } from "../app/files.js";
import { problemElements } from "../app/notices.js";
import { all, button, byId, element, one, say } from "../app/page.js";
import { ask } from "../app/python.js";
import { canonical } from "../app/shelf.js";
import * as matches from "./matches.js";
import * as stage from "./stage.js";

/** @import { Reply } from "../app/python.js" */
/** @import { Frame, Remark } from "./stage.js" */
/** @typedef {Reply & Partial<matches.Kept> & {frames?: Frame[], more?: boolean, remark?: Remark}} Step */

/** How long each kind of frame stays. @type {Record<string, number>} */
const STAYS_MS = { card: 1200, sans: 900, blocked: 1700, chips: 2000, won: 2200 };
const USUAL_MS = 1400;
const OWN_CARD_MS = 600;
const EACH_VOICE_MS = 250;
/** @type {Record<string, number>} */
const PACES = { slow: 1.7, steady: 1, quick: 0.4 };
const WAITING = ["turn", "result", "end"];

const place = byId("match");
const menu = one("#table-menu", HTMLDialogElement);

export class Table {
  /** Those that are not shown yet. @type {Frame[]} */
  queue = [];
  /** @type {Frame | null} */
  showing = null;
  /** nj-spec can go on without a tap. */
  more = true;
  asking = false;
  /** The frame showing has not had its time yet. */
  timer = 0;
  /** A lesson, or the last round's result, stays until the person has read it. */
  reading = false;
  hurried = false;
  /** Another tab has the game, or it cannot go on. */
  halted = false;
  lastAsked = performance.now();
  /** What the last click landed on. @type {string | undefined} */
  clicked;

  /**
   * @param {matches.Kept} kept
   * @param {(problems: HTMLElement[]) => void} onFailure
   * @param {AbortSignal} signal
   */
  constructor(kept, onFailure, signal) {
    this.kept = kept;
    this.onFailure = onFailure;
    this.signal = signal;
    /** The first frame that has not been received. @type {matches.At} */
    this.lacking = kept.at;
    const view = byId("playing");
    view.addEventListener("click", (event) => this.onClick(event), { signal });
    view.addEventListener("keydown", stage.browseHand, { signal });
    menu.addEventListener("input", () => this.onHabit(), { signal });
    menu.addEventListener("close", () => this.proceed(), { signal });
    document.addEventListener("visibilitychange", () => this.proceed(), { signal });
    matches.watch(() => this.isOurs(), signal);
    signal.addEventListener("abort", () => this.halt());
    stage.clear();
    place.innerHTML = matches.pictureOf(kept.id);
    place.inert = true;
    this.request({});
  }

  halt() {
    this.halted = true;
    clearTimeout(this.timer);
    stage.clear();
    menu.close();
  }

  /** Two tabs never play one game at once: the one that was overtaken steps back. */
  isOurs() {
    if (this.halted) return false;
    const stored = matches.find(this.kept.id);
    if (canonical(stored?.game) === canonical(this.kept.game)) return true;
    this.halt();
    place.inert = true;
    const resume = button(say("play.resume"), () => {
      if (!matches.find(this.kept.id)) matches.put(this.kept);
      dispatchEvent(new Event("hashchange"));
    });
    const why = element("p", {}, say(stored ? "play.other-tab" : "play.deleted"));
    byId("play-problems").replaceChildren(element("div", { className: "bar" }, why, resume));
    return false;
  }

  /** @param {{tap?: unknown[], go?: boolean}} asked */
  async request(asked) {
    const [now, { auto }] = [performance.now(), matches.habits()];
    // Only opening a game changes nothing in it, and so disturbs no other tab.
    const seconds = asked.tap || asked.go ? (now - this.lastAsked) / 1000 : 0;
    this.lastAsked = now;
    this.setAsking(true);
    const request = { action: "play_on", game: this.kept.game, at: this.lacking, auto, seconds };
    const step = /** @type {Step} */ (await ask({ ...request, ...asked }, { signal: this.signal }));
    this.setAsking(false);
    if (!this.isOurs()) return;
    const { game, summary, frames = [], remark = null } = step;
    if (!game || !summary) {
      this.halt();
      return this.onFailure(problemElements(step.problems));
    }
    place.inert = false;
    this.keep({ game, summary });
    if (asked.tap) stage.tell(remark);
    if (remark) return;
    this.more = Boolean(step.more);
    this.queue.push(...frames);
    for (const { kind, at } of frames) {
      this.lacking = WAITING.includes(kind) ? at : [at[0], at[1] + 1];
    }
    this.proceed();
  }

  /** @param {boolean} asking */
  setAsking(asking) {
    this.asking = asking;
    place.setAttribute("aria-busy", String(asking && this.isWaiting()));
  }

  /** @param {Partial<matches.Kept>} changes */
  keep(changes) {
    this.kept = { ...this.kept, ...changes };
    matches.put(this.kept);
  }

  /** The frame showing is one that waits for the person. */
  isWaiting() {
    return WAITING.includes(this.showing?.kind ?? "") && !this.more && !this.queue.length;
  }

  /** Shows the next frame if its time has come. A bot thinks while the last one is being read. */
  proceed() {
    if (this.halted || menu.open || (document.hidden && this.showing)) return;
    const frame = this.timer || this.reading ? null : this.queue.shift();
    if (frame) this.show(frame);
    else if (this.more && !this.asking && !this.queue.length) this.request({ go: true });
  }

  /** @param {Frame} frame */
  show(frame) {
    if (!this.isOurs()) return;
    const { lessons, pace } = matches.habits();
    const slowness = PACES[pace] ?? 1;
    this.showing = frame;
    this.keep({ at: frame.at });
    matches.keepPicture(this.kept.id, frame.html);
    place.style.setProperty("--voice", `${this.hurried ? 0 : EACH_VOICE_MS * slowness}ms`);
    place.classList.toggle("no-lessons", !lessons);
    stage.tell(null);
    stage.draw(frame);
    if (lessons && frame.lessons) {
      this.reading = true;
      stage.teach(frame.lessons);
    } else if (WAITING.includes(frame.kind)) {
      this.hurried = false;
      this.reading = this.queue[0]?.kind === "end";
    } else if (!this.hurried && this.queue[0]?.kind !== "turn") {
      // The frame of the person's turn repeats the last words, so it need not wait for them.
      const own = frame.yours && frame.kind === "card";
      const voices = frame.kind === "sans" ? frame.voices * EACH_VOICE_MS : 0;
      const stay = own ? OWN_CARD_MS : (STAYS_MS[frame.kind] ?? USUAL_MS) + voices;
      this.timer = setTimeout(() => this.moveOn(), stay * slowness);
    }
    this.proceed();
  }

  moveOn() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.proceed();
  }

  /** @param {MouseEvent} event */
  onClick({ target, detail }) {
    const key = target instanceof Element && target.closest("[data-tap], [data-do], #remark");
    if (!(key instanceof HTMLElement) || this.halted) return;
    // The second half of a double tap was not aimed at what the first one brought.
    const name = key.dataset.tap ?? key.dataset.do;
    if (detail === 2 && (name !== this.clicked || name === "understood")) return;
    this.clicked = name;
    if (key.dataset.tap) this.tap(JSON.parse(key.dataset.tap));
    else if (key.dataset.do) this.perform(key.dataset.do);
    else stage.tell(null);
  }

  /** @param {unknown[]} tap */
  tap(tap) {
    if (this.reading) return;
    if (!this.isWaiting()) {
      const said = say("play.wait");
      stage.tell({ html: element("p", {}, said).outerHTML, said, move: "", kind: "refusal" });
    } else if (!this.asking) {
      this.request({ tap });
    }
  }

  /** @param {string} action */
  async perform(action) {
    const { game, at, id } = this.kept;
    if (action === "again") {
      go(hashOf("play", "again", id));
    } else if (action === "skip" && !this.isWaiting()) {
      this.hurried = true;
      this.moveOn();
    } else if (action === "understood") {
      this.reading = false;
      stage.teach("");
      this.proceed();
    } else if (action === "menu") {
      this.openMenu();
      const { html = "" } = await ask({ action: "match_notes", game, at }, { signal: this.signal });
      byId("table-notes").innerHTML = html;
    } else if (action === "download") {
      const date = new Date().toLocaleDateString("sv");
      const reply = await ask({ action: "match_record", game, date }, { signal: this.signal });
      byId("record-problems").replaceChildren(...problemElements(reply.problems));
      if (reply.yaml) download(reply.file ?? "", reply.yaml, "application/yaml");
    }
  }

  openMenu() {
    const { pace, auto, lessons } = matches.habits();
    for (const field of all("input", HTMLInputElement, menu)) {
      field.checked = { auto, lessons }[field.name] ?? field.value === pace;
    }
    for (const id of ["table-notes", "record-problems"]) byId(id).replaceChildren();
    menu.showModal();
  }

  onHabit() {
    const fields = new FormData(one("form", HTMLFormElement, menu));
    const [auto, lessons] = [fields.has("auto"), fields.has("lessons")];
    const starts = auto && !matches.habits().auto && this.showing?.kind === "turn";
    matches.adopt({ pace: String(fields.get("pace")), auto, lessons });
    this.more ||= starts;
  }
}
