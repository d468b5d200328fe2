// What the table shows and says: a frame, a lesson, a remark, and where the focus goes.
import { all, byId, element } from "../app/page.js";
import { morph } from "./morph.js";

/**
 * @typedef {object} Frame `nj_spec/website/bot_game/frames.py` makes them.
 * @property {string} html
 * @property {string} kind
 * @property {import("./matches.js").At} at
 * @property {string} said
 * @property {number} voices
 * @property {boolean} yours
 * @property {string} lessons
 * @property {(number | string)[][]} flights
 *
 * @typedef {{html: string, said: string, move: string, kind: string}} Remark
 */

const MOST_SAID = 30;
const FLIGHT_MS = 550;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };
const [place, lesson, remark, spoken] = ["match", "lesson", "remark", "spoken"].map(byId);
const cards = () => all(".hand .card", HTMLElement, place);

export function clear() {
  for (const each of [lesson, remark, spoken]) each.replaceChildren();
}

/** @param {Frame} frame */
export function draw(frame) {
  const page = place.firstElementChild?.getAttribute("data-key");
  morph(place, frame.html);
  place.dataset.kind = frame.kind;
  if (frame.said) speak(frame.said);
  if (page !== place.firstElementChild?.getAttribute("data-key")) {
    scrollTo(0, 0);
    place.querySelector("h1")?.focus({ preventScroll: true });
  }
  settleFocus(frame.kind === "turn");
}

/**
 * A chip goes from each payer to its payee.
 * @param {Frame["flights"]} flights
 */
export function fly(flights) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  flights.forEach((flight, at) => {
    const path = flight.flatMap((party) =>
      all(`[data-seat="${party}"] .chips, [data-box="${party}"]`, HTMLElement, place).map((end) => {
        const { x, y, width, height } = end.getBoundingClientRect();
        return { translate: `${x + width / 2}px ${y + height / 2}px` };
      }),
    );
    if (path.length < 2) return;
    const chip = byId("playing").appendChild(element("i", { className: "flying" }));
    const delay = (FLIGHT_MS * at) / flights.length;
    const moving = chip.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
    moving.onfinish = moving.oncancel = () => chip.remove();
  });
}

/**
 * Takes out the lessons that have been read before.
 * @param {Element} where
 * @param {string[]} learnt
 * @returns {string[]} Those that remain.
 */
export function sift(where, learnt) {
  return all("[data-lesson]", HTMLElement, where).flatMap((each) => {
    const key = each.dataset.lesson ?? "";
    if (learnt.includes(key)) each.remove();
    return learnt.includes(key) ? [] : [key];
  });
}

/**
 * The hand is one stop for Tab. When it is the person's turn, the focus goes to what they can do.
 * @param {boolean} waiting
 */
function settleFocus(waiting) {
  const [hand, focused] = [cards(), document.activeElement];
  // Enter must not spend a wild card unasked.
  const [wanted] = [".card.legal:not([data-wild]), .words .key", ".keeps", ".card.legal"].flatMap(
    (selector) => all(selector, HTMLElement, place),
  );
  const stop =
    hand.find((card) => card === wanted) ?? hand.find((card) => card === focused) ?? hand[0];
  for (const card of hand) card.tabIndex = card === stop ? 0 : -1;
  if (document.querySelector("dialog[open]")) return;
  const lost = !focused || focused === document.body;
  const [heading] = all("h1", HTMLElement, place);
  if (waiting && wanted) wanted.focus({ preventScroll: true });
  else if (lost) heading?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
export function browseHand(event) {
  const hand = cards();
  const at = event.target instanceof HTMLElement ? hand.indexOf(event.target) : -1;
  if (at < 0 || !(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const next = hand[Math.max(0, Math.min(hand.length - 1, at + STEPS[event.key]))];
  for (const card of hand) card.tabIndex = card === next ? 0 : -1;
  next.focus();
}

/** @param {string} text */
function speak(text) {
  spoken.append(element("p", {}, text));
  if (spoken.childElementCount > MOST_SAID) spoken.firstElementChild?.remove();
}

/** @param {string} html None takes the lesson away. */
export function teach(html) {
  lesson.innerHTML = html;
  if (html) lesson.querySelector("button")?.focus({ preventScroll: true });
  else settleFocus(false);
}

/** @param {Remark | null} said */
export function tell(said) {
  remark.innerHTML = said?.html ?? "";
  remark.className = said?.kind ?? "";
  for (const each of all("[data-remark]", HTMLElement, place)) delete each.dataset.remark;
  if (!said) return;
  speak(said.said);
  const [about] = all(
    `[data-key="${said.move}"], [data-key="play-${said.move}"]`,
    HTMLElement,
    place,
  );
  if (about) about.dataset.remark = said.kind;
  if (said.kind === "hint") about?.focus({ preventScroll: true });
  // Just above the hand, wherever that is on this screen, so as to hide none of it.
  const top = place.querySelector(".own")?.getBoundingClientRect().bottom ?? 0;
  const bottom = remark.parentElement?.getBoundingClientRect().bottom ?? 0;
  remark.style.bottom = `${bottom - top}px`;
}
