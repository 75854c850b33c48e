// My decks: the saved decks, and all that can be done with one as a whole.

import { get, post } from "../api.js";
import { button, h, show } from "../dom.js";
import { exportDeck } from "../downloads.js";
import { filePicker } from "../fields.js";
import { deck, load, tab } from "../store.js";
import { importDeck } from "./importing.js";
import { entryPath, mayLeaveDeck, openSaved, save, saving } from "./saving.js";
import { deletedRow, tile, titleOf } from "./tile.js";

// `go` leaves this view for another.
export function myDecks(root, go) {
  const news = h("div", { class: "library-news", role: "status" });
  const list = h("ul", { class: "saved-decks" });
  const bin = h("section", { class: "deleted-decks" });
  const where = h("small", {});

  async function refresh() {
    await save();
    if (saving.problem && !list.children.length && !tab.isUnsaved) return;
    const { decks, deleted, folder } = await get("library");
    const tiles = decks.map((saved) => tile(saved, actions));
    show(list, tiles.length ? tiles : h("li", { class: "empty" }, "Decks that you make appear here."));
    const rows = deleted.map((saved) => deletedRow(saved, restore));
    show(bin, rows.length > 0 && [h("h3", {}, "Deleted decks, kept for a week"), h("ul", {}, rows)]);
    show(where, "Your decks are kept in ", h("code", {}, folder));
  }

  // Whatever goes wrong is said, and the list is brought up to date either way.
  const attempt =
    (act) =>
    async (...given) => {
      const report = (error) => show(news, h("p", { class: "error" }, error.message));
      await act(...given).catch(report);
      if (root.isConnected) await refresh().catch(report);
    };

  const ask = ({ id }, what, body = {}) => post(`${entryPath(id)}/${what}`, body);
  const isOpen = ({ id }) => id === tab.entry?.id;

  const restore = attempt(async (saved) => {
    await ask(saved, "restore");
    show(news, h("p", {}, `“${titleOf(saved)}” is back.`));
  });

  const exportAs = (what) =>
    attempt(async (saved) => {
      const whole = isOpen(saved) ? deck : (await get(entryPath(saved.id))).deck;
      show(news);
      await exportDeck(news, whole, what);
    });

  const actions = {
    open: attempt(async (saved) => {
      if (!isOpen(saved) && !(await mayLeaveDeck())) return;
      if (!isOpen(saved) || !tab.isUnsaved) await openSaved(saved.id);
      go("make");
    }),
    rename: attempt(async (saved, name) => {
      if (name === saved.name) return;
      await ask(saved, "rename", { name });
      if (isOpen(saved) && !tab.isUnsaved) await openSaved(saved.id);
    }),
    duplicate: attempt((saved) => ask(saved, "duplicate", { name: `${titleOf(saved)} (copy)` })),
    export: exportAs("shared"),
    backUp: exportAs("project"),
    remove: attempt(async (saved) => {
      await ask(saved, "delete");
      if (isOpen(saved)) load();
      const undo = button("Bring it back", () => restore(saved));
      show(news, h("p", {}, `Deleted “${titleOf(saved)}”.`), undo);
      undo.focus();
    }),
  };

  const startAfresh = attempt(async () => {
    if (!(await mayLeaveDeck())) return;
    load();
    go("start");
  });

  const tools = [
    filePicker("Import a .deck file…", (files) => files.forEach(importDeck), { multiple: true }),
    button("New deck", startAfresh, { class: "primary" }),
  ];
  show(root, h("div", { class: "library-head" }, h("h2", {}, "My decks"), tools), news, list, bin, where);
  attempt(async () => {})();
}
