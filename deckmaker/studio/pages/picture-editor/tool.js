// Joins gestures on the stage to the editor, by turning places on the screen into spots.

import { onPicture, rounded } from "./geometry.js";

const WIDTHS = [0.001, 0.25]; // As in pictures/adjustment.py.
// In the screen's pixels.
const [BETWEEN_POINTS, LEAST_OUTLINE, PEN] = [5, 12, 8];

export function toolFor(editor, stage) {
  let path = []; // Of { place, spot }: the view may be zoomed in the middle of a stroke.
  const draws = () => editor.isCutting() && editor.tool !== "move";

  function width() {
    const share = stage.shareOf(editor.tool === "outline" ? PEN : editor.brush);
    return rounded(Math.min(Math.max(share, WIDTHS[0]), WIDTHS[1]));
  }

  function marks() {
    const spots = path.map(({ spot }) => spot);
    if (editor.tool === "outline") return { outline: spots };
    return { strokes: [{ [editor.tool]: spots, width: width() }] };
  }

  function trace(place) {
    const last = path.at(-1)?.place;
    if (last && Math.hypot(place[0] - last[0], place[1] - last[1]) < BETWEEN_POINTS) return;
    path.push({ place, spot: onPicture(stage.spotAt(place)) });
    stage.showTrail(marks());
  }

  function drop() {
    path = [];
    stage.showTrail({});
  }

  // A slip of the finger must not replace an outline.
  const enclosesSomething = () =>
    [0, 1].every((axis) => {
      const shares = path.map(({ spot }) => spot[axis]);
      return Math.max(...shares) - Math.min(...shares) > stage.shareOf(LEAST_OUTLINE);
    });

  function finish() {
    if (path.length && (editor.tool !== "outline" || enclosesSomething())) editor.mark(marks());
    drop();
  }

  function move(shift, factor, about) {
    const [from, to] = [[0, 0], shift].map(stage.spotAt);
    editor.move([to[0] - from[0], to[1] - from[1]], factor, about ? stage.spotAt(about) : undefined);
  }

  const hover = (place) => stage.showBrush(draws() && place, width());
  return { draws, trace, drop, finish, move, hover, settle: editor.settle, isTracing: () => path.length > 0 };
}
