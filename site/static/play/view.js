// `#play` lists the games against bots, `#play=ID` plays one, `#play=new+VARIANT` sets one up, and
// `#play=again+ID` another like it. This folder is loaded only once one of them is asked for.
import { describe, go, hashOf } from "../app/address.js";
import { drawList } from "../app/lists.js";
import { errorElement, problemElements } from "../app/notices.js";
import { byId, data, element, one, say } from "../app/page.js";
import { fillPicker } from "../app/picker.js";
import { ask } from "../app/python.js";
import * as store from "../app/store.js";
import { lack, lastOwn, resolve } from "../app/subjects.js";
import * as matches from "./matches.js";
import { Table } from "./table.js";

/** @import { Reply } from "../app/python.js" */

const picker = one("#to-play", HTMLSelectElement);
const href = new URL("table.css", import.meta.url).href;
const style = document.head.appendChild(element("link", { rel: "stylesheet", href }));
const styled = new Promise((done) => Object.assign(style, { onload: done, onerror: done }));

/**
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
export async function showPlay([first, second = ""], signal) {
  for (const id of ["match", "play-problems"]) byId(id).replaceChildren();
  byId("match").inert = false;
  byId("matches").hidden = true;
  await styled;
  // Its names mean other things on a sheet, so it applies only while this view shows.
  const apply = () => Object.assign(style, { media: signal.aborted ? "not all" : "all" });
  apply();
  if (signal.aborted) return;
  signal.addEventListener("abort", apply);
  if (first === "new") {
    const subject = resolve(second);
    if (subject) return setUp(subject.reference, signal);
    return showList([errorElement(say(`missing.${lack(second)}`))], signal);
  }
  const id = first === "again" ? second : first;
  const kept = id && matches.find(id);
  if (!kept) {
    const why =
      id &&
      (store.matches.entries().some((each) => each.id === id) ? "play.damaged" : "play.elsewhere");
    return showList(why ? [errorElement(say(why))] : [], signal);
  }
  if (first === "again") return setUp({ game: kept.game }, signal);
  describe(hashOf("play", id));
  new Table(kept, (problems) => showList(problems, signal), signal);
}

/**
 * @param {object} rules
 * @param {AbortSignal} signal
 */
async function setUp(rules, signal) {
  const { players, bot } = matches.habits();
  const offer = await ask({ action: "set_match_up", ...rules, players, bot }, { signal });
  if (!offer.html) return showList(problemElements(offer.problems), signal);
  // The HTML comes from nj-spec's templates, which escape all that a visitor typed.
  byId("match").innerHTML = offer.html;
  const form = one("#match form", HTMLFormElement);
  let sent = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (sent) return;
    sent = true;
    const fields = new FormData(form);
    const chosen = { players: Number(fields.get("players")), bot: String(fields.get("bot")) };
    const seed = Math.floor(Math.random() * 1e9);
    matches.adopt(chosen);
    const reply = /** @type {Reply & Partial<matches.Kept>} */ (
      await ask({ action: "start_match", ...rules, ...chosen, seed }, { signal })
    );
    if (!reply.game || !reply.summary) return showList(problemElements(reply.problems), signal);
    // With no step for Back, which would start the game again.
    location.replace(hashOf("play", matches.add(reply.game, reply.summary)));
  };
}

/**
 * @param {HTMLElement[]} problems
 * @param {AbortSignal} signal
 */
function showList(problems, signal) {
  byId("match").replaceChildren();
  byId("play-problems").replaceChildren(...problems);
  byId("matches").hidden = false;
  fillPicker(picker, lastOwn() ?? resolve(data.games[0]));
  byId("set-up").onclick = () => go(hashOf("play", "new", picker.value));
  matches.watch(() => drawList("past-matches", store.matches), signal);
  drawList("past-matches", store.matches);
}
