// Undo and redo as the user meets them: their keys, and the note that says and shows what they did.

import { button, counted, h, show } from "./dom.js";
import { canRedo, canUndo, deck, gameCalled, redo, subscribe, undo, values } from "./store.js";

const NOTE_MS = 8000;
const FLASH = [{ boxShadow: "0 0 0 0.4rem #ffc20e" }, { boxShadow: "0 0 0 0.4rem transparent" }];
const FLASH_MS = 2500;

// "undo", "redo", or null for any other key.
export function stepAskedFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = (ctrlKey || metaKey) && !altKey && key.toLowerCase();
  if (letter !== "z" && letter !== "y") return null;
  return letter === "y" || shiftKey ? "redo" : "undo";
}

const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

const changedKeys = (one, other) => Object.keys({ ...one, ...other }).filter((key) => differ(one[key], other[key]));

const by = (key, list) => Object.fromEntries(list.map((entry) => [entry[key], entry]));

function itemsChanged(before, after) {
  const [old, now] = [by("id", before), by("id", after)];
  const ids = changedKeys(old, now);
  if (!ids.length) return { words: "moving an item", places: [".tiles"] };
  const [added, removed] = [ids.filter((id) => !old[id]), ids.filter((id) => !now[id])];
  const verb = added.length === ids.length ? "adding" : removed.length === ids.length ? "removing" : "changing";
  const [{ label, name }] = (old[ids[0]] ?? now[ids[0]]).forms;
  const what = ids.length === 1 && (label || name) ? `“${label || name}”` : counted(ids.length, "item");
  return { words: `${verb} ${what}`, places: ids.map((id) => `.tiles [data-id="${CSS.escape(id)}"]`) };
}

// What a step did: in `words`, as selectors of the `places` that show it, and the `cards` it edited.
export function stepBetween(before, after) {
  const { label, options } = gameCalled(after.game);
  if (before.game !== after.game) return { words: `choosing ${label}`, places: ["#games"] };
  if (differ(before.items, after.items)) return itemsChanged(before.items, after.items);
  if (before.piles !== after.piles) return { words: "changing Two piles", places: [".tiles"] };
  if (before.illustrate !== after.illustrate) return { words: "changing the pictures for words", places: [".illustrating"] };
  if (before.name !== after.name) return { words: "naming the deck", places: ["#deck-name"] };
  const names = changedKeys(values(before), values(after));
  const labels = options.filter(({ name }) => names.includes(name)).map(({ label }) => label);
  if (labels.length) {
    const words = `changing ${new Intl.ListFormat("en-GB").format(labels)}`;
    return { words, places: names.map((name) => `#field-${CSS.escape(name)}`) };
  }
  const cards = changedKeys(by("card", before.edits), by("card", after.edits)).map(Number);
  if (!cards.length) return { words: "changing how the cards are made" };
  return { words: `editing ${cards.length > 1 ? counted(cards.length, "card") : `card ${cards}`}`, cards };
}

function pointOut(places = []) {
  const elements = places.flatMap((place) => document.querySelector(place) ?? []);
  for (const element of elements) {
    element.closest("details")?.setAttribute("open", "");
    element.animate(FLASH, FLASH_MS);
  }
  elements[0]?.scrollIntoView({ block: "nearest" });
}

// A modal dialog needs a note of its own, as the page's is then neither seen nor read out.
export function stepNote(parent) {
  const note = parent.appendChild(h("p", { class: "step-note", role: "status" }));
  let timer;
  subscribe((cause, step) => {
    clearTimeout(timer);
    if (!step || (document.querySelector("dialog[open]") ?? document.body) !== parent) return show(note);
    const { words, places } = stepBetween(step.before, step.after);
    const [did, label, again, can] =
      deck === step.before ? ["Undid", "Undo more", undo, canUndo] : ["Redid", "Redo more", redo, canRedo];
    // Showing the change may scroll the header's buttons out of reach.
    show(note, `${did} ${words}.`, can() && button(label, again, { class: "quiet", "data-key": "again" }));
    timer = setTimeout(() => note.matches(":hover, :focus-within") || show(note), NOTE_MS);
    // By then the other listeners have drawn the deck.
    queueMicrotask(() => pointOut(places));
  }, note);
}
