// The score keeper's clock face, and the lock that keeps a phone's screen on.
import { all } from "./page.js";

const TICK_MS = 500;

/** It counts down to a moment of the wall clock, so a locked phone loses no time. */
export class Clock {
  /**
   * @param {HTMLElement} place
   * @param {() => void} onZero
   * @param {AbortSignal} signal
   */
  constructor(place, onZero, signal) {
    this.place = place;
    this.onZero = onZero;
    const timer = setInterval(() => this.tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  tick() {
    for (const face of all("[role=timer]", HTMLElement, this.place)) {
      const { deadline, left } = face.dataset;
      const ms = deadline ? Number(deadline) - Date.now() : Number(left);
      const seconds = Math.max(0, Math.ceil(ms / 1000));
      face.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (deadline && !seconds) this.onZero();
    }
  }
}

export class StayAwake {
  wanted = false;
  refused = false;
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  lock;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    // A browser lets go of the lock whenever the page is hidden.
    document.addEventListener("visibilitychange", () => this.renew(), { signal });
    // Safari grants the first one only on a gesture.
    document.addEventListener("click", () => this.refused && this.renew(), { signal });
    signal.addEventListener("abort", () => this.set(false));
  }

  /** @param {boolean} wanted */
  set(wanted) {
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    this.renew();
  }

  renew() {
    this.lock?.then((held) => held?.release());
    const asked = this.wanted && !document.hidden;
    const onRefusal = () => {
      this.refused = true;
      return null;
    };
    this.refused = false;
    this.lock = asked ? navigator.wakeLock?.request("screen").catch(onRefusal) : undefined;
  }
}
