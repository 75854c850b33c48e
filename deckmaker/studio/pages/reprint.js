// The dialog in which lost cards are picked by their looks, since they bear no numbers.

import { loadDeck } from "./deck.js";
import { button, counted, h, openDialog, sentence, show } from "./dom.js";
import { closeOnUndo, game } from "./store.js";

// `reprint` is given the numbers of the cards, once the dialog has closed.
export async function chooseLostCards(reprint) {
  const { piece } = game();
  const root = h("div", {}, h("p", { class: "empty" }, "Drawing…"));
  const dialog = h("dialog", { class: "card-editor", "aria-label": `Reprint lost ${piece}s` }, root);
  const cancel = button("Cancel", () => dialog.close());
  openDialog(dialog);
  closeOnUndo(dialog);

  const chosen = new Set();
  const finish = () => {
    dialog.close();
    reprint([...chosen]);
  };
  const done = button("Reprint", finish, { class: "primary", disabled: true });

  function tile(number) {
    const toggle = () => {
      if (!chosen.delete(number)) chosen.add(number);
      element.setAttribute("aria-pressed", String(chosen.has(number)));
      done.disabled = !chosen.size;
      done.textContent = chosen.size ? `Reprint ${counted(chosen.size, piece)}` : "Reprint";
    };
    const element = button(`${sentence(piece)} ${number}`, toggle, { "aria-pressed": false });
    return element;
  }

  try {
    const dealt = await loadDeck({});
    const tiles = dealt.numbers.map(tile);
    const pictures = dealt.showAll(root, [h("h2", {}, `Choose the ${piece}s to print again`), cancel, done], tiles);
    tiles[0].focus();
    await pictures;
  } catch (error) {
    show(root, h("div", { class: "empty" }, h("p", { class: "error" }, error.message), cancel));
  }
}
