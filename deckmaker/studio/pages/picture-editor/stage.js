// Draws the whole picture, dimmed except for what prints. Its units are the upright picture's pixels.

import { show, svg } from "../dom.js";
import { boxOf } from "./geometry.js";

const CORNERS = { square: 0.1, whole: 0.1, rounded: 0.25 }; // As in pictures/framing.py.
const [ROOM_TO_FRAME, ROOM_TO_CUT] = [1.3, 1.06];

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

// `original` is an image that has loaded.
export function stageFor({ src, naturalWidth, naturalHeight }) {
  const size = [naturalWidth, naturalHeight];
  const longerSide = Math.max(...size);
  const pixels = (shares) => shares.map((share, at) => share * size[at % 2]);
  const picture = (attributes) => svg("image", { href: src, width: size[0], height: size[1], ...attributes });
  const mask = svg("mask", { id: "what-prints" });
  const [marks, trail] = [svg("g"), svg("g")];
  const brush = svg("circle", { class: "brush" });
  const scene = svg("g", {}, mask, picture({ class: "dimmed" }));
  const bright = svg("g", { mask: "url(#what-prints)" });
  bright.append(svg("rect", { width: size[0], height: size[1], fill: "#fff" }), picture());
  scene.append(bright, marks, trail, brush);
  const element = svg("svg", { "aria-hidden": true }, scene);

  function rectangle(box) {
    const [left, top, right, bottom] = pixels(box);
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  function lookAt(frame, turns, room) {
    const { width, height } = rectangle(boxOf(frame));
    const [across, down] = (turns % 2 ? [height, width] : [width, height]).map((side) => side * room);
    const [x, y] = pixels(frame.centre);
    set(element, { viewBox: `${-across / 2} ${-down / 2} ${across} ${down}` });
    set(scene, { transform: `rotate(${90 * turns}) translate(${-x} ${-y})` });
  }

  function showFrame(frame, shape, turns) {
    const box = rectangle(boxOf(frame));
    const corner = shape ? CORNERS[shape] * Math.min(box.width, box.height) : 0;
    const [rx, ry] = Number.isNaN(corner) ? [box.width / 2, box.height / 2] : [corner, corner];
    lookAt(frame, turns, ROOM_TO_FRAME);
    show(mask, svg("rect", { ...box, rx, ry, fill: "#fff" }));
    show(marks, svg("rect", { ...box, rx, ry, class: "frame" }));
  }

  // The server's cut-out has been turned, and the scene will turn it again.
  function showSubject({ subject, window, turns }) {
    const { x, y, width, height } = rectangle(window);
    const [across, down] = turns % 2 ? [height, width] : [width, height];
    const transform = `translate(${x + width / 2} ${y + height / 2}) rotate(${-90 * turns})`;
    const place = { x: -across / 2, y: -down / 2, width: across, height: down, transform };
    show(mask, subject && svg("image", { href: subject, preserveAspectRatio: "none", ...place }));
  }

  const points = (spots) => spots.map(pixels).join(" ");

  function loop(outline) {
    if (outline.length !== 2) return svg("polygon", { class: "outline", points: points(outline) });
    const [[left, top], [right, bottom]] = outline;
    return loop([[left, top], [right, top], [right, bottom], [left, bottom]]);
  }

  function stroke({ keep, remove, width = 0.02 }) {
    const spots = keep ?? remove;
    const attributes = { points: points([spots[0], ...spots]), "stroke-width": width * longerSide };
    return svg("polyline", { class: keep ? "keep" : "remove", ...attributes });
  }

  const drawn = ({ outline = null, strokes = [] }) => [outline && loop(outline), strokes.map(stroke)];

  function spotAt([x, y]) {
    const place = new DOMPoint(x, y).matrixTransform(scene.getScreenCTM().inverse());
    return [place.x / size[0], place.y / size[1]];
  }

  // The share of the picture's longer side that so many of the screen's pixels cover.
  function shareOf(length) {
    const { a, b } = scene.getScreenCTM();
    return length / Math.hypot(a, b) / longerSide;
  }

  function showBrush(place, width) {
    const [cx, cy] = place ? pixels(spotAt(place)) : [0, 0];
    set(brush, { cx, cy, r: place ? (width * longerSide) / 2 : 0 });
  }

  return {
    element,
    spotAt,
    shareOf,
    showBrush,
    showFrame,
    showSubject,
    showView: (view, turns) => lookAt(view, turns, ROOM_TO_CUT),
    showMarks: (adjust) => show(marks, drawn(adjust)),
    showTrail: (adjust) => show(trail, drawn(adjust)),
  };
}
