// A list to type in. Its lines are numbered, as messages cite them, and each can be removed.

import { button, h, show } from "./dom.js";

export function numberedLines(area) {
  const margin = h("div", { class: "margin" });
  const remove = (place) => {
    const lines = area.value.split("\n");
    const { scrollTop } = area;
    lines.splice(place, 1);
    area.value = lines.join("\n");
    area.scrollTop = scrollTop;
    area.dispatchEvent(new Event("input"));
  };
  // These buttons are no tab stops: with a keyboard, editing the text is quicker.
  const label = (line, place) =>
    h(
      "div",
      {},
      line.trim() && [
        button("×", () => remove(place), { "aria-label": `Remove ${line}`, tabindex: -1 }),
        place + 1,
      ],
    );
  const follow = () => (margin.scrollTop = area.scrollTop);
  const draw = () => {
    show(margin, area.value.split("\n").map(label));
    follow();
  };
  area.wrap = "off";
  area.addEventListener("input", draw);
  area.addEventListener("scroll", follow);
  draw();
  return h("div", { class: "lines" }, margin, area);
}
