// A click is lost if its button is replaced or moved between the press and the release.

const PRESSABLE = "button:enabled, summary, .samples img";
// A long press may end in a menu or a drag, and never in a click.
const LONGEST_PRESS_MS = 1000;

let press = Promise.resolve();
let release = () => {};

// Resolves once no click is half made, so that the page may change.
export const afterAnyPress = () => press;

function begin({ button, target }) {
  release();
  if (button !== 0 || !target.closest(PRESSABLE)) return;
  press = new Promise((resolve) => (release = () => resolve()));
  setTimeout(release, LONGEST_PRESS_MS);
}

addEventListener("pointerdown", begin, { capture: true });
for (const end of ["click", "pointercancel"]) addEventListener(end, () => release(), { capture: true });
