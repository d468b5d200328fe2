// The visitor's answers, in a link and in this browser's storage.
"use strict";

const link = (() => {
  const PREFIX = "#rules=";
  const LONGEST = 100000;
  // Several sites can share one origin, and each keeps its own answers.
  const STORAGE_KEY = `nj-spec:${new URL(".", document.currentScript.src).pathname}`;

  function encode(state) {
    const bytes = new TextEncoder().encode(JSON.stringify(state));
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  }

  // Returns null for anything unreadable. What the answers say is for nj-spec to check.
  function decode(hash) {
    if (!hash?.startsWith(PREFIX) || hash.length > LONGEST) return null;
    try {
      const text = atob(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
      const bytes = Uint8Array.from(text, (char) => char.charCodeAt(0));
      return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    } catch {
      return null;
    }
  }

  function saved() {
    try {
      return decode(localStorage.getItem(STORAGE_KEY));
    } catch {
      return null;
    }
  }

  function save(state) {
    try {
      localStorage.setItem(STORAGE_KEY, encode(state));
    } catch {
      // Private browsing: the address still holds the answers.
    }
  }

  function show(hash) {
    history.replaceState(null, "", hash);
    byId("other-language").hash = hash;
  }

  return { encode, decode, saved, save, show };
})();
