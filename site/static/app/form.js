// The questions: shows a state, and hands back the state that each change makes of it.
import { answered, answerFor, isAnswer, isChanged, rebased, shown, withCustom } from "./answers.js";
import { problemElement } from "./notices.js";
import { all, button, byId, data, one } from "./page.js";
import { Payments } from "./payments.js";
import { Layout, Question } from "./question.js";

/** @import { Answer, Rows, State } from "./page.js" */
/** @import { Problem, Reply } from "./python.js" */

const form = one("#form", HTMLFormElement);
const questions = new Map(
  all("[data-rule]", HTMLElement, form).map((box) => [box.dataset.rule, questionIn(box)]),
);
const FIELDS = /** @type {const} */ (["base", "name", "author", "notes"]);

/** @param {HTMLElement} box */
function questionIn(box) {
  if (box.querySelector(".payments")) return new Payments(box);
  return box.querySelector(".places") ? new Layout(box) : new Question(box);
}

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * A state from another release may have answers that this form has no place for.
 * @param {State} state
 */
export const fits = (state) =>
  Object.hasOwn(data.bases, state.base) &&
  Object.entries(state.answers).every(([key, each]) => questions.has(key) && isAnswer(key, each));

export class Form {
  /** The questions answered since the form opened, the latest first. @type {string[]} */
  touched = [];

  /**
   * @param {State} state
   * @param {(state: State) => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(state, onChange, signal) {
    this.state = state;
    this.onChange = onChange;
    this.signal = signal;
    this.idle = data.bases[state.base].idle;
    form.addEventListener("submit", (event) => event.preventDefault(), { signal });
    form.addEventListener("input", (event) => this.onInput(event), { signal });
    form.addEventListener("click", (event) => this.onClick(event), { signal });
    for (const question of questions.values()) question.problems.replaceChildren();
    for (const group of all("details", HTMLDetailsElement, form)) group.open = false;
    this.show(state);
  }

  /** @param {State} state */
  show(state) {
    this.state = state;
    for (const id of FIELDS) field(id).value = state[id] ?? "";
    for (const question of questions.values()) {
      question.write(shown(state, question.key));
      question.instead.value = state.instead?.[question.key] ?? "";
      question.offerInstead(Boolean(question.instead.value));
    }
    this.mark();
  }

  /** Stars what is changed, and asks only what applies or has an answer to take back. */
  mark() {
    byId("more").hidden = !this.state.more;
    for (const { key, box, problems } of questions.values()) {
      const changed = isChanged(this.state, key) || Boolean(this.state.instead?.[key]);
      const inUse = changed || problems.hasChildNodes() || box.contains(document.activeElement);
      box.classList.toggle("changed", changed);
      box.hidden = this.idle.includes(key) && !inUse;
    }
    for (const group of all("details", HTMLDetailsElement, form)) {
      group.hidden = !group.querySelector("[data-rule]:not([hidden])");
      group.classList.toggle("changed", group.querySelector("fieldset.changed") !== null);
    }
  }

  /** @param {State} state */
  change(state) {
    this.state = state;
    this.mark();
    this.onChange(state);
  }

  /** @param {Record<string, Answer | null>} answers */
  answer(answers) {
    this.touched = [...new Set([...Object.keys(answers), ...this.touched])];
    this.change(answered(this.state, answers));
  }

  /**
   * @param {Record<string, Answer | null>} answers
   * @param {string} from The question whose button did it, which is about to go.
   */
  impose(answers, from) {
    this.answer(answers);
    this.show(this.state);
    questions.get(from)?.focus();
  }

  /**
   * @param {string} base
   * @param {Record<string, Answer | null>} answers
   */
  startFrom(base, answers) {
    this.state = rebased(this.state, base);
    this.answer(answers);
    this.show(this.state);
  }

  /** @param {Question} question */
  take(question) {
    const value = question.read();
    question.tidy();
    this.answer({ [question.key]: answerFor(this.state, question.key, value) });
  }

  /** @param {Event} event */
  onInput({ target }) {
    if (!(target instanceof HTMLElement)) return;
    const question = questionAt(target);
    if (question && target === question.instead) {
      this.change(withCustom(this.state, question.key, question.instead.value));
    } else if (question) {
      if (target === question.bySize) this.switchToSizes(question);
      this.take(question);
    } else if (target.id === "base") {
      this.show(rebased(this.state, field("base").value));
      this.change(this.state);
    } else {
      this.change({ ...this.state, [target.id]: field(target.id).value });
    }
  }

  /** The amounts start as they were, on either side of the switch. @param {Question} question */
  switchToSizes(question) {
    const was = shown(this.state, question.key);
    const sizes = String(shown(this.state, "players")).split(",").filter(Boolean);
    question.write(Array.isArray(was) ? (was[0]?.[1] ?? "") : sizes.map((size) => [size, was]));
  }

  /** @param {Event} event */
  onClick({ target }) {
    if (!(target instanceof HTMLButtonElement)) return;
    const [question, row] = [questionAt(target), target.closest(".row")];
    if (target.id === "drop-more") this.change({ ...this.state, more: undefined });
    if (!question) return;
    if (target.matches(".restore")) {
      this.state = withCustom(this.state, question.key, "");
      this.impose({ [question.key]: null }, question.key);
    } else if (target.matches(".otherwise")) {
      question.offerInstead(true);
      question.instead.focus();
    } else if (question instanceof Payments && target.value) {
      /** @param {Rows} rows */
      const answer = (rows) => {
        question.write(rows);
        this.take(question);
      };
      question.press(target, this.state, answer, this.signal);
    } else if (target.matches(".add")) question.addRow();
    else if (row) question.removeRow(row);
    if (target.matches(".add, .remove")) this.take(question);
  }

  /**
   * @param {Reply} reply
   * @returns {Problem[]} Those that belong to no question.
   */
  showReply(reply) {
    const { problems, idle, filled } = reply;
    for (const question of questions.values()) question.hear(reply);
    this.idle = idle ?? this.idle;
    for (const question of questions.values()) question.problems.replaceChildren();
    for (const [key, rows] of Object.entries(filled ?? {})) {
      const question = questions.get(key);
      if (!question?.rows?.contains(document.activeElement)) question?.write(rows);
    }
    for (const problem of problems) {
      const question = this.culprit(problem);
      if (!question) continue;
      const { fixes = [], see } = problem;
      const buttons = fixes.map((fix) =>
        button(fix.label, () => this.impose(fix.answers, question.key)),
      );
      if (see) buttons.push(button(see.label, () => questions.get(see.rule)?.focus()));
      question.problems.append(problemElement(problem, buttons));
      question.reveal();
    }
    this.mark();
    // On a phone, the keyboard or the screen's edge may hide what has just been said.
    const answering = document.activeElement && questionAt(document.activeElement);
    answering?.problems.firstElementChild?.scrollIntoView({ block: "nearest" });
    return problems.filter((problem) => !this.culprit(problem));
  }

  /** Of the answers that clash, the latest is the one that the visitor is looking at.
   * @param {Problem} problem */
  culprit({ rules = [] }) {
    return questions.get(this.touched.find((key) => rules.includes(key)) ?? rules[0]);
  }
}

/** @param {Element} target */
const questionAt = (target) =>
  questions.get(target.closest("[data-rule]")?.getAttribute("data-rule") ?? "");
