// The dialog in which a deck's cards are listed, and one at a time is edited.

import { post } from "../api.js";
import { button, h, openDialog, show } from "../dom.js";
import { deck, limitHistory, subscribe } from "../store.js";
import { stepBetween, stepNote } from "../undoing.js";
import { editor } from "./editor.js";
import { gallery } from "./gallery.js";

const allButEdits = () => JSON.stringify({ ...deck, edits: null });
const editedCards = (before, after) => stepBetween(before, after).cards;

// Opens at the card of that number, or else at the list. Resolves once the dialog has closed.
export function editCards(first = null) {
  const views = h("section");
  const dialog = h("dialog", { class: "card-editor", "aria-label": "Edit a card" }, views);
  let shown = first;
  let madeAs;

  async function open(number) {
    shown = number;
    madeAs = allButEdits();
    // Each view draws into an element of its own, so a late answer for an old one shows nowhere.
    const root = h("div", { "aria-busy": true }, h("p", { class: "empty" }, "Drawing…"));
    const done = button("Done", () => dialog.close(), { class: "primary" });
    if (!views.firstChild) views.append(root);
    try {
      const cards = await post("editor/cards", { project: deck });
      const ways = { cards, open, done, appear };
      await (number === null ? gallery(root, ways) : editor(root, number, ways));
    } catch (error) {
      show(root, h("div", { class: "empty" }, h("p", { class: "error" }, error.message), done));
      appear();
    }

    // The last view stays until this one is ready, and hands it the keyboard's focus.
    function appear() {
      if (shown !== number) return;
      root.removeAttribute("aria-busy");
      show(views, root);
      if (!root.contains(document.activeElement)) root.querySelector("[data-next]")?.focus();
    }
  }

  openDialog(dialog);
  open(first);
  limitHistory(dialog, (before, after) => Boolean(editedCards(before, after)));
  stepNote(dialog);
  subscribe((cause, step) => {
    const cards = step && editedCards(step.before, step.after);
    if (cause === "load") dialog.close();
    else if (shown !== null && cards && !cards.includes(shown)) open(cards[0]);
    else if (shown === null || allButEdits() !== madeAs) open(shown);
  }, dialog);
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
