// A block of keys under each player's hand, so that two can share a keyboard.

import { listenWhile } from "../../dom.js";

// Keys are known by where they lie, which browsers name after the American layout.
const BLOCKS = ["QWERASDFZXCV", "UIOPHJKLBNM7"].map((block) =>
  [...block].map((key) => (/\d/.test(key) ? `Digit${key}` : `Key${key}`)),
);

// An opened deck may have more symbols on a card than a block has keys.
export const keyCode = (player, n) => BLOCKS[player][n];

// Only some browsers tell what is printed on the keys.
const layout = await navigator["keyboard"]?.getLayoutMap().catch(() => null);

export const keyCap = (code) => (code ? (layout?.get(code) ?? code.at(-1)).toUpperCase() : "–");

// A key presses the symbol that has its code, for as long as `root` is on the page.
export function listenForKeys(root) {
  listenWhile(root, "keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target.matches("input, textarea, select")) return;
    const target = root.querySelector(`[data-hotkey="${CSS.escape(event.code)}"]`);
    target?.dispatchEvent(new PointerEvent("pointerdown"));
  });
}
