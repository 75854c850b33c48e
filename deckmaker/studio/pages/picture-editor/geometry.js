// Frames, in the terms of pictures/adjustment.py.
//
// A spot is [across, down] and a box [left, top, right, bottom], as shares of the upright picture.
// A frame is { centre, zoom, extent }, where `extent` is the share that it spans each way at zoom 1.

import { clamp } from "../dom.js";

export const MOST_ZOOM = 20;
export const WHOLE = [0, 0, 1, 1];

export const rounded = (value) => Number(value.toFixed(4));

export const onPicture = (spot) => spot.map((share) => rounded(clamp(share, 0, 1)));

export function frameOf(box) {
  const [left, top, right, bottom] = box;
  const spans = [right - left, bottom - top];
  const zoom = 1 / Math.max(...spans);
  const centre = [(left + right) / 2, (top + bottom) / 2];
  return { centre, zoom, extent: spans.map((span) => span * zoom) };
}

export function boxOf({ centre, zoom, extent }) {
  const [x, y] = centre;
  const [across, down] = extent.map((span) => span / zoom / 2);
  return [x - across, y - down, x + across, y + down];
}

// The frame when its picture is dragged by `shift` and enlarged by `factor` about the spot `fixed`.
// It never leaves the picture.
export function moved(frame, shift, factor = 1, fixed = frame.centre) {
  const zoom = clamp(frame.zoom * factor, 1, MOST_ZOOM);
  const centre = frame.centre.map((share, axis) => {
    const wanted = fixed[axis] + ((share - fixed[axis] - shift[axis]) * frame.zoom) / zoom;
    const half = frame.extent[axis] / zoom / 2;
    return clamp(wanted, half, 1 - half);
  });
  return { ...frame, centre, zoom };
}

export const isSameFrame = (one, other) =>
  String(boxOf(one).map(rounded)) === String(boxOf(other).map(rounded));
