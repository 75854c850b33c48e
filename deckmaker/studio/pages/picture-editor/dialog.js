// The dialog in which one picture is edited.

import { button, h } from "../dom.js";
import { deck } from "../store.js";
import { thumbnailOf } from "./addresses.js";

export function editPicture(itemId, formIndex) {
  const form = deck.items.find(({ id }) => id === itemId).forms[formIndex];
  const dialog = h(
    "dialog",
    { "aria-label": "Edit a picture", onclose: () => dialog.remove() },
    h("img", { src: thumbnailOf(form), alt: form.name }),
    button("Done", () => dialog.close()),
  );
  document.body.append(dialog);
  dialog.showModal();
}
