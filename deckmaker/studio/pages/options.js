// The options of the Make view: the common ones in view, and the rest folded away.

import { schema } from "./api.js";
import { counts } from "./counts.js";
import { button, checkbox, h, show } from "./dom.js";
import { field } from "./fields.js";
import { paperField } from "./paper.js";
import { change, deck, game, opened, setValues, subscribe, values } from "./store.js";

const UP_FRONT = ["shape", "size", "paper", "title", "backs", "rules", "box"];
const FOR_PHOTOS = ["crop", "ring", "captions", "background"];
export const SOURCE_OPTIONS = ["icons", "emoji", "words", "pairs", "forms"];
// These have controls of their own, among the items or the downloads.
const ELSEWHERE = [...SOURCE_OPTIONS, "use_all", "fill", "format", "preset", "dpi", "save"];
const FOR_LISTS = ["columns", "sheet", "header", "encoding"];

const hasPhotos = () => deck.items.some(({ forms }) => forms.some(({ kind }) => kind === "file"));

export function optionsPanels(parts) {
  const holder = h("div", { class: "options" });
  const count = game().takesItems && counts();
  const layout = () => JSON.stringify([hasPhotos(), opened()?.token]);
  let drawnFor;
  const draw = () => {
    const open = [...holder.querySelectorAll("details[open] summary")].map((s) => s.textContent);
    drawnFor = layout();
    show(holder, count, panels(opened() ? null : parts.dealing, open));
  };
  draw();
  subscribe((cause) => (cause === "history" || layout() !== drawnFor) && draw(), holder);
  return holder;
}

function panels(dealing, open) {
  const { options, upFront, hasRules, takesItems } = game();
  const first = [...upFront, ...UP_FRONT];
  const forPhotos = takesItems && hasPhotos() ? FOR_PHOTOS : [];
  const hidden = [first, forPhotos, ELSEWHERE, dealing?.options ?? []].flat();
  if (takesItems) hidden.push(...FOR_LISTS, "crop", "ring", "background");
  const shown = options.filter(({ name }) => hasRules || name !== "rules");
  const fields = (names) =>
    names.flatMap((name) => shown.filter((option) => option.name === name)).map(control);
  const folded = shown.filter(({ name }) => !hidden.includes(name));
  const fold = (group) => {
    const members = folded.filter((option) => option.group === group);
    const isInUse = members.some(({ name, isRecorded }) => isRecorded || name in values());
    return (
      members.length > 0 &&
      h(
        "details",
        { open: isInUse || open.includes(group) },
        h("summary", {}, group),
        h("div", { class: "fields" }, members.map(control)),
      )
    );
  };
  return [
    opened() && openedPanel(),
    forPhotos.length > 0 && step("Photos", h("div", { class: "fields" }, fields(forPhotos))),
    dealing && step(dealing.title, dealing.panel()),
    step("Cards and paper", h("div", { class: "fields" }, fields(first), plainChoices())),
    step("More options", schema.groups.map(fold)),
  ];
}

const step = (title, ...contents) => h("section", { class: "panel" }, h("h2", {}, title), contents);

function control(option) {
  const set = (value) => setValues({ [option.name]: value }, option.kind !== "Flag" && option.name);
  return (option.name === "paper" ? paperField : field)(option, values()[option.name], set);
}

// Ticks for what most people want of two options, whose own fields are among the rest.
function plainChoices() {
  const tick = (label, name, value, isOn) => {
    if (!game().options.some((option) => option.name === name)) return null;
    const box = checkbox(label, isOn(values()[name]), (on) => {
      setValues({ [name]: on && value });
      Object.assign(document.getElementById(`field-${name}`), { value: on ? value : "" });
    });
    subscribe(() => (box.querySelector("input").checked = isOn(values()[name])), box);
    return box;
  };
  return [
    tick("Black and white", "ink", "outline", (ink) => ["outline", "grey"].includes(ink)),
    tick("Keep symbols upright", "rotation", "0", (degrees) => Number(degrees ?? NaN) === 0),
  ];
}

function openedPanel() {
  const recorded = game()
    .options.filter(({ isRecorded }) => isRecorded)
    .map((option) => [option.label, option.default].filter(Boolean).join(": "));
  const close = button("Deal again", () => change((draft) => (draft.opened = null)));
  return h(
    "section",
    { class: "panel opened" },
    h("div", { class: "inline" }, h("h2", {}, opened().name), close),
    h("small", {}, "The cards are dealt as this file has them."),
    recorded.length > 0 && h("small", {}, `It records ${recorded.join("; ")}.`),
  );
}
