// What else can be done with one item.

import { button, h, openDialog, show } from "../dom.js";
import { filePicker } from "../fields.js";
import { marks } from "../findings.js";
import { closeOnUndo } from "../store.js";
import { emojiPane } from "./built-in.js";
import { addForm, editItem, itemName, itemOf, moveItem, removeForm, setLeftOut, shownName, textForm } from "./editing.js";
import { candidates, hasIllustration, illustrate } from "./illustrating.js";
import { addPictures } from "./uploading.js";

export function openMenu(id, tile) {
  const item = itemOf(id);
  const act = (action) => (given) => {
    dialog.close();
    action(given);
  };
  const addWord = () => {
    addForm(id, textForm(""));
    tile.querySelector(".form:last-child .name").focus();
  };
  const addFiles = (files) => addPictures(files, (forms) => forms.forEach((form) => addForm(id, form)));
  const usePicture = act(({ name }) => illustrate(id, name));
  const findEmoji = (pick) => () => {
    show(body, emojiPane(pick));
    body.querySelector("input").focus();
  };
  const rotate = () => editItem(id, ({ forms }) => forms.push(forms.shift()));
  const removal = (form, at) =>
    button(form.kind === "emoji" ? "Remove the picture" : `Remove “${shownName(form) || form.name}”`, act(() => removeForm(id, at)));
  const isSpare = !item.left_out && marks[id]?.includes("left out");
  const body = h(
    "div",
    { class: "pane" },
    h(
      "div",
      { class: "buttons" },
      !isSpare && button(item.left_out ? "Put it back" : "Leave it out", act(() => setLeftOut(id, !item.left_out))),
      button(isSpare ? "Move to the front, to use it" : "Move to the front", act(() => moveItem(id, 0))),
    ),
    candidates(item, usePicture),
    hasIllustration(item) && h("div", { class: "buttons" }, button("Search for another picture…", findEmoji(usePicture))),
    h("h3", {}, "Add another form of it"),
    h(
      "div",
      { class: "buttons" },
      button("A word", act(addWord)),
      filePicker("A picture…", act(addFiles)),
      button("An emoji…", findEmoji(act((form) => addForm(id, form)))),
    ),
    item.forms.length > 1 && [
      h("h3", {}, "Its forms"),
      h("div", { class: "buttons" }, button("Change their order", act(rotate)), item.forms.map(removal)),
    ],
  );
  const dialog = h(
    "dialog",
    {
      class: "item-menu",
      "aria-label": itemName(item),
      onclick: (event) => event.target === dialog && event.detail === 1 && dialog.close(),
    },
    h("div", { class: "pane" }, h("h2", { dir: "auto" }, itemName(item)), body, button("Close", () => dialog.close(), { class: "quiet" })),
  );
  openDialog(dialog);
  closeOnUndo(dialog);
}
