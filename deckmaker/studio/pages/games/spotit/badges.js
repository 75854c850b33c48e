// Small labels that stand beside a card's symbols and point at them.

import { svg } from "../../dom.js";
import { middleOf } from "./spots.js";

// A badge is drawn for a card 100 mm across, and scaled. Its tip lies REACH from its centre.
const RADIUS = 3.2;
const REACH = 4.4;
const KEY = { x: -2.7, y: -2.7, width: 5.4, height: 5.4, rx: 0.8 };

// Each takes the place around its own symbol that has the most room. `label(spot, n)` is its text.
// A key is a yellow square, unlike the round letter of a card's pile.
export function badges({ width, height }, spots, label, { areKeys = false } = {}) {
  const scale = Math.min(width, height) / 100;
  const taken = [];
  const room = ({ x, y }) =>
    Math.min(
      width / 2 - Math.abs(x),
      height / 2 - Math.abs(y),
      ...spots.map(({ hull }) => distanceFrom(hull, x, y)),
      ...taken.map((other) => Math.hypot(x - other.x, y - other.y) - RADIUS * scale),
    );
  return spots.map((spot, n) => {
    const places = around(spot, REACH * scale);
    const rooms = places.map(room);
    const place = places[rooms.indexOf(Math.max(...rooms))];
    taken.push(place);
    return svg(
      "g",
      {
        class: "badge",
        transform: `translate(${place.x} ${place.y}) scale(${scale})`,
        "aria-hidden": true,
      },
      svg("path", { d: `M0 -3L${-REACH - 0.4} 0L0 3Z`, transform: `rotate(${place.degrees})` }),
      areKeys ? svg("rect", KEY) : svg("circle", { r: RADIUS }),
      svg("text", { y: 1.3 }, label(spot, n)),
    );
  });
}

// Each side of a polygon, as its start and its run.
const sides = (hull) =>
  hull
    .map(([x, y], n) => [x, y, hull.at(n - 1)[0] - x, hull.at(n - 1)[1] - y])
    .filter(([, , dx, dy]) => dx || dy);

// Places that lie `reach` outside a symbol, with the direction in which each lies from it.
function around(spot, reach) {
  const [x0, y0] = middleOf(spot);
  return sides(spot.hull).flatMap(([x, y, dx, dy]) => {
    const outwards = Math.sign((x - x0) * dy - (y - y0) * dx);
    const angle = Math.atan2(-dx * outwards, dy * outwards);
    const count = Math.ceil((2 * Math.hypot(dx, dy)) / reach);
    return Array.from({ length: count }, (_, n) => ({
      x: x + (dx * (n + 0.5)) / count + reach * Math.cos(angle),
      y: y + (dy * (n + 0.5)) / count + reach * Math.sin(angle),
      degrees: (angle * 180) / Math.PI,
    }));
  });
}

// From a convex polygon's edge to a point. Inside the polygon, it is negative.
function distanceFrom(hull, px, py) {
  const turns = new Set();
  let least = Infinity;
  for (const [x, y, dx, dy] of sides(hull)) {
    const along = ((px - x) * dx + (py - y) * dy) / (dx * dx + dy * dy);
    const share = Math.max(0, Math.min(1, along));
    least = Math.min(least, Math.hypot(px - x - dx * share, py - y - dy * share));
    turns.add((px - x) * dy > (py - y) * dx);
  }
  return turns.size === 1 ? -least : least;
}
