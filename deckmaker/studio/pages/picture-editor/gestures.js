// Turns a mouse, fingers and keys into the two things that can be done on the stage.
//
// `tool.draws()` says whether one pointer draws, or else pans. Places are in the screen's pixels.
//   move(shift, factor, about), then settle(runName)     pans and zooms
//   trace(place) again and again, then finish() or drop()   draws
//   hover(place)                                          shows the brush, or with null hides it

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };
const [STEP, LONG_STEP] = [6, 30];
const WHEEL_TO_DOUBLE = 400;

const placeOf = (event) => [event.clientX, event.clientY];
const minus = (to, from) => [to[0] - from[0], to[1] - from[1]];
const middle = (places) =>
  [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
const spread = (places) => Math.max(1, Math.hypot(...minus(places[0], places.at(-1))));

export function followPointers(element, tool) {
  const pressed = new Map();
  let isDrawing = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    // A second finger means a pinch, so what the first has drawn was not meant.
    tool.drop();
    isDrawing = pressed.size === 1 && event.button === 0 && tool.draws();
    if (isDrawing) tool.trace(placeOf(event));
  });
  element.addEventListener("pointermove", (event) => {
    tool.hover(placeOf(event));
    if (!pressed.has(event.pointerId)) return;
    const before = [...pressed.values()];
    const after = [...pressed.set(event.pointerId, placeOf(event)).values()];
    if (isDrawing) return tool.trace(placeOf(event));
    tool.move(minus(middle(after), middle(before)), spread(after) / spread(before), middle(after));
  });
  for (const [type, end] of Object.entries({ pointerup: tool.finish, pointercancel: tool.drop }))
    element.addEventListener(type, (event) => {
      if (pressed.delete(event.pointerId) && !pressed.size) (isDrawing ? end : tool.settle)();
    });
  element.addEventListener("pointerleave", () => tool.hover(null));

  function wheel(event) {
    event.preventDefault();
    tool.move([0, 0], 2 ** (-event.deltaY / WHEEL_TO_DOUBLE), placeOf(event));
    tool.settle("wheel");
  }
  element.addEventListener("wheel", wheel, { passive: false });
}

// The arrows pan, or move a pen that Space puts down and lifts.
export function followKeys(element, tool) {
  let offset = [0, 0]; // The pen's, from the middle.

  function pen() {
    const { x, y, width, height } = element.getBoundingClientRect();
    const reach = [width / 2, height / 2];
    offset = offset.map((length, axis) => Math.min(Math.max(length, -reach[axis]), reach[axis]));
    return [x + reach[0] + offset[0], y + reach[1] + offset[1]];
  }

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const shift = ARROWS[event.key]?.map((sign) => sign * (event.shiftKey ? LONG_STEP : STEP));
    if (shift && tool.draws()) {
      offset = [offset[0] + shift[0], offset[1] + shift[1]];
      if (tool.isTracing()) tool.trace(pen());
    } else if (shift || ZOOM_KEYS[event.key]) {
      tool.move(shift ?? [0, 0], ZOOM_KEYS[event.key] ?? 1, tool.draws() ? pen() : null);
      tool.settle("keys");
    } else if (event.key === " " && tool.draws()) {
      if (!event.repeat) (tool.isTracing() ? tool.finish : tool.trace)(pen());
    } else if (event.key === "Escape" && tool.isTracing()) tool.drop();
    else return;
    event.preventDefault();
    tool.hover(pen());
  });
  element.addEventListener("focus", () => element.matches(":focus-visible") && tool.hover(pen()));
  element.addEventListener("blur", tool.finish);
}
