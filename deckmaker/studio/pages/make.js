// The Make view: the items and options on the left, and the deck as it will print on the right.

import { optionsPanels } from "./options.js";
import { button, h, show } from "./dom.js";
import { errorPlace, filePicker } from "./fields.js";
import { giftButton } from "./gift.js";
import { takeFiles } from "./items/files.js";
import { notices } from "./items/notices.js";
import { itemsPanel } from "./items/panel.js";
import { previewPanel } from "./preview.js";
import { game, setValues, subscribe, tab, values } from "./store.js";

function earlierLook() {
  const renew = button("Use today’s look", () => setValues({ edition: "" }));
  const element = h("p", {}, "This deck prints as it did when it was saved. ", renew);
  const draw = () => (element.hidden = Number(values().edition) !== 1);
  draw();
  subscribe(draw, element);
  return element;
}

export function make(root, parts) {
  const { about, label, takesItems } = game();
  const form = h("form", { class: "controls", onsubmit: (event) => event.preventDefault() });
  const preview = previewPanel(form, parts);
  const options = optionsPanels(parts);
  const skip = button("Skip to the download", preview.focus, { class: "skip" });
  show(
    form,
    h("div", { class: "about" }, h("p", {}, h("b", {}, `${label}: `), about), giftButton()),
    errorPlace("form"),
    notices(),
    earlierLook(),
    takesItems && h("section", { class: "panel" }, itemsPanel(options.captions), errorPlace("source")),
    options.element,
    filePicker("Open a deck (JSON)…", takeFiles, { accept: ".json,.deck" }),
  );
  show(root, skip, form, preview.element);
  root.querySelector(".lesson")?.toggleAttribute("open", tab.goal === "lesson");
}
