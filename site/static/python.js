// The page's side of the worker: loading, progress, failures and requests. No rule lives here.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

const python = (() => {
  const PATIENCE_MS = 120000;
  const workerAddress = new URL(`worker.js?${data.build}`, document.currentScript.src);
  const waiting = new Map();
  let requests = 0;
  let worker;

  function showStep({ step, share }) {
    byId("status").hidden = false;
    const [label, words] = [byId("status").querySelector("p"), data.say[`step${step}`]];
    if (label.textContent !== words) label.textContent = words;
    byId("status").querySelector("progress").value = share;
  }

  function showFailure(message) {
    byId("status").hidden = true;
    byId("failure").hidden = false;
    byId("failure").querySelector("p").textContent = message;
  }

  // If loading fails it never resolves: the message's button reloads the page.
  const ready = new Promise((resolve) => {
    if (location.protocol === "file:") return showFailure(data.say["from-disk"]);
    const giveUp = () => showFailure(data.say.failed);
    let timer = setTimeout(giveUp, PATIENCE_MS);
    showStep({ step: 0, share: 0 });
    try {
      worker = new Worker(workerAddress, { type: "module" });
    } catch {
      return giveUp();
    }
    worker.onerror = giveUp;
    worker.onmessage = ({ data: message }) => {
      if (message.id) return answer(message);
      if (message.failed) return giveUp();
      clearTimeout(timer);
      if (!message.ready) {
        // A slow connection is no failure, so long as something keeps coming.
        timer = setTimeout(giveUp, PATIENCE_MS);
        return byId("failure").hidden && showStep(message);
      }
      byId("status").hidden = byId("failure").hidden = true;
      resolve();
    };
    worker.postMessage({ start: { pyodide: data.pyodide, build: data.build } });
  });

  function answer({ id, share, reply, failed }) {
    const { resolve, onProgress } = waiting.get(id);
    if (share !== undefined) return onProgress?.(share);
    waiting.delete(id);
    if (failed) console.error(failed);
    resolve(reply ?? { problems: [{ severity: "error", text: data.say.crashed }] });
  }

  async function ask(request, onProgress) {
    await ready;
    const id = ++requests;
    worker.postMessage({ id, request: { ...request, lang: data.lang } });
    return new Promise((resolve) => waiting.set(id, { resolve, onProgress }));
  }

  byId("failure").querySelector("button").onclick = () => location.reload();
  return { ask };
})();

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function problemElement({ severity, text }) {
  const paragraph = element("p", "", `problem ${severity}`);
  text.split("`").forEach((part, at) => paragraph.append(at % 2 ? element("code", part) : part));
  return paragraph;
}

// Fills `place` with a reply, unless a later request for the same place has overtaken it.
async function fill(place, request) {
  const bar = element("progress");
  bar.ariaLabel = data.say.working;
  place.replaceChildren(bar);
  const reply = await python.ask(request, (share) => (bar.value = share));
  if (!bar.isConnected) return;
  // The HTML comes from nj-spec's templates, which escape all that a visitor typed.
  place.innerHTML = reply.html ?? "";
  place.append(...reply.problems.map(problemElement));
}
