// The clock of someone who plays alone. It runs only while there is a match in view to look for.

import { h } from "../../dom.js";
import { keepTab } from "../../store.js";

const TICK_MS = 100;

export const clockFace = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

// Adds to `kept.seconds` until it leaves the page.
export function runningClock(kept, penalty) {
  const time = () => clockFace(kept.seconds + penalty);
  const clock = h("span", { role: "timer" }, time());
  let last = performance.now();
  const timer = setInterval(() => {
    if (!clock.isConnected) return clearInterval(timer);
    const now = performance.now();
    // A long gap between ticks means that the tab or the computer was asleep.
    if (!document.hidden) kept.seconds += Math.min(now - last, 5 * TICK_MS) / 1000;
    last = now;
    if (clock.textContent === time()) return;
    clock.textContent = time();
    keepTab();
  }, TICK_MS);
  return clock;
}
