// Where the server shows a picture.

import { tokenOf } from "../api.js";
import { treatment } from "../store.js";

const LONGEST_QUERY = 60_000; // The server reads an address of up to 65,536 characters.

// The part of an address that says how a file form is treated in this deck.
function treated({ adjust = null, mask = null }, of = undefined) {
  const query = treatment(of);
  if (mask) query.push(["mask", tokenOf(mask)]);
  if (adjust) query.push(["adjust", JSON.stringify(adjust)]);
  return String(new URLSearchParams(query));
}

export const fitsAnAddress = (adjust) => treated({ adjust }).length <= LONGEST_QUERY;

// A small picture of a file form, as it will print.
export const thumbnailOf = (form) => `/api/pictures/${tokenOf(form.file)}.png?${treated(form)}`;

// Where to ask for the mask that a file form needs in a deck.
export const maskPath = (form, of) => `pictures/${tokenOf(form.file)}/mask?${treated(form, of)}`;

// All of its picture, upright and untreated.
export const originalOf = (form) => `/api/pictures/${tokenOf(form.file)}/original`;
