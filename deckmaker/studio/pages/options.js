// The options of the Make view: the common ones in view, and the rest folded away.

import { schema } from "./api.js";
import { setWithBacks } from "./backs.js";
import { counts } from "./counts.js";
import { button, h, listenWhile, show } from "./dom.js";
import { field } from "./fields.js";
import { paperField } from "./paper.js";
import { change, deck, game, opened, optionCalled, photosOf, setValues, subscribe, values } from "./store.js";

const UP_FRONT = ["shape", "size", "paper", "language", "word_language", "title", "copies", "backs", "rules", "box"];
const FOR_PHOTOS = ["crop", "ring", "background"];
export const SOURCE_OPTIONS = ["icons", "emoji", "words", "pairs", "forms"];
// These have controls of their own, among the items or the downloads.
const ELSEWHERE = ["use_all", "full_deck", "fill", "format", "preset", "dpi"];
const PLAIN_CHOICES = [
  {
    label: "Black and white",
    help: "For a photocopier.",
    name: "ink",
    value: "outline",
    isOn: (ink) => ["outline", "grey"].includes(ink),
  },
  {
    label: "Keep symbols upright",
    help: "Easier for young readers.",
    name: "rotation",
    value: "0",
    isOn: (degrees) => parseFloat(degrees) === 0,
  },
];

const hasPhotos = () => photosOf(deck).length > 0;

// Gives the panels, and the tick that stands above the items.
export function optionsPanels(parts) {
  const holder = h("div", { class: "options" });
  const captions = h("div", { class: "captions" });
  const count = game().takesItems && counts();
  const layout = () => JSON.stringify([hasPhotos(), opened()]);
  let drawnFor;
  const draw = () => {
    const open = [...holder.querySelectorAll("details[open] summary")].map((s) => s.textContent);
    drawnFor = layout();
    show(holder, count, panels(opened() ? null : parts.dealing, open));
    show(captions, game().options.filter(({ name }) => name === "captions").map(control));
  };
  draw();
  subscribe((cause) => (cause === "history" || layout() !== drawnFor) && draw(), holder);
  listenWhile(holder, "options", draw);
  return { element: holder, captions };
}

function panels(dealing, open) {
  const { upFront, takesItems } = game();
  const options = game().options.filter(({ name }) => !(opened() && game().dealing.includes(name)));
  const first = [...upFront, ...UP_FRONT];
  const hidden = [first, takesItems ? ["captions", ...FOR_PHOTOS] : [], ELSEWHERE, dealing?.options ?? []].flat();
  const fields = (names) =>
    names.flatMap((name) => options.filter((option) => option.name === name)).map(control);
  const folded = options.filter(({ name }) => !hidden.includes(name));
  const fold = (group) => {
    const members = folded.filter((option) => option.group === group);
    const isInUse = members.some(({ name }) => name in values());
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
    takesItems && hasPhotos() && step("Photos", h("div", { class: "fields" }, fields(FOR_PHOTOS))),
    dealing && step(dealing.title, dealing.panel()),
    step("Cards and paper", h("div", { class: "fields" }, fields(first), PLAIN_CHOICES.map(plainChoice))),
    step("More options", schema.groups.map(fold)),
  ];
}

const step = (title, ...contents) => h("section", { class: "panel" }, h("h2", {}, title), contents);

function control(option) {
  const set = (value) => setWithBacks(option.name, value, option.kind !== "Flag" && option.name);
  return (option.name === "paper" ? paperField : field)(option, values()[option.name], set);
}

// A flag that stands for one value of an option, whose own field is among the rest.
function plainChoice({ name, value, isOn, ...wording }) {
  const option = optionCalled(name);
  if (!option) return null;
  const isTicked = () => isOn(values()[name] ?? option.default);
  const flag = { ...wording, name: `plain-${name}`, kind: "Flag" };
  const box = field(flag, isTicked(), (on) => {
    setValues({ [name]: on && value });
    Object.assign(document.getElementById(`field-${name}`), { value: on ? value : "" });
  });
  subscribe(() => (box.querySelector("input").checked = isTicked()), box);
  return box;
}

function openedPanel() {
  const close = button("Deal again", () => change((draft) => delete draft.deal));
  return h(
    "section",
    { class: "panel opened" },
    h("div", { class: "inline" }, h("h2", {}, opened()), close),
    h("small", {}, "The cards are dealt as this file has them."),
  );
}
