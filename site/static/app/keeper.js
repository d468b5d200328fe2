// One game's screen. A tap is stored, then shown to nj-spec, which answers with the next screen.
import { absolute, go, hashOf } from "./address.js";
import { download } from "./files.js";
import * as games from "./games.js";
import { problemElements } from "./notices.js";
import { all, byId, say } from "./page.js";
import { ask } from "./python.js";
import { shareResult } from "./results.js";
import { share } from "./sharing.js";
import { Clock, StayAwake } from "./timekeeping.js";

/** @import { Drawn, Screen } from "./games.js" */
/** @import { Reply } from "./python.js" */

const INNER = "inner";
const place = byId("keeper");
/** @type {Record<string, string>} */
const ERASERS = { Backspace: '["erase"]', Delete: '["erase"]' };
let pythonIsReady = false;

/**
 * Tells one state of a game from another, without reading all of its log.
 * @param {games.Game | undefined} game
 */
const stateOf = (game) => JSON.stringify({ ...game, log: game?.log.length, other: null });

/**
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function askKeeper(request, signal) {
  const reply = await ask({ ...request, now: Date.now() }, { signal });
  pythonIsReady = true;
  return /** @type {Reply & Drawn} */ (reply);
}

export class Keeper {
  /** @type {Screen | null} */
  screen = null;
  busy = false;
  /** What the screen showing was drawn from. */
  drawnFrom = "";
  /** The screen that the last click landed on. */
  clicked = "";

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
    this.clock = new Clock(place, () => this.catchUp(), signal);
    this.wake = new StayAwake(signal);
    place.addEventListener("click", (event) => this.onClick(event), { signal });
    addEventListener("keydown", (event) => this.onKey(event), { signal });
    addEventListener("popstate", () => this.onBack(), { signal });
    place.addEventListener("input", () => this.onInput(), { signal });
    place.addEventListener("submit", (event) => this.onSubmit(event), { signal });
    games.watch(() => stateOf(games.find(id)?.game) === this.drawnFrom || this.catchUp(), signal);
    const last = games.screenOf(id);
    if (last) this.draw(last);
    this.catchUp();
  }

  /** The phone's Back is the screen's own, and leaves the game only from a screen that has none. */
  onBack() {
    if (location.hash !== hashOf("score", this.id) || history.state === INNER) return;
    const [back] = all(".ways .back", HTMLElement, place);
    if (back) back.click();
    else history.back();
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const key = event.target instanceof Element && event.target.closest("button");
    if (!(key instanceof HTMLElement) || !this.screen) return;
    // The second half of a double tap was not aimed at the screen that the first one brought.
    if (event.detail === 2 && this.clicked !== this.screen.on) return event.preventDefault();
    this.clicked = this.screen.on;
    if (key.dataset.tap) this.tap(JSON.parse(key.dataset.tap));
    else if (key.dataset.do && !shareResult(key)) this.perform(key.dataset.do);
  }

  /**
   * A hand can be added up from a keyboard. Enter then confirms it.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const tap = ERASERS[event.key] ?? `["digit", "${event.key}"]`;
    const keys = all(".digits .key", HTMLElement, place);
    if (event.ctrlKey || event.metaKey || !keys.some((key) => key.dataset.tap === tap)) return;
    event.preventDefault();
    all(".main", HTMLElement, place)[0].focus({ preventScroll: true });
    this.tap(JSON.parse(tap));
  }

  fields() {
    const filled = [
      ...all("input", HTMLInputElement, place),
      ...all("select", HTMLSelectElement, place),
    ];
    return new Map(filled.map((field) => [field.name, field]));
  }

  typed() {
    return Object.fromEntries([...this.fields()].map(([name, field]) => [name, field.value]));
  }

  onInput() {
    const kept = games.find(this.id);
    if (kept) games.put({ ...kept, typed: this.typed() });
  }

  /** @param {SubmitEvent} event */
  onSubmit(event) {
    event.preventDefault();
    this.tap(["submit", this.typed()]);
  }

  /** @param {unknown[]} tap */
  tap(tap) {
    const kept = games.find(this.id);
    // While Python starts the screen cannot answer, and more taps would be made blind.
    if (!kept || !this.screen || (kept.taps.length && !pythonIsReady)) return;
    const taps = [...kept.taps, { tap, on: this.screen.on, now: Date.now() }];
    games.put({ ...kept, taps });
    this.catchUp();
  }

  async catchUp() {
    const sent = games.find(this.id);
    if (!sent) return go(hashOf("score"));
    place.classList.toggle("waiting", sent.taps.length > 0 && !pythonIsReady);
    if (this.busy) return;
    this.setBusy(true);
    const reply = await this.answer(sent);
    this.setBusy(false);
    const kept = games.find(this.id);
    // Another tab may have got there first.
    if (!kept || stateOf(kept.game) !== stateOf(sent.game)) return void this.catchUp();
    const { game = kept.game, summary = kept.summary } = reply;
    const taps = kept.taps.slice(sent.taps.length);
    const moved = reply.game && this.screen && reply.on !== this.screen.on;
    if (sent.taps.length || summary?.scores !== kept.summary?.scores) {
      const saved = game.changed ?? kept.saved;
      games.put({ ...kept, game, summary, taps, saved, typed: moved ? {} : kept.typed });
    }
    byId("score-problems").replaceChildren(...problemElements(reply.problems));
    place.classList.remove("waiting");
    this.drawnFrom = stateOf(game);
    if (reply.game) {
      games.keepScreen(this.id, reply);
      this.draw(reply);
    }
    if (taps.length) this.catchUp();
  }

  /**
   * nj-spec remembers the log that it last drew, so a long one need not go to and fro.
   * @param {games.Kept} sent
   */
  async answer({ game, taps }) {
    const request = { action: "tap", game, taps };
    if (stateOf(game) === this.drawnFrom) {
      const brief = { ...request, game: { ...game, log: [] }, length: game.log.length };
      const reply = await askKeeper(brief, this.signal);
      reply.game?.log.unshift(...game.log.slice(0, reply.from));
      if (reply.game) return reply;
    }
    return askKeeper(request, this.signal);
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.busy = busy;
    place.setAttribute("aria-busy", String(busy));
  }

  /** @param {Screen} screen */
  draw(screen) {
    const before = this.screen;
    this.screen = screen;
    this.wake.set(screen.awake);
    if (screen.html === before?.html) return;
    const focused = document.activeElement?.getAttribute("data-tap");
    // The HTML comes from nj-spec's templates, which escape all that a visitor typed.
    place.innerHTML = screen.html;
    if (place.querySelector(".ways .back") && history.state !== INNER) history.pushState(INNER, "");
    const values = { ...screen.fields, ...games.find(this.id)?.typed };
    for (const [name, field] of this.fields()) field.value = values[name] ?? field.value;
    for (const folded of all("details:has(input)", HTMLDetailsElement, place)) {
      folded.open ||= all("input", HTMLInputElement, folded).some(({ value }) => value);
    }
    this.clock.tick();
    const keys = all("[data-tap]", HTMLElement, place);
    const [wrong] = all("[aria-invalid]", HTMLElement, place);
    if (before && before.on !== screen.on) {
      scrollTo(0, 0);
      place.querySelector("h1")?.focus({ preventScroll: true });
    } else {
      (wrong ?? keys.find((key) => key.dataset.tap === focused))?.focus({ preventScroll: true });
    }
    place.querySelector(".problem.error")?.scrollIntoView({ block: "center" });
  }

  /** @param {string} action */
  async perform(action) {
    const game = games.find(this.id)?.game;
    const address = absolute(`${hashOf("score", "moved")}+`);
    const date = new Date().toLocaleDateString("sv");
    const reply = await askKeeper({ action, game, address, date }, this.signal);
    byId("score-problems").replaceChildren(...problemElements(reply.problems));
    if (reply.problems.length) scrollTo(0, 0);
    if (reply.yaml) download(reply.file ?? "", reply.yaml, "application/yaml");
    if (reply.link) share(reply.link, say("view.score"), reply.code);
    if (reply.game) go(hashOf("score", games.add(reply.game, reply)));
  }
}
