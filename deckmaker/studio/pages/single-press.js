// A move puts new buttons where the old ones were, so a double press would make two moves.

const DOUBLE_PRESS_MS = 500;
const SAME_PLACE_PX = 24;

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
