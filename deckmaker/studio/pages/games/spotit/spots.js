// The symbols on a card, as places to mark and to press.

import { h, svg } from "../../dom.js";

const HALO_MM = 1.6;

// A card with an overlay, which is drawn in millimetres from the card's centre.
export function overlaid({ width, height, image, faces }, number, overlay = null) {
  const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
  return h(
    "div",
    { class: "overlaid" },
    image(number),
    svg("svg", { viewBox }, overlay?.(faces.get(number).spots)),
  );
}

export const middleOf = ({ hull }) =>
  [0, 1].map((axis) => hull.reduce((sum, point) => sum + point[axis], 0) / hull.length);

// A symbol's outline, with room around its ink.
function widened(spot, by) {
  const [x0, y0] = middleOf(spot);
  return spot.hull.map(([x, y]) => {
    const share = by / Math.hypot(x - x0, y - y0);
    return [x + (x - x0) * share, y + (y - y0) * share];
  });
}

// Pales the whole card but for one symbol.
export function spotlight(cardOutline, spot) {
  const halo = `M${widened(spot, HALO_MM).join(" ")}Z`;
  return [
    svg("path", { class: "shade", d: cardOutline + halo }),
    svg("path", { class: "lit", d: halo }),
  ];
}
