// Opens a deck that was exported, edited or typed, and closes it again.

import { upload } from "./api.js";
import { button, h } from "./dom.js";
import { filePicker } from "./fields.js";
import { game, opened } from "./store.js";

export function openingPanel(go) {
  if (opened()) return openedPanel(go);
  const problem = h("p", { class: "error", role: "alert" });
  const open = async ([file]) => {
    try {
      const deck = await upload("decks", file);
      go({ game: deck.game, opened: { ...deck, values: {}, source: "deck" } });
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  const picker = filePicker("Open a deck (JSON)…", open, { accept: ".json" });
  return h("div", { class: "opening" }, picker, problem);
}

function openedPanel(go) {
  const recorded = game()
    .options.filter(({ isRecorded }) => isRecorded)
    .map((option) => [option.label, option.default].filter(Boolean).join(": "));
  const close = button("Close the deck", () => go({ opened: null }));
  return h(
    "section",
    { class: "panel opened" },
    h("div", { class: "inline" }, h("h2", {}, opened().name), close),
    recorded.length > 0 && h("small", {}, `It records ${recorded.join("; ")}.`),
  );
}
