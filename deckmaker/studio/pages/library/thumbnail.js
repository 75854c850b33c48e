// A deck's thumbnail is a card of its latest preview, so the server draws nothing more for it.

import { upload } from "../api.js";
import { h } from "../dom.js";
import { tab } from "../store.js";
import { entryPath, save } from "./saving.js";

const PIXELS = 360;

async function reduced(src) {
  const image = h("img", { src });
  await image.decode();
  const scale = PIXELS / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * scale));
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// A deck is none the worse without one, and whatever stops it also stops saving, which says so.
export async function keepThumbnail(src) {
  await save();
  if (!tab.entry || tab.isUnsaved) return;
  const path = `${entryPath(tab.entry.id)}/thumbnail`;
  await reduced(src)
    .then((png) => upload(path, png))
    .catch(() => {});
}
