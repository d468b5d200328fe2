// One question of the form: reads and writes its controls.
import { all, element, fromTemplate, one } from "./page.js";

/** @import { Rows } from "./page.js" */
/** @import { Reply } from "./python.js" */

const NO_LIMIT = "none";
const USUAL = "usual";

/** @param {ParentNode} row */
const cells = (row) => [
  ...all("select", HTMLSelectElement, row),
  ...all("input", HTMLInputElement, row),
];

export class Question {
  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    this.key = box.dataset.rule ?? "";
    this.problems = one(".problems", HTMLElement, box);
    this.rows = all(".rows", HTMLElement, box).at(0);
    this.typed = all(".typed", HTMLInputElement, box).at(0);
    /** Ticked where one number gives way to one for each table size. */
    this.bySize = all(".by-size", HTMLInputElement, box).at(0);
    this.instead = one(".instead textarea", HTMLTextAreaElement, box);
  }

  /** Takes the words that depend on other answers. @param {Reply} _reply */
  hear(_reply) {}

  /** @param {boolean} open */
  offerInstead(open) {
    one(".instead", HTMLElement, this.box).hidden = !open;
    this.box.classList.toggle("in-words", open);
  }

  /** @returns {string | Rows} */
  read() {
    if (this.rows && (this.bySize?.checked ?? true)) {
      return Array.from(this.rows.children, (row) => cells(row).map((cell) => cell.value.trim()));
    }
    if (this.typed) return this.typed.value.trim() || (this.typed.placeholder ? NO_LIMIT : "");
    return all("input:checked", HTMLInputElement, this.box)
      .map((input) => input.value)
      .join(",");
  }

  /** @param {string | Rows} value */
  write(value) {
    if (this.bySize) this.bySize.checked = Array.isArray(value);
    if (Array.isArray(value)) {
      this.rows?.replaceChildren(...value.map((row) => this.newRow(row)));
    } else if (this.typed) {
      this.typed.value = value === NO_LIMIT ? "" : value;
    } else {
      for (const input of all("input", HTMLInputElement, this.box)) {
        input.checked = value.split(",").includes(input.value);
      }
    }
    this.tidy();
  }

  /** @param {string[]} values */
  newRow(values) {
    const row = fromTemplate("template", this.box);
    for (const [at, cell] of cells(row).entries()) cell.value = values[at] ?? cell.value;
    return row;
  }

  addRow() {
    const row = this.newRow([]);
    const [first] = cells(row);
    if (first instanceof HTMLSelectElement) {
      const taken = this.taken();
      const free = Array.from(first.options).find((option) => !taken.has(option.value));
      if (!free) return;
      first.value = free.value;
    }
    this.rows?.append(row);
    first.focus();
  }

  /** @param {Element} row */
  removeRow(row) {
    row.remove();
    one(".add", HTMLElement, this.box).focus();
  }

  taken() {
    return new Set(all("select", HTMLSelectElement, this.box).map((select) => select.value));
  }

  /** Shows the controls in use, and offers no entry twice. */
  tidy() {
    if (this.bySize) this.box.classList.toggle("in-rows", this.bySize.checked);
    const taken = this.taken();
    for (const option of all("option", HTMLOptionElement, this.box)) {
      option.disabled = !option.selected && taken.has(option.value);
    }
  }

  reveal() {
    this.box.hidden = false;
    const group = this.box.closest("details");
    if (group) Object.assign(group, { open: true, hidden: false });
  }

  focus() {
    this.reveal();
    this.box.scrollIntoView({ block: "center" });
    const controls = all("input, select, button", HTMLElement, this.box);
    controls.find((control) => control.offsetParent)?.focus({ preventScroll: true });
  }
}

/** Where each box lies. Choosing a card for a place swaps it with the one that was there. */
export class Layout extends Question {
  /** @type {string[]} */
  order = [];
  /** @type {NonNullable<Reply["layout"]>} */
  board = { places: [], cards: [] };

  /** @param {Reply} reply */
  hear({ layout }) {
    if (!layout || JSON.stringify(layout) === JSON.stringify(this.board)) return;
    this.board = layout;
    const labels = layout.places.map((place) => {
      const options = layout.cards.map(([card, name]) => new Option(name, card));
      return element("label", { className: "blank" }, place, element("select", {}, ...options));
    });
    one(".places", HTMLElement, this.box).replaceChildren(...labels);
    this.tidy();
  }

  shown() {
    const usual = this.board.cards.map(([card]) => card);
    return String([...this.order].sort()) === String([...usual].sort()) ? this.order : usual;
  }

  read() {
    const [before, now] = [this.shown(), cells(this.box).map(({ value }) => value)];
    const moved = now.findIndex((card, at) => card !== before[at]);
    if (moved >= 0) now[before.indexOf(now[moved])] = before[moved];
    this.write(now.map((card) => [card]));
    const usual = now.every((card, at) => card === this.board.cards[at][0]);
    return usual ? USUAL : now.map((card) => [card]);
  }

  /** @param {string | Rows} value */
  write(value) {
    this.order = Array.isArray(value) ? value.flat() : [];
    this.tidy();
  }

  tidy() {
    for (const [at, cell] of cells(this.box).entries()) cell.value = this.shown()[at];
  }
}
