// What the builder put in the page: its data, its sentences and its elements.

/**
 * @typedef {string[][]} Rows
 * @typedef {string | Rows | Record<string, string>} Answer
 *
 * @typedef {object} State A variant as the form holds it. `nj_spec/website/rules/answers.py` defines it.
 * @property {number} v
 * @property {string} base
 * @property {string} name
 * @property {string} notes
 * @property {number} table
 * @property {Record<string, Answer>} answers
 * @property {string} [author]
 * @property {string} [file]
 * @property {Record<string, string>} [more]
 * @property {Record<string, string>} [instead]
 *
 * @typedef {{state: State} | {link: string} | {id: string, yaml?: string}} Reference
 *
 * @typedef {{key: string, text: string, options: Rows}} Asked
 *
 * @typedef {object} Data
 * @property {string} lang
 * @property {string} build
 * @property {Record<string, string>} say
 * @property {string[]} games
 * @property {Asked[]} memory The first questions that find a game.
 * @property {number} longestName
 * @property {Record<string, {reference: Reference, state: State}>} published
 * @property {Record<string, string | Rows>} usual The form's values in the usual game.
 * @property {Record<string, {values: Record<string, string | Rows>, idle: string[]}>} bases
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function one(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`no ${type.name} at ${selector}`);
  return found;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T[]}
 */
export function all(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((each) =>
    each instanceof type ? [each] : [],
  );
}

/** @param {string} id */
export const byId = (id) => one(`#${id}`, HTMLElement);

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

/**
 * A sentence of the site's catalogue.
 * @param {string} key
 * @param {Record<string, string | number>} blanks
 */
export function say(key, blanks = {}) {
  return data.say[key].replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick) =>
  element("button", { type: "button", className: "button small", onclick }, label);

/**
 * A copy of what a `<template>` holds.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function fromTemplate(selector, within = document) {
  const { content } = one(selector, HTMLTemplateElement, within);
  return one("*", HTMLElement, document.importNode(content, true));
}

/**
 * Resolves after a while, unless it is called off first.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export const pause = (milliseconds, signal) =>
  new Promise((resolve) => setTimeout(() => signal.aborted || resolve(), milliseconds));

/** Work of which only the latest counts: each start calls off the one before. */
export class Latest {
  controller = new AbortController();

  /** @param {AbortSignal} view It calls the work off too. */
  start(view) {
    this.stop();
    const controller = new AbortController();
    view.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
    this.controller = controller;
    return controller.signal;
  }

  stop() {
    this.controller.abort();
  }
}
