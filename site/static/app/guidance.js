// Beside the form's questions: finding the game from memory, and a word on chips that run out.
import { problemElement, problemElements, progressBar } from "./notices.js";
import { button, byId, data, element, Latest, one, pause, say } from "./page.js";
import { ask } from "./python.js";

/** @import { Form } from "./form.js" */
/** @import { Reply } from "./python.js" */

const [memory, advice] = [byId("memory"), byId("chips-advice")];
const [asking, counting] = [new Latest(), new Latest()];
/** Long enough that typing starts no games between two letters. */
const SETTLED_MS = 1500;
/** A second tap would answer the next question unread. */
const DOUBLE_TAP_MS = 400;

/**
 * @param {Form} form
 * @param {boolean} atOnce Whether the first question shows, or only the offer to ask it.
 */
export function offerMemory(form, atOnce) {
  const place = one("div", HTMLElement, memory);
  let lastTap = -DOUBLE_TAP_MS;
  /** @type {(label: string, remembered: string[][]) => HTMLElement} */
  const leadsTo = (label, remembered) =>
    button(label, async () => {
      if (performance.now() - lastTap < DOUBLE_TAP_MS) return;
      lastTap = performance.now();
      await step(remembered);
      place.focus({ preventScroll: true });
      memory.scrollIntoView({ block: "nearest" });
    });

  /** @param {string[][]} remembered Each question so far, with its answer. */
  async function step(remembered) {
    const signal = asking.start(form.signal);
    place.replaceChildren(progressBar());
    const known = data.memory[remembered.length];
    const request = { action: "recall", remembered: Object.fromEntries(remembered) };
    /** @type {Reply} */
    const reply = known ? { question: known, problems: [] } : await ask(request, { signal });
    const { question } = reply;
    if (question) {
      const options = question.options.map(([answer, words]) =>
        leadsTo(words, [...remembered, [question.key, answer]]),
      );
      const back = leadsTo(say("memory-back"), remembered.slice(0, -1));
      back.className = "restore";
      place.replaceChildren(element("p", {}, element("strong", {}, question.text)), ...options);
      return place.append(...(remembered.length ? [back] : []));
    }
    if (!reply.base) return place.replaceChildren(...problemElements(reply.problems));
    form.startFrom(reply.base, reply.answers ?? {});
    place.replaceChildren(element("p", {}, reply.sentence ?? ""), leadsTo(say("memory-again"), []));
  }

  advice.replaceChildren();
  if (atOnce) step([]);
  else place.replaceChildren(leadsTo(say("memory-start"), []));
}

/** @param {Form} form */
export async function adviseOnChips(form) {
  const signal = counting.start(form.signal);
  const { state } = form;
  const stamp = JSON.stringify([state.base, state.answers]);
  // Until there is a new word it keeps its room, so that the questions do not jump.
  advice.inert = advice.dataset.stamp !== stamp;
  await pause(SETTLED_MS, signal);
  /** @type {Reply} */
  let reply;
  do reply = await ask({ action: "chips", state }, { signal });
  while (reply.busy);
  const boxes = reply.problems.map((problem) => {
    const buttons = (problem.fixes ?? []).map(({ label, answers }) =>
      button(label, () => {
        advice.replaceChildren();
        form.impose(answers, "chips.start");
      }),
    );
    return problemElement(problem, buttons);
  });
  advice.replaceChildren(...boxes);
  advice.dataset.stamp = stamp;
  advice.inert = false;
}
