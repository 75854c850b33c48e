// Drags and pinches. One pointer moves a symbol or swings its handle; a second turns and resizes.

import { moved, twisted } from "./moves.js";

const SLACK_PIXELS = 3; // A press that strays no farther than this only chooses.

function middle(points) {
  const [a, b = a] = points;
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

// `grasp(event)` gives the { place, byHandle } under a first pointer, if any. `follow(place)` hears
// of each movement, and `release(place)` of the last, or of null if there was none to keep.
export function watchGestures(surface, { grasp, follow, release }) {
  const pointers = new Map();
  let hold = null;

  const points = () => {
    const toCard = surface.getScreenCTM().inverse();
    return [...pointers.values()].map((point) => point.matrixTransform(toCard));
  };
  const track = ({ pointerId, clientX, clientY }) =>
    pointers.set(pointerId, new DOMPoint(clientX, clientY));
  const regrip = () => Object.assign(hold, { start: hold.place, from: points() });

  function placeNow() {
    const { start, from, byHandle } = hold;
    const to = points();
    if (byHandle) return twisted(start, [start, from[0]], [start, to[0]]);
    const shifted = moved(start, middle(to).x - middle(from).x, middle(to).y - middle(from).y);
    return to.length > 1 ? twisted(shifted, from, to) : shifted;
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || pointers.size > 1) return;
    hold ??= grasp(event);
    if (!hold) return;
    event.preventDefault();
    surface.setPointerCapture(event.pointerId);
    track(event);
    regrip();
  });

  surface.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    hold.hasMoved ||= Math.hypot(event.clientX - last.x, event.clientY - last.y) > SLACK_PIXELS;
    if (!hold.hasMoved) return;
    track(event);
    follow((hold.place = placeNow()));
  });

  for (const name of ["pointerup", "pointercancel"])
    surface.addEventListener(name, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (pointers.size) return regrip();
      const { place, hasMoved } = hold;
      hold = null;
      release(hasMoved && name === "pointerup" ? place : null);
    });
}
