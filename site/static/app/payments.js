// A family's own payments: their list, and the dialogue in which nj-spec offers each one's blanks.
import { notify, problemElements, progressBar } from "./notices.js";
import { all, element, fromTemplate, Latest, one, say } from "./page.js";
import { ask } from "./python.js";
import { Question } from "./question.js";

/** @import { Rows, State } from "./page.js" */
/** @import { Reply } from "./python.js" */

const dialog = one("#payment", HTMLDialogElement);
const form = one("form", HTMLFormElement, dialog);
const [number, title] = all("input", HTMLInputElement, form);
const reads = one(".reads", HTMLElement, form);
const work = new Latest();
/** A second tap would land on whatever has taken the first one's place. */
const DOUBLE_TAP_MS = 400;

export class Payments extends Question {
  /** Each starts with its title. @type {Rows} */
  payments = [];
  /** @type {Record<string, string>} */
  sentences = {};
  list = one(".payments", HTMLElement, this.box);
  lastTap = -DOUBLE_TAP_MS;

  read() {
    return this.payments;
  }

  /** @param {string | Rows} value */
  write(value) {
    this.payments = Array.isArray(value) ? value : [];
    this.list.replaceChildren(...this.payments.map(() => fromTemplate("template", this.box)));
    this.tidy();
  }

  /** @param {Reply} reply */
  hear({ sentences }) {
    this.sentences = sentences ?? this.sentences;
    this.tidy();
  }

  tidy() {
    const titles = this.payments.map(([name]) => name);
    for (const [at, item] of Array.from(this.list.children).entries()) {
      const known = Object.hasOwn(this.sentences, titles[at]);
      one("strong", HTMLElement, item).textContent = titles[at];
      one("span", HTMLElement, item).textContent = known ? this.sentences[titles[at]] : "";
    }
    const room = Number(this.list.dataset.most) - titles.length;
    for (const start of all(".starts button", HTMLButtonElement, this.box)) {
      const rows = rowsOf(start);
      start.hidden = (rows.length || 1) > room || rows.some(([name]) => titles.includes(name));
    }
    one(".full", HTMLElement, this.box).hidden = room > 0;
  }

  /**
   * @param {HTMLButtonElement} pressed
   * @param {State} state
   * @param {(rows: Rows) => void} answer
   * @param {AbortSignal} signal
   */
  press(pressed, state, answer, signal) {
    const [before, item] = [this.payments, pressed.closest("li")];
    const at = item ? Array.from(this.list.children).indexOf(item) : before.length;
    const others = before.filter((_, place) => place !== at);
    /** @type {(place: number, ...rows: Rows) => void} */
    const put = (place, ...rows) => {
      answer([...others.slice(0, place), ...rows, ...others.slice(place)]);
      const next = this.list.children[place]?.querySelector("button");
      (next ?? one("[value=new]", HTMLElement, this.box)).focus();
    };
    if (performance.now() - this.lastTap < DOUBLE_TAP_MS) return;
    this.lastTap = performance.now();
    if (pressed.value === "example") put(at, ...rowsOf(pressed));
    else if (pressed.value === "raise") put(at - 1, before[at]);
    else if (pressed.value === "drop") {
      put(at);
      const undo = () => signal.aborted || answer([...this.payments, before[at]].sort(as(before)));
      notify(say("payment-removed", { name: before[at][0] }), { undo });
    } else {
      const request = { action: "payment", state, taken: others.map(([name]) => name) };
      compose(request, before[at] ?? [], (row) => put(at, row), signal);
    }
  }
}

/** @type {(start: HTMLElement) => Rows} */
const rowsOf = (start) => JSON.parse(start.dataset.rows ?? "[]");

/** Orders rows as they once were, with newer ones last. @param {Rows} order */
function as(order) {
  /** @param {string[]} row */
  const place = (row) => order.findIndex(([name]) => name === row[0]) >>> 0;
  return (/** @type {string[]} */ a, /** @type {string[]} */ b) => place(a) - place(b);
}

/**
 * @param {object} request
 * @param {string[]} row
 * @param {(row: string[]) => void} done
 * @param {AbortSignal} view
 */
async function compose(request, row, done, view) {
  const fields = () => ({ fields: [...new FormData(form)] });
  /** @param {object} said */
  const update = async (said) => {
    const reply = await ask({ ...request, ...said }, { signal: work.start(view) });
    show(reply);
    return reply;
  };
  view.addEventListener("abort", () => dialog.close());
  dialog.onclose = () => dialog.open || work.stop();
  one("[value=cancel]", HTMLElement, form).onclick = () => dialog.close();
  form.oninput = () => update(fields());
  form.onsubmit = async (event) => {
    event.preventDefault();
    const reply = await update(fields());
    if (!reply.row) return number.focus();
    dialog.close();
    done(reply.row);
  };
  title.value = row[0] ?? "";
  form.classList.add("loading");
  reads.replaceChildren(progressBar());
  dialog.showModal();
  number.value = (await update({ row })).number ?? "1";
  form.querySelector("select")?.focus();
}

/** @param {Reply} reply */
function show({ blanks = [], number: chips, untitled = "", sentence, problems }) {
  const focused = all("select", HTMLElement, form).findIndex((each) => each.matches(":focus"));
  const labels = blanks.map(({ name, lead, value, options }) => {
    const select = element("select", { name }, ...options.map(([v, text]) => new Option(text, v)));
    select.value = value;
    if (!lead) select.setAttribute("aria-label", options[0][1]);
    return element("label", { className: `blank ${name}` }, lead, select);
  });
  // The number of chips is typed between the last two lists.
  const [before, after] = all(".blanks", HTMLElement, form);
  const stamp = JSON.stringify(blanks);
  if (form.dataset.blanks !== stamp || form.matches(".loading")) {
    before.replaceChildren(...labels.slice(0, -1));
    after.replaceChildren(...labels.slice(-1));
    all("select", HTMLElement, form)[focused]?.focus();
  }
  form.dataset.blanks = stamp;
  form.classList.toggle("loading", !blanks.length);
  one(".number", HTMLElement, form).hidden = !chips;
  title.placeholder = untitled;
  reads.replaceChildren(...(sentence ? [element("p", {}, sentence)] : problemElements(problems)));
}
