// The page's side of the workers that run nj-spec. No rule lives here.
import { byId, data, one, say } from "./page.js";

/** @import { Answer, Asked, Rows, State } from "./page.js" */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning" | "note"} severity
 * @property {string} text
 * @property {string[]} [rules] The questions that have a part in it, the likeliest first.
 * @property {{label: string, answers: Record<string, Answer | null>}[]} [fixes]
 * @property {{label: string, rule: string}} [see]
 * @property {string} [excerpt]
 *
 * @typedef {object} Reply `nj_spec/website/bridge.py` says which action gives what.
 * @property {Problem[]} problems
 * @property {State} [state]
 * @property {string} [name]
 * @property {string} [link]
 * @property {number[]} [sizes]
 * @property {number} [table]
 * @property {string} [html]
 * @property {string} [yaml]
 * @property {string} [file]
 * @property {string} [code]
 * @property {string} [nearest]
 * @property {string[]} [changes]
 * @property {string[]} [idle]
 * @property {Record<string, Rows>} [filled]
 * @property {boolean} [timed]
 * @property {number} [usual]
 * @property {string} [fingerprint]
 * @property {string} [use]
 * @property {boolean} [estimate] More effort would give a better answer.
 * @property {Reply[]} [sides]
 * @property {Record<string, string>} [sentences] Each payment's, by title.
 * @property {{places: string[], cards: Rows}} [layout] The cards are in their usual order.
 * @property {{name: string, lead: string, value: string, options: Rows}[]} [blanks]
 * @property {string | null} [number]
 * @property {string} [untitled]
 * @property {string} [sentence]
 * @property {string[]} [row]
 * @property {string[]} [points]
 * @property {string[]} [names]
 * @property {Asked} [question]
 * @property {string} [base]
 * @property {Record<string, Answer | null>} [answers]
 * @property {boolean} [busy]
 *
 * @typedef {{signal: AbortSignal, onProgress?: (share: number) => void}} Options
 * @typedef {{step?: number, share?: number, ready?: true, failure?: string}} Status
 */

/** A slow connection is no failure, so long as something keeps coming. */
const PATIENCE_MS = 45_000;
const FIRST_SHEET_MS = 2000;

class Interpreter {
  /** @type {Map<number, {resolve: (reply: Reply) => void} & Options>} */
  waiting = new Map();
  requests = 0;
  timer = 0;

  /**
   * @param {Worker} worker
   * @param {(status: Status) => void} onStatus
   */
  constructor(worker, onStatus) {
    this.onStatus = onStatus;
    this.started = new Promise((resolve) => {
      this.onStarted = resolve;
    });
    this.worker = worker;
    this.worker.onerror = () => this.report({ failure: "network" });
    this.worker.onmessage = ({ data: message }) =>
      message.id ? this.answer(message) : this.report(message);
    this.worker.postMessage({ repeat: true });
    this.report({ step: 0, share: 0 });
  }

  /** @param {Status} status */
  report(status) {
    clearTimeout(this.timer);
    if (status.ready) this.onStarted(null);
    if (status.step === 0) {
      this.timer = setTimeout(() => this.report({ failure: "network" }), PATIENCE_MS);
    }
    this.onStatus(status);
  }

  /** @param {{id: number, share?: number, reply?: Reply, crash?: string}} message */
  answer({ id, share, reply, crash }) {
    const asker = this.waiting.get(id);
    if (share === undefined) this.waiting.delete(id);
    if (crash) console.error(crash);
    if (!asker || asker.signal.aborted) return;
    if (share === undefined) asker.resolve(reply ?? failed("crashed"));
    else asker.onProgress?.(share);
  }

  /**
   * @param {object} request
   * @param {Options} options
   * @returns {Promise<Reply>}
   */
  ask(request, options) {
    const id = ++this.requests;
    // What was called off while Python started must not keep it from what was asked since.
    this.started.then(() => {
      if (options.signal.aborted) this.waiting.delete(id);
      else this.worker.postMessage({ id, request: { ...request, lang: data.lang } });
    });
    return new Promise((resolve) => this.waiting.set(id, { resolve, ...options }));
  }

  stop() {
    clearTimeout(this.timer);
    this.worker.terminate();
  }
}

/**
 * @param {string} key
 * @returns {Reply}
 */
const failed = (key) => ({ problems: [{ severity: "error", text: say(key) }] });

/** @param {Status} status */
function showStatus({ step, share = 0, ready, failure }) {
  const [loading, trouble] = [byId("status"), byId("failure")];
  if (failure) {
    one("p", HTMLElement, trouble).textContent = say(`failure.${failure}`);
    trouble.hidden = false;
  } else if (ready) {
    trouble.hidden = true;
    // Storing the site for use offline starts on this, and must not slow the first sheet.
    setTimeout(() => dispatchEvent(new Event("python-ready")), FIRST_SHEET_MS);
  } else {
    const [label, words] = [one("p", HTMLElement, loading), say(`step${step}`)];
    if (label.textContent !== words) label.textContent = words;
    one("progress", HTMLProgressElement, loading).value = share;
  }
  loading.hidden = Boolean(ready) || !trouble.hidden;
}

// `support.js` has already said so if this browser cannot run Python.
const main =
  window.firstPython && byId("failure").hidden
    ? new Interpreter(window.firstPython, showStatus)
    : null;
/** @type {Interpreter | null} */
let spare = null;

/**
 * It never resolves once called off, nor if Python cannot start.
 * @param {object} request
 * @param {Options} options
 * @returns {Promise<Reply>}
 */
export const ask = (request, options) => main?.ask(request, options) ?? new Promise(() => {});

/**
 * For long work, in a worker of its own: Python can only be interrupted by ending that.
 * @param {object} request
 * @param {Options} options
 * @returns {Promise<Reply>}
 */
export function askAside(request, options) {
  if (!main || !window.startPython || options.signal.aborted) return new Promise(() => {});
  const interpreter =
    spare ??
    new Interpreter(window.startPython(), ({ failure }) => {
      if (!failure) return;
      for (const { resolve } of interpreter.waiting.values()) resolve(failed(`failure.${failure}`));
      interpreter.stop();
    });
  spare = null;
  const stop = () => interpreter.stop();
  options.signal.addEventListener("abort", stop);
  return interpreter.ask(request, options).then((reply) => {
    options.signal.removeEventListener("abort", stop);
    if (spare || interpreter.waiting.size) interpreter.stop();
    else spare = interpreter;
    return reply;
  });
}
