// One question of the form: reads and writes its controls.
import { all, fromTemplate, one } from "./page.js";

/** @import { Rows } from "./page.js" */

const NO_LIMIT = "none";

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
    const select = one("select", HTMLSelectElement, row);
    const taken = this.taken();
    const free = Array.from(select.options).find((option) => !taken.has(option.value));
    if (!free) return;
    select.value = free.value;
    this.rows?.append(row);
    select.focus();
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
