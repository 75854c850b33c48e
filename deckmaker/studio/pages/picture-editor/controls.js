// The buttons and sliders beside the stage.

import { button, choices, h, show } from "../dom.js";
import { MOST_ZOOM } from "./geometry.js";

const SHAPES = Object.entries({
  sticker: "Sticker",
  circle: "Circle",
  oval: "Oval",
  square: "Square",
  rounded: "Rounded",
  whole: "Whole",
  cut: "Cut out",
});
const TOOLS = Object.entries({ outline: "Outline", keep: "Keep", remove: "Remove", move: "Move" });
const ZOOM_STEPS = 60;

function slider(label, min, max, slide) {
  const input = h("input", { type: "range", min, max, oninput: () => slide(input.valueAsNumber) });
  return [input, h("label", { class: "slider" }, h("b", {}, label), input)];
}

export function controlsFor(editor, changed) {
  const [shapes, tools] = [h("div"), h("div")];
  const [zoom, zoomRow] = slider("Zoom", 0, ZOOM_STEPS, (step) => {
    editor.move([0, 0], MOST_ZOOM ** (step / ZOOM_STEPS) / editor.zoom());
    editor.settle("slider");
  });
  const [brush, brushRow] = slider("Brush", 6, 80, (width) => (editor.brush = width));
  brush.value = editor.brush;
  const turning = h(
    "div",
    { class: "turning" },
    button("Turn left", () => editor.turn(-1)),
    button("Turn right", () => editor.turn(1)),
  );
  const element = h("div", { class: "dials" }, shapes, tools, brushRow, zoomRow, turning);
  let shown = "";

  function chooseTool(tool) {
    editor.tool = tool;
    changed();
  }

  function update() {
    zoom.value = (ZOOM_STEPS * Math.log(editor.zoom())) / Math.log(MOST_ZOOM);
    zoom.ariaValueText = `${editor.zoom().toFixed(1)} times`;
    // A button that was replaced between press and release would lose its click.
    if (shown === (shown = `${editor.shape()} ${editor.tool}`)) return;
    tools.hidden = brushRow.hidden = !editor.isCutting();
    brush.disabled = !["keep", "remove"].includes(editor.tool);
    show(shapes, choices("Shape", SHAPES, editor.shape(), editor.chooseShape, "pills shapes"));
    show(tools, choices("Tool", TOOLS, editor.tool, chooseTool));
  }
  return { element, update };
}
