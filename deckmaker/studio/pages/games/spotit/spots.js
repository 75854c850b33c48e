// The symbols on a card, as places to mark and to press.

import { h, svg } from "../../dom.js";

// A card with an overlay, which is drawn in millimetres from the card's centre.
export function overlaid({ width, height, image, faces }, number, overlay) {
  const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
  return h(
    "div",
    { class: "overlaid" },
    image(number),
    svg("svg", { viewBox }, overlay(faces.get(number).spots)),
  );
}

const middleOf = ({ hull }) =>
  [0, 1].map((axis) => hull.reduce((sum, point) => sum + point[axis], 0) / hull.length);

// A symbol's outline, with room around its ink.
export function widened(spot, by) {
  const [x0, y0] = middleOf(spot);
  return spot.hull.map(([x, y]) => {
    const share = by / Math.hypot(x - x0, y - y0);
    return [x + (x - x0) * share, y + (y - y0) * share];
  });
}

export const badge = (spot, text) =>
  svg(
    "g",
    { class: "badge", transform: `translate(${middleOf(spot)})`, "aria-hidden": true },
    svg("circle", { r: 3.6 }),
    svg("text", { y: 1.3 }, text),
  );
