// `#score` lists the games, `#score=ID` keeps one, `#score=new+VARIANT` starts one, and
// `#score=moved+LINK` takes one over from another phone.
import { describe, go, hashOf } from "../app/address.js";
import * as games from "../app/games.js";
import { askKeeper, Keeper } from "../app/keeper.js";
import { drawList } from "../app/lists.js";
import { errorElement, problemElements } from "../app/notices.js";
import { byId, data, one, say } from "../app/page.js";
import { fillPicker } from "../app/picker.js";
import * as store from "../app/store.js";
import { lack, lastOwn, resolve } from "../app/subjects.js";

const picker = one("#scored", HTMLSelectElement);

/**
 * @param {string[]} words
 * @param {AbortSignal} signal
 */
export function showScore([first, second = ""], signal) {
  byId("keeper").replaceChildren();
  byId("score-problems").replaceChildren();
  byId("games").hidden = true;
  if (first === "moved") return open({ action: "receive_game", link: second }, signal);
  if (first === "new") {
    const subject = resolve(second);
    if (subject) return open({ action: "start_game", ...subject.reference }, signal);
    return showList([errorElement(say(`missing.${lack(second)}`))], signal);
  }
  if (first && games.find(first)) {
    describe(hashOf("score", first));
    return new Keeper(first, signal);
  }
  showList(first ? [errorElement(say("score.elsewhere"))] : [], signal);
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function open(request, signal) {
  let reply = await askKeeper(request, signal);
  const twin = reply.game && games.twinOf(reply.game);
  if (twin) reply = await askKeeper({ ...request, ours: twin.game, taps: twin.taps }, signal);
  if (!reply.game) return showList(problemElements(reply.problems), signal);
  // With no step for Back, which would start the game again.
  location.replace(hashOf("score", games.add(reply.game, reply, twin?.id)));
}

/**
 * @param {HTMLElement[]} problems
 * @param {AbortSignal} signal
 */
function showList(problems, signal) {
  byId("score-problems").replaceChildren(...problems);
  byId("games").hidden = false;
  fillPicker(picker, lastOwn() ?? resolve(data.games[0]));
  byId("start-game").onclick = () => go(hashOf("score", "new", picker.value));
  games.watch(() => drawList("past-games", store.games), signal);
  drawList("past-games", store.games);
}
