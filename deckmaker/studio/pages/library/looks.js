// How a saved deck looks. It is kept from the latest preview, so the server draws nothing more.

import { get, upload } from "../api.js";
import { h, show } from "../dom.js";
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

// A deck is none the worse without them, and whatever stops them also stops saving, which says so.
export async function keepLooks({ cards, sheet }) {
  const id = tab.entry?.id;
  await save();
  if (!id || id !== tab.entry?.id || tab.isUnsaved) return;
  await Promise.allSettled([
    reduced(cards[0]).then((png) => upload(`${entryPath(id)}/thumbnail`, png)),
    upload(`${entryPath(id)}/preview`, new Blob([JSON.stringify({ cards, sheet })])),
  ]);
}

// The looks of a custom deck's cards when it was last downloaded, or null if it never was.
export const lastDownload = async () =>
  tab.entry ? get(`${entryPath(tab.entry.id)}/download`).catch(() => null) : null;

export async function keepDownload(looks) {
  const id = tab.entry?.id;
  await save();
  if (id) await upload(`${entryPath(id)}/download`, new Blob([JSON.stringify(looks)])).catch(() => null);
}

// Stands in for the first preview, which has every photo to read.
export async function showLastLooks(pictures) {
  const last = tab.entry && (await get(`${entryPath(tab.entry.id)}/preview`).catch(() => null));
  if (!last || pictures.children.length) return;
  const image = (src) => h("img", { src, alt: "" });
  show(
    pictures,
    h("figure", { class: "sheet" }, image(last.sheet)),
    h("div", { class: "samples" }, last.cards.map(image)),
  );
}
