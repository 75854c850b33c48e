// The Make view: the items and options on the left, and the deck as it will print on the right.

import { optionsPanels } from "./options.js";
import { button, h, show } from "./dom.js";
import { errorPlace } from "./fields.js";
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
    takesItems && h("section", { class: "panel" }, itemsPanel(), errorPlace("source")),
    optionsPanels(parts),
  );
  show(root, skip, form, preview.element);
}
