// What each move does to a place: { x, y, size, angle, pinned }, in millimetres and degrees.

import { clamp } from "../dom.js";

const NUDGE = 0.5;
const TURN = 3;
const GROWTH = 1.05;
const WITH_SHIFT = 5;
const LEAST_SIZE = 3;

// A symbol that was placed by hand is pinned, so that repacking does not undo the work.
export const moved = (place, x, y) => ({ ...place, x: place.x + x, y: place.y + y, pinned: true });

const turned = (place, degrees) => ({
  ...place,
  angle: ((((place.angle + degrees) % 360) + 540) % 360) - 180,
  pinned: true,
});

const grown = (place, factor) => ({ ...place, size: place.size * factor, pinned: true });

// Turns and resizes as the line between two points does in going from `before` to `after`.
export function twisted(place, before, after) {
  const [[a, b], [c, d]] = [before, after];
  const degrees = (p, q) => (Math.atan2(q.y - p.y, q.x - p.x) * 180) / Math.PI;
  const length = (p, q) => Math.max(Math.hypot(q.x - p.x, q.y - p.y), 1);
  return grown(turned(place, degrees(c, d) - degrees(a, b)), length(c, d) / length(a, b));
}

// Keeps a symbol where it can be seen and taken hold of again.
export const withinReach = (place, { width, height }) => ({
  ...place,
  x: clamp(place.x, -width / 2, width / 2),
  y: clamp(place.y, -height / 2, height / 2),
  size: clamp(place.size, LEAST_SIZE, Math.hypot(width, height)),
});

export const STEPS = {
  "Turn left": (place) => turned(place, -TURN * WITH_SHIFT),
  "Turn right": (place) => turned(place, TURN * WITH_SHIFT),
  Smaller: (place) => grown(place, 1 / GROWTH),
  Larger: (place) => grown(place, GROWTH),
};

const KEYS = {
  arrowleft: (place, times) => moved(place, -NUDGE * times, 0),
  arrowright: (place, times) => moved(place, NUDGE * times, 0),
  arrowup: (place, times) => moved(place, 0, -NUDGE * times),
  arrowdown: (place, times) => moved(place, 0, NUDGE * times),
  l: (place, times) => turned(place, -TURN * times),
  r: (place, times) => turned(place, TURN * times),
  "+": STEPS.Larger,
  "=": STEPS.Larger,
  "-": STEPS.Smaller,
  p: (place) => ({ ...place, pinned: !place.pinned }),
};

// The place after a key press, if the key does anything.
export function afterKey(place, { key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  return KEYS[key.toLowerCase()]?.(place, shiftKey ? WITH_SHIFT : 1);
}
