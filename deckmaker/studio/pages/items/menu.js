// What else can be done with one item.

import { button, h, openDialog, show } from "../dom.js";
import { filePicker } from "../fields.js";
import { marks } from "../findings.js";
import { closeOnUndo } from "../store.js";
import { emojiPane } from "./built-in.js";
import { addForm, editItem, itemName, itemOf, moveItem, removeForm, setLeftOut, shownName, textForm } from "./editing.js";
import { choosePicture, foundPicture, hasOwnPicture, removePicture, wordOf } from "./illustrating.js";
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
  const word = wordOf(item);
  const withFiles = (use) => act((files) => addPictures(files, (forms) => forms.forEach((form) => use(id, form))));
  const findEmoji = () => {
    show(body, emojiPane(act((form) => addForm(id, form))));
    body.querySelector("input").focus();
  };
  const rotate = () => editItem(id, ({ forms }) => forms.push(forms.shift()));
  const removal = (form, at) =>
    form.kind !== "emoji" && button(`Remove “${shownName(form) || form.name}”`, act(() => removeForm(id, at)));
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
    word && [
      h("h3", {}, "Its picture"),
      emojiPane(act((form) => choosePicture(id, form)), word),
      h(
        "div",
        { class: "buttons" },
        filePicker("A picture of my own…", withFiles(choosePicture)),
        (hasOwnPicture(item) || foundPicture(item)) && button("Remove the picture", act(() => removePicture(id))),
      ),
    ],
    h("h3", {}, "Add another form of it"),
    h(
      "div",
      { class: "buttons" },
      button("A word", act(addWord)),
      (!word || hasOwnPicture(item)) && [filePicker("A picture…", withFiles(addForm)), button("An emoji…", findEmoji)],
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
