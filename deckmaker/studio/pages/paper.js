// The paper, as a list with room for any other size.

import { h, select } from "./dom.js";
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
  const choose = (name) => {
    size.hidden = name !== OTHER;
    if (size.hidden) set(name);
    else size.focus();
  };
  const papers = [...option.choices.map((name) => [name, NAMES[name] ?? name]), [OTHER, "Another size…"]];
  const menu = select({ id: "field-paper", "data-key": "field-paper" }, papers, isNamed ? current : OTHER, choose);
  const label = h("label", { for: "field-paper" }, option.label);
  return h("div", { class: "field" }, label, menu, size, errorPlace("paper"));
}
