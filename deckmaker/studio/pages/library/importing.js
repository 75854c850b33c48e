// A .deck file becomes a new deck in the library, and is opened.

import { upload } from "../api.js";
import { mayLeaveDeck, notify, openSaved } from "./saving.js";

let showDeck = () => {};
let turn = Promise.resolve();
let waiting = 0;
let problems = [];

export const onImport = (listener) => (showDeck = listener);

async function importOne(file) {
  notify(`Opening ${file.name}…`);
  const { id } = await upload("library", file);
  if (!(await mayLeaveDeck())) return;
  await openSaved(id);
  showDeck();
}

// Of several files, each joins the library and the last stays open. None hides another's problem.
export function importDeck(file) {
  if (!waiting++) problems = [];
  turn = turn
    .then(() => importOne(file))
    .catch((error) => void problems.push(error.message))
    .then(() => {
      if (!--waiting) notify(problems.join(" "));
    });
}
