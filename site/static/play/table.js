// One game against bots. nj-spec sends frames, and they are shown at a pace that can be followed.
import { go, hashOf } from "../app/address.js";
import { download } from "../app/files.js";
import { problemElements } from "../app/notices.js";
import { all, button, byId, element, one, say } from "../app/page.js";
import { ask } from "../app/python.js";
import { shareResult } from "../app/results.js";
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
const EARLY_MS = 1500;
const TAKE_BACK = '["take-back"]';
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
  /** Time played that nj-spec has not been told of. The menu and the lessons take none. */
  seconds = 0;
  /** When it was last added to. */
  since = performance.now();
  paused = false;
  /** Taps made just before the person's turn, as JSON. @type {string[]} */
  early = [];
  earlyTimer = 0;
  /** The lessons on show. @type {string[]} */
  learning = [];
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
    // What unfolds at the foot of the page would be behind the dock.
    const reveal = (/** @type {any} */ { target }) => target.scrollIntoView({ block: "nearest" });
    place.addEventListener("toggle", reveal, { signal, capture: true });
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
    clearTimeout(this.earlyTimer);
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
    resume.focus();
    return false;
  }

  /** @param {{tap?: unknown[], go?: boolean}} asked */
  async request(asked) {
    const { auto } = matches.habits();
    this.clock();
    // Only opening a game changes nothing in it, and so disturbs no other tab.
    const seconds = asked.tap || asked.go ? this.seconds : 0;
    this.seconds = 0;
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
    const changed = canonical(game) !== canonical(this.kept.game);
    this.keep({ game, summary, saved: changed ? Date.now() : this.kept.saved });
    if (asked.tap) stage.tell(remark);
    if (remark) this.early = [];
    if (remark) return this.proceed();
    if (asked.tap?.[0] === "take-back") {
      clearTimeout(this.timer);
      Object.assign(this, { timer: 0, queue: [], early: [] });
    }
    this.more = Boolean(step.more);
    this.queue.push(...frames);
    for (const { kind, at } of frames) {
      this.lacking = WAITING.includes(kind) ? at : [at[0], at[1] + 1];
    }
    this.proceed();
  }

  clock() {
    const now = performance.now();
    if (!this.paused) this.seconds += (now - this.since) / 1000;
    this.since = now;
    this.paused = menu.open || this.reading || document.hidden;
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
    this.clock();
    if (this.halted || menu.open || (document.hidden && this.showing)) return;
    if (!this.asking && this.early[0] === TAKE_BACK) {
      this.early = [];
      return void this.request({ tap: JSON.parse(TAKE_BACK) });
    }
    const frame = this.timer || this.reading ? null : this.queue.shift();
    if (frame) this.show(frame);
    else if (this.more && !this.asking && !this.queue.length) this.request({ go: true });
    else if (this.isWaiting() && !this.asking) this.catchUp();
  }

  /** Makes a tap that came early, if it still means the same. */
  catchUp() {
    const tap = this.early.shift();
    const usable = all("[data-tap]:not([aria-disabled])", HTMLElement, place);
    if (tap && usable.some((key) => key.dataset.tap === tap))
      this.request({ tap: JSON.parse(tap) });
    else this.early = [];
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
    if (!this.hurried) stage.fly(frame.flights);
    const taught = element("div", { innerHTML: lessons ? frame.lessons : "" });
    this.learning = stage.sift(taught, matches.learnt());
    if (lessons && frame.kind === "result") matches.learn(stage.sift(place, matches.learnt()));
    if (this.learning.length) {
      this.reading = true;
      this.early = [];
      stage.teach(taught.innerHTML);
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
    if (key.dataset.tap) this.tap(key.dataset.tap, key);
    else if (!key.dataset.do) stage.tell(null);
    else if (!shareResult(key)) this.perform(key.dataset.do);
  }

  /**
   * @param {string} tap
   * @param {HTMLElement} key
   */
  tap(tap, key) {
    if (this.reading) return;
    if (this.isWaiting() && !this.asking) return void this.request({ tap: JSON.parse(tap) });
    if (tap === TAKE_BACK) {
      this.early = [tap];
      return this.proceed();
    }
    // A wild card is spent only in answer to a prompt.
    const keeps = key.matches(".card:not([data-wild]), .calls, .tray");
    if (!keeps) return this.isWaiting() ? undefined : this.tooEarly();
    if (!this.early.includes(tap)) this.early.push(tap);
    key.dataset.remark = "early";
    clearTimeout(this.earlyTimer);
    this.earlyTimer = setTimeout(() => this.early.length && this.tooEarly(), EARLY_MS);
  }

  tooEarly() {
    const said = say("play.wait");
    this.early = [];
    stage.tell({ html: element("p", {}, said).outerHTML, said, move: "", kind: "refusal" });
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
      matches.learn(this.learning);
      stage.teach("");
      this.proceed();
    } else if (action === "menu" || action === "laid") {
      this.openMenu();
      const { html = "" } = await ask({ action: "match_notes", game, at }, { signal: this.signal });
      byId("table-notes").innerHTML = html;
      for (const piles of action === "laid" ? all(".piles", HTMLDetailsElement, menu) : []) {
        piles.open = true;
        piles.scrollIntoView({ block: "center" });
      }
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
    this.clock();
  }

  onHabit() {
    const fields = new FormData(one("form", HTMLFormElement, menu));
    const [auto, lessons] = [fields.has("auto"), fields.has("lessons")];
    const starts = auto && !matches.habits().auto && this.showing?.kind === "turn";
    // Whoever asks for the lessons again wants all of them.
    if (lessons && !matches.habits().lessons) matches.unlearn();
    matches.adopt({ pace: String(fields.get("pace")), auto, lessons });
    this.more ||= starts;
  }
}
