// The Make view: the items and options on the left, and the deck as it will print on the right.

import { optionsPanels } from "./options.js";
import { button, h, show } from "./dom.js";
import { errorPlace, filePicker } from "./fields.js";
import { takeFiles } from "./items/files.js";
import { notices } from "./items/notices.js";
import { itemsPanel } from "./items/panel.js";
import { previewPanel } from "./preview.js";
import { game } from "./store.js";

export function make(root, parts) {
  const { about, label, takesItems } = game();
  const form = h("form", { class: "controls", onsubmit: (event) => event.preventDefault() });
  const preview = previewPanel(form, parts);
  const skip = button("Skip to the download", preview.focus, { class: "skip" });
  show(
    form,
    h("p", { class: "about" }, h("b", {}, `${label}: `), about),
    errorPlace("form"),
    notices(),
    takesItems && h("section", { class: "panel" }, itemsPanel(), errorPlace("source")),
    optionsPanels(parts),
    filePicker("Open a deck (JSON)…", takeFiles, { accept: ".json,.deck" }),
  );
  show(root, skip, form, preview.element);
}
