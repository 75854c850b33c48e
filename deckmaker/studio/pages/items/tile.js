// One item's tile. It is brought up to date in place, so that typing in it is never disturbed.

import { button, h, show } from "../dom.js";
import { editPicture } from "../picture-editor/dialog.js";
import { lookSwitch } from "../picture-editor/looks.js";
import { deck } from "../store.js";
import { itemName, rename, shownName, textOf } from "./editing.js";
import { foundPicture } from "./illustrating.js";
import { openMenu } from "./menu.js";
import { grip } from "./ordering.js";
import { pictureOf } from "./pictures.js";

const TEXT_SIZES = { large: 7, medium: 24 }; // By the most characters that each suits.

function put(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function formCell(id, at, kind) {
  const image = h("img", { alt: "", loading: "lazy", draggable: "false" });
  const edit = kind === "file" && button(image, () => editPicture(id, at), { class: "edit" });
  const look = kind === "file" && lookSwitch(id, at);
  const name =
    kind === "set"
      ? h("span", { class: "name" })
      : h(kind === "text" ? "textarea" : "input", {
          class: "name",
          type: kind !== "text" && "text",
          dir: "auto",
          autocomplete: "off",
          "data-key": `name-${at}`,
          oninput: () => rename(id, at, name.value),
          onkeydown: (event) => event.key === "Enter" && !event.isComposing && event.preventDefault(),
        });
  const element = h("div", { class: `form ${kind}` }, edit || image, name, look && look.element);

  function update(item, number) {
    const form = item.forms[at];
    const found = at === 0 && foundPicture(item);
    const [picture, text] = [pictureOf(found || form), shownName(form)];
    image.hidden = !picture;
    if (picture) put(image, "src", picture);
    element.classList.toggle("answer", deck.piles && (form.answer ?? at > 0));
    name.title = text;
    name.hidden = kind === "emoji" && item.forms.some((other) => textOf(other) === text);
    if (kind === "set") return (name.textContent = text);
    if (name.value !== text) name.value = text;
    name.placeholder = kind === "file" ? "No caption" : "Type…";
    name.dataset.size = Object.keys(TEXT_SIZES).find((size) => text.length <= TEXT_SIZES[size]) ?? "";
    put(name, "aria-label", at ? `Form ${at + 1} of item ${number}` : `Name of item ${number}`);
    if (look) look.update(form);
    if (edit) edit.title = edit.ariaLabel = `Edit the picture ${text || form.name}`;
  }
  return { element, update };
}

export function tile(id, remove) {
  const handle = grip(id);
  const more = button("⋯", () => openMenu(id, element), { class: "more", "aria-haspopup": "dialog" });
  const cross = button("×", () => remove(id), { class: "remove" });
  const forms = h("div", { class: "forms" });
  const badges = h("div", { class: "badges" });
  const element = h("li", { "data-id": id }, h("div", { class: "bar" }, handle, more, cross), forms, badges);
  let cells = [];

  function update(item, number, marks) {
    const kinds = item.forms.map((form) => (textOf(form) === undefined ? form.kind : "text"));
    if (forms.dataset.kinds !== String(kinds)) {
      forms.dataset.kinds = String(kinds);
      element.dataset.forms = Math.min(kinds.length, 3);
      cells = kinds.map((kind, at) => formCell(id, at, kind));
      show(forms, cells.map((cell) => cell.element));
    }
    for (const cell of cells) cell.update(item, number);
    if (handle.textContent !== String(number)) handle.textContent = number;
    for (const [control, verb] of [[handle, "Move"], [more, "More for"], [cross, "Remove"]])
      put(control, "aria-label", `${verb} ${itemName(item)}`);
    if (element.dataset.marks === String(marks)) return;
    element.dataset.marks = String(marks);
    show(badges, marks.map((mark) => h("span", { "data-mark": mark }, mark)));
  }
  return { element, update };
}
