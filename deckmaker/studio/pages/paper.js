// The paper, as a list with room for any other size.

import { h } from "./dom.js";
import { errorPlace } from "./fields.js";

const NAMES = { a4: "A4", letter: "US Letter", legal: "US Legal", a3: "A3", a5: "A5" };
const OTHER = "other";

export function paperField(option, value, set) {
  const current = value ?? option.default;
  const isNamed = option.choices.includes(current);
  const size = h("input", {
    type: "text",
    value: isNamed ? "" : current,
    hidden: isNamed,
    placeholder: "12x18in",
    "aria-label": "Paper size",
    oninput: () => set(size.value.trim()),
  });
  const onchange = () => {
    size.hidden = menu.value !== OTHER;
    if (size.hidden) set(menu.value);
    else size.focus();
  };
  const entry = (name, text, selected) => h("option", { value: name, selected }, text);
  const menu = h(
    "select",
    { id: "field-paper", "data-key": "field-paper", onchange },
    option.choices.map((name) => entry(name, NAMES[name] ?? name, name === current)),
    entry(OTHER, "Another size…", !isNamed),
  );
  const label = h("label", { for: "field-paper" }, option.label);
  return h("div", { class: "field" }, label, menu, size, errorPlace("paper"));
}
