// Keeps presses whole and single while buttons are replaced under the pointer.

const PRESSABLE = "button:enabled, summary, .samples img";
// A long press may end in a menu or a drag, and never in a click.
const LONGEST_PRESS_MS = 1000;
const DOUBLE_PRESS_MS = 500;
const SAME_PLACE_PX = 24;

let press = Promise.resolve();
let release = () => {};

// A click is lost if its button is replaced or moved between the press and the release.
// This resolves once no click is half made, so that the page may change.
export const afterAnyPress = () => press;

function begin({ button, target }) {
  release();
  if (button !== 0 || !target.closest(PRESSABLE)) return;
  press = new Promise((resolve) => (release = () => resolve()));
  setTimeout(release, LONGEST_PRESS_MS);
}

addEventListener("pointerdown", begin, { capture: true });
for (const end of ["click", "pointercancel"]) addEventListener(end, () => release(), { capture: true });

// A move puts new buttons where the old ones were, so a double press would make two moves.
// In `root`, whatever matches `selector` ignores a second click or tap, and a key that is held.
export function ignoreDoublePresses(root, selector) {
  let last = null;
  const ignore = (event) => {
    if (!event.target.closest(selector)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Browsers do not all count taps, so `detail` only tells a pointer from a key.
  const onClick = (event) => {
    if (!event.detail) return;
    const isSoon = last && event.timeStamp - last.timeStamp < DOUBLE_PRESS_MS;
    if (isSoon && Math.hypot(event.x - last.x, event.y - last.y) < SAME_PLACE_PX) ignore(event);
    else last = event;
  };
  const onKey = (event) => event.repeat && event.key === "Enter" && ignore(event);
  root.addEventListener("click", onClick, { capture: true });
  root.addEventListener("keydown", onKey, { capture: true });
}
