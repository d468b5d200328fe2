// Shows the view that the address names. Views share one page, so that Python starts only once.
import { arrived, parse, settle } from "./app/address.js";
import { downloadBackup } from "./app/files.js";
import { clearNotice, notify } from "./app/notices.js";
import { all, byId, one, say } from "./app/page.js";
import { carryOver } from "./app/release-1.js";
import { tonight } from "./app/store.js";
import { lastOwn, received } from "./app/subjects.js";
import { showCompare } from "./views/compare.js";
import { showEdit } from "./views/edit.js";
import { showEvening } from "./views/evening.js";
import { showRules } from "./views/rules.js";
import { showScore } from "./views/score.js";
import { showShelf } from "./views/shelf.js";

/** A view stops all that it started when its signal says so.
 * @type {Record<string, (words: string[], signal: AbortSignal) => unknown>} */
const VIEWS = {
  rules: showRules,
  edit: showEdit,
  shelf: showShelf,
  compare: showCompare,
  evening: showEvening,
  score: showScore,
  play: (words, signal) =>
    import("./play/view.js").then(
      ({ showPlay }) => showPlay(words, signal),
      () => notify(say("play.not-loaded"), { urgent: true }),
    ),
};
let showing = new AbortController();

/** With no view named: tonight's game, else the last sheet, or the questions on a first visit. */
function destination() {
  const asked = parse(location.hash);
  if (Object.hasOwn(VIEWS, asked.view)) return asked;
  // Release 1's skip link left "#content" in addresses, and so in bookmarks.
  if (!["", "content"].includes(asked.view)) return { view: "rules", words: [] };
  const game = tonight();
  if (game) return { view: "score", words: [game.id] };
  const word = lastOwn()?.word ?? received()[0]?.word;
  return word ? { view: "rules", words: [word] } : { view: "edit", words: [] };
}

function route() {
  const { view, words } = destination();
  showing.abort();
  showing = new AbortController();
  settle(location.hash);
  clearNotice();
  one("#sharing", HTMLDialogElement).close();
  document.body.dataset.view = view;
  document.title = say("title", { name: say(`view.${view}`) });
  for (const part of all("[data-views]", HTMLElement)) {
    part.hidden = !part.dataset.views?.split(" ").includes(view);
  }
  const current = view === "rules" ? "shelf" : view;
  for (const anchor of all("nav [data-page]", HTMLElement)) {
    anchor.setAttribute("aria-current", anchor.dataset.page === current ? "page" : "false");
  }
  VIEWS[view](words, showing.signal);
  arrived();
}

addEventListener("hashchange", () => {
  route();
  scrollTo(0, 0);
  byId("content").focus({ preventScroll: true });
});
addEventListener("risk", (event) => {
  const atRisk = /** @type {CustomEvent<boolean>} */ (event).detail;
  byId("unsaved").hidden = !atRisk;
  byId("unsaved").classList.remove("heard");
});
byId("rescue").onclick = downloadBackup;
byId("carry-on").onclick = () => byId("unsaved").classList.add("heard");
carryOver();
route();
