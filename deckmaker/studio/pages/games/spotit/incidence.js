// The grid of which symbols are on which cards.

import { svg } from "../../dom.js";

// The rows of the `chosen` cards are framed, and so is the column of the `shared` point.
export function incidence({ rows, points }, chosen, shared, choose) {
  const [width, height] = [points.length, rows.length];
  const line = ({ number, points: onCard }, y) =>
    svg(
      "g",
      { class: chosen.includes(number) ? "chosen" : null, onclick: () => choose(number) },
      svg("rect", { class: "row", y, width, height: 1 }, svg("title", {}, `Card ${number}`)),
      onCard.map((x) =>
        svg(
          "rect",
          { class: "cell", x: x + 0.1, y: y + 0.1, width: 0.8, height: 0.8 },
          svg("title", {}, `Card ${number}: ${points[x]}`),
        ),
      ),
    );
  return svg(
    "svg",
    {
      class: "incidence",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": `Incidence grid of ${height} cards and ${width} symbols`,
    },
    rows.map(line),
    shared != null && svg("rect", { class: "column", x: shared, width: 1, height }),
  );
}
