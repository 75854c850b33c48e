// Where the picture of any form is found.

import { thumbnailOf } from "../picture-editor/addresses.js";

const EMOJI = /\p{Emoji_Presentation}|\p{Extended_Pictographic}|\u20e3/u;

const DRAWING = /^drawings\/[a-z-]+\.svg$/;

// One of our own drawings counts as one.
export const isEmoji = (text) =>
  DRAWING.test(text) || (EMOJI.test(text) && [...new Intl.Segmenter().segment(text)].length === 1);

// Null, for a word.
export function pictureOf(form) {
  if (form.kind === "file") return thumbnailOf(form);
  if (form.kind === "set")
    return `/api/themes/${form.set}/picture?${new URLSearchParams({ name: form.name })}`;
  const text = form.name.trim();
  return isEmoji(text) ? `/api/emoji/${encodeURIComponent(text)}.svg` : null;
}
