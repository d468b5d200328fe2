// "Our rules": keeps the form, the link and the sheet in step.
"use strict";

const TYPING_PAUSE_MS = 150;
const questions = new Map(
  Array.from(document.querySelectorAll("[data-rule]"), (box) => [box.dataset.rule, box]),
);
let state;
let latest = null;
let version = 0;
let timer;

const hasRows = (box) => box.querySelector(".rows") !== null;
const all = (box, selector) => Array.from(box.querySelectorAll(selector));

function read(box) {
  if (hasRows(box)) return all(box, ".rows .row").map((row) => all(row, "select, input").map((c) => c.value));
  const typed = box.querySelector("input[type=text]");
  if (!typed) return all(box, "input:checked").map((input) => input.value).join(",");
  return typed.value.trim() || (box.dataset.kind === "Limit" ? "none" : "");
}

function write(box, answer) {
  if (hasRows(box)) return box.querySelector(".rows").replaceChildren(...answer.map((row) => newRow(box, row)));
  const typed = box.querySelector("input[type=text]");
  if (typed) typed.value = answer === "none" ? "" : answer;
  else for (const input of all(box, "input")) input.checked = answer.split(",").includes(input.value);
}

function newRow(box, values) {
  const row = box.querySelector("template").content.firstElementChild.cloneNode(true);
  values.forEach((value, at) => (all(row, "select, input")[at].value = value));
  return row;
}

// Whether the form can hold this at all. It may come from anyone's link.
function fitsForm(candidate) {
  const isText = (value) => typeof value === "string";
  const isRows = (value) =>
    Array.isArray(value) && value.length <= 60 && value.every((row) => Array.isArray(row) && row.every(isText));
  const fits = ([key, answer]) => {
    const box = questions.get(key);
    if (!box || !hasRows(box)) return Boolean(box) && isText(answer);
    return isRows(answer) && answer.every((row) => row.length === (box.dataset.kind === "EntryTable" ? 2 : 1));
  };
  return (
    candidate?.v === data.blank.v &&
    Object.keys(candidate).sort().join() === Object.keys(data.blank).sort().join() &&
    isText(candidate.base) &&
    Object.hasOwn(data.values, candidate.base) &&
    isText(candidate.name) &&
    isText(candidate.notes) &&
    Number.isInteger(candidate.table) &&
    candidate.answers?.constructor === Object &&
    Object.entries(candidate.answers).every(fits)
  );
}

function showState() {
  for (const id of ["base", "name", "notes", "table"]) byId(id).value = state[id];
  for (const [key, box] of questions) {
    write(box, state.answers[key] ?? data.values[state.base][key]);
    box.classList.toggle("changed", key in state.answers);
    if (key in state.answers) box.closest("details")?.setAttribute("open", "");
  }
}

function openLink() {
  const linked = location.hash !== "" && location.hash !== "#content";
  if (!linked && state) return;
  const shared = link.decode(location.hash);
  byId("link-problem").textContent = data.say["broken-link"];
  byId("link-problem").hidden = !linked || fitsForm(shared);
  // A link replaces the visitor's own answers only once they change something.
  state = [shared, link.saved()].find(fitsForm) ?? structuredClone(data.blank);
  byId("other-language").hash = fitsForm(shared) ? location.hash : "";
  showState();
  refresh();
}

function changed(box) {
  if (box) {
    const [key, answer] = [box.dataset.rule, read(box)];
    const asInBase = JSON.stringify(answer) === JSON.stringify(data.values[state.base][key]);
    if (asInBase) delete state.answers[key];
    else state.answers[key] = answer;
    box.classList.toggle("changed", !asInBase);
  }
  link.save(state);
  link.show(link.encode(state));
  byId("link-problem").hidden = byId("shared").hidden = true;
  byId("trial").replaceChildren();
  setUsable(false);
  version += 1;
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_PAUSE_MS);
}

function setUsable(usable) {
  for (const id of ["print", "download", "share", "try"]) byId(id).disabled = !usable;
}

async function refresh() {
  const asked = ++version;
  const reply = await python.ask({ action: "draft", state });
  if (asked !== version) return;
  latest = reply.html ? reply : null;
  showProblems(reply.problems);
  setUsable(latest !== null);
  byId("sheet").hidden = byId("nearest").hidden = !latest;
  if (!latest) return;
  // The HTML comes from nj-spec's templates, which escape all that a visitor typed.
  byId("sheet").innerHTML = reply.html;
  const changes = element("ul");
  changes.append(...reply.changes.map((change) => element("li", change)));
  byId("nearest").replaceChildren(element("p", reply.nearest), changes);
  for (const option of byId("table").options) {
    option.hidden = option.disabled = option.value !== "0" && !reply.sizes.includes(Number(option.value));
  }
  if (!reply.sizes.includes(state.table)) byId("table").value = state.table = 0;
}

function showProblems(problems) {
  byId("general").replaceChildren();
  for (const box of questions.values()) box.querySelector(".problems").replaceChildren();
  for (const problem of problems) {
    const box = questions.get(problem.rule);
    (box?.querySelector(".problems") ?? byId("general")).append(problemElement(problem));
    box?.closest("details")?.setAttribute("open", "");
  }
  const culprit = questions.get(problems.find((problem) => problem.severity === "error")?.rule);
  if (!culprit) return;
  const notice = element("p", `${data.say["fix-first"]} `, "problem error");
  const button = element("button", data.say["go-to-problem"], "add");
  button.onclick = () => culprit.querySelector("input, select, button").focus();
  notice.append(button);
  byId("general").append(notice);
}

byId("form").addEventListener("submit", (event) => event.preventDefault());
byId("form").addEventListener("input", ({ target }) => {
  const box = target.closest("[data-rule]");
  if (!box) state[target.id] = target.value;
  if (target.id === "base") showState();
  changed(box);
});
byId("form").addEventListener("click", ({ target }) => {
  const box = target.closest("[data-rule]");
  if (!box || !target.matches("button")) return;
  if (target.matches(".add")) {
    const row = newRow(box, []);
    const [select, taken] = [row.querySelector("select"), read(box).map(([entry]) => entry)];
    select.value = Array.from(select.options).find((option) => !taken.includes(option.value))?.value ?? select.value;
    box.querySelector(".rows").append(row);
    select.focus();
  } else {
    target.closest(".row").remove();
    box.querySelector(".add").focus();
  }
  changed(box);
});
byId("table").addEventListener("input", ({ target }) => {
  state.table = Number(target.value);
  changed();
});
byId("reset").onclick = () => {
  if (!confirm(data.say["confirm-reset"])) return;
  state = structuredClone(data.blank);
  showState();
  changed();
};
byId("see-sheet").onclick = () => {
  byId("result").focus({ preventScroll: true });
  byId("result").scrollIntoView();
};
byId("print").onclick = () => print();
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([latest.yaml], { type: "application/yaml" }));
  Object.assign(element("a"), { href, download: latest.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
};
byId("share").onclick = async () => {
  byId("link").value = new URL(link.encode(state), location.href).href;
  byId("shared").hidden = false;
  byId("link").select();
  const copied = await navigator.clipboard?.writeText(byId("link").value).then(() => true, () => false);
  byId("shared").querySelector("p").textContent = data.say[copied ? "copied" : "copy-it"];
};
byId("try").onclick = () => fill(byId("trial"), { action: "try", variant: { state }, table: state.table });

addEventListener("hashchange", openLink);
openLink();
