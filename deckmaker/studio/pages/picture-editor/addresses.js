// Where the server shows a picture.

import { values } from "../store.js";

const TREATING = ["crop", "background", "ink"];

// The part of an address that says how a file form is treated in this deck.
export function treated({ adjust = null }) {
  const query = Object.entries(values()).filter(([name]) => TREATING.includes(name));
  if (adjust) query.push(["adjust", JSON.stringify(adjust)]);
  return new URLSearchParams(query);
}

// A small picture of a file form, as it will print.
export const thumbnailOf = (form) => `/api/pictures/${form.token}.png?${treated(form)}`;
