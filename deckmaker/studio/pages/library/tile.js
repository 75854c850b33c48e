// One deck in the list, saved or deleted.

import { button, counted, h, oncePerClick, show } from "../dom.js";
import { gameCalled } from "../store.js";
import { entryPath } from "./saving.js";

export const titleOf = (saved) => saved.name.trim() || saved.title || `Untitled ${gameCalled(saved.game).label}`;

function when(seconds) {
  const date = new Date(seconds * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return isToday
    ? date.toLocaleTimeString([], { timeStyle: "short" })
    : date.toLocaleDateString([], { dateStyle: "medium" });
}

function facts(saved, event = "") {
  const { label, takesItems } = gameCalled(saved.game) ?? {};
  const items = takesItems && saved.count > 0 && counted(saved.count, "item");
  return [label, items, event + when(saved.time)].filter(Boolean).join(" · ");
}

function nameField(saved, finish) {
  const input = h("input", { type: "text", value: saved.name, "aria-label": "New name" });
  input.dataset.draft = "";
  input.addEventListener("keydown", (event) => event.key === "Escape" && finish(saved.name));
  const onsubmit = (event) => {
    event.preventDefault();
    finish(input.value.trim());
  };
  const ok = h("button", { "data-key": `Rename-${saved.id}` }, "OK");
  return h("form", { class: "inline", onsubmit }, input, ok);
}

export function deletedRow(saved, restore) {
  const title = titleOf(saved);
  return h(
    "li",
    {},
    button("Restore", oncePerClick(() => restore(saved)), { "aria-label": `Restore ${title}`, "data-next": true }),
    h("b", {}, title),
    h("small", {}, facts(saved, "deleted ")),
  );
}

// Each of the `actions` takes the deck, and `rename` its new name too.
export function tile(saved, actions) {
  const title = titleOf(saved);
  const action = (label, act) =>
    button(label, oncePerClick(() => act(saved)), {
      class: "quiet",
      "aria-label": `${label} ${title}`,
      "data-key": `${label}-${saved.id}`,
    });
  const row = h("div", { class: "deck-actions" });
  if (saved.problem) {
    show(row, action("Delete", actions.remove));
    const about = [h("b", {}, title), h("p", { class: "error" }, saved.problem)];
    return h("li", { class: "panel" }, h("div", { class: "unreadable" }, about), row);
  }

  function askForName() {
    row.replaceChildren(nameField(saved, (name) => actions.rename(saved, name)));
    row.querySelector("input").select();
    row.querySelector("input").focus();
  }

  show(
    row,
    action("Rename", askForName),
    action("Duplicate", actions.duplicate),
    action("Export", actions.export),
    action("Back up", actions.backUp),
    action("Delete", actions.remove),
  );
  const src = saved.hasThumbnail ? `/api/${entryPath(saved.id)}/thumbnail` : "/studio/logo.svg";
  const face = [
    h("img", { src, alt: "", loading: "lazy", class: !saved.hasThumbnail && "blank" }),
    h("b", {}, title),
    h("small", {}, facts(saved)),
  ];
  const attributes = { class: "open-deck", "aria-label": `Open ${title}` };
  return h("li", { class: "panel" }, button(face, () => actions.open(saved), attributes), row);
}
