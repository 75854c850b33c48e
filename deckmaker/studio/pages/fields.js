// Form controls, built from the options as the library declares them.

import { fileName, schema, upload } from "./api.js";
import { button, h, select, sentence, show } from "./dom.js";
import { say } from "./items/notices.js";
import { pictureList } from "./picture-list.js";
import { watchDeck } from "./store.js";

const NUMBERS = ["Whole", "Number"];

// A labelled control, which calls `set` with each new value.
export function field(option, value, set) {
  const id = `field-${option.name}`;
  const described = { id, "data-key": id, "aria-describedby": `${id}-help ${id}-error` };
  const control = (CONTROLS[option.kind] ?? typed)(option, value, set, described);
  const label = h("label", { for: id }, option.label);
  return h(
    "div",
    { class: option.kind === "Flag" ? "field flag" : "field" },
    option.kind === "Flag" ? [control, label] : [label, control],
    h("small", { id: `${id}-help` }, option.help.replaceAll("`", "")),
    errorPlace(option.name),
  );
}

export const errorPlace = (name) =>
  h("p", { class: "error", id: `field-${name}-error`, role: "alert", "data-error": name });

export function clearErrors(root) {
  for (const place of root.querySelectorAll("[data-error]")) place.textContent = "";
  for (const control of root.querySelectorAll("[aria-invalid]"))
    control.removeAttribute("aria-invalid");
}

// Shows a message beside the first of these fields that the form has, and returns its place.
export function showError(root, names, message) {
  const place = names.map((name) => root.querySelector(`[data-error="${name}"]`)).find(Boolean);
  place.textContent = message;
  root.querySelector(`#field-${place.dataset.error}`)?.setAttribute("aria-invalid", "true");
  const fold = place.closest("details");
  if (fold) fold.open = true;
  return place;
}

function typed(option, value, set, attributes) {
  const list = option.choices.length ? `${attributes.id}-list` : null;
  return [
    h("input", {
      ...attributes,
      type: "text",
      value,
      list,
      dir: "auto",
      autocomplete: "off",
      inputmode: NUMBERS.includes(option.kind) ? "decimal" : null,
      placeholder: option.default,
      oninput: (event) => set(event.target.value.trim()),
    }),
    list && h("datalist", { id: list }, option.choices.map((choice) => h("option", { value: choice }))),
  ];
}

const choiceName = ({ kind }, choice) => (kind === "Language" && schema.languages[choice]) || choice;

function usualChoice(option) {
  if (!option.default) return "Automatic";
  const name = choiceName(option, option.default);
  return !option.isSet && option.choices.includes(option.default) ? `Auto: ${name}` : sentence(name);
}

function menu(option, value, set, attributes) {
  const others = option.choices.filter((choice) => !option.isSet || choice !== option.default);
  const named = others.map((choice) => [choice, sentence(choiceName(option, choice))]);
  return select(attributes, [["", usualChoice(option)], ...named], value, set);
}

function colour(option, value, set, attributes) {
  const [text] = typed(option, value, set, attributes);
  const picker = h("input", {
    type: "color",
    "aria-label": `Pick a ${option.label.toLowerCase()}`,
    value: /^#[0-9a-f]{6}$/i.test(value) ? value : "#0f7b8a",
    oninput: () => set((text.value = picker.value)),
  });
  return h("div", { class: "inline" }, text, picker);
}

function file(option, value, set, attributes) {
  const holder = h("div", { class: "inline" });
  const choose = async ([chosen]) => {
    const isSameDeck = watchDeck();
    try {
      const { file } = await upload("files", chosen);
      if (!isSameDeck()) return say(`You had moved on before ${chosen.name} arrived, so choose it again.`);
      draw(file);
      set(file);
    } catch (error) {
      showError(holder.closest(".field"), [option.name], error.message);
    }
  };
  const remove = () => {
    draw("");
    set("");
  };
  const draw = (file) =>
    show(
      holder,
      filePicker(file ? fileName(file) : "Choose a file…", choose, attributes),
      file && button("Remove", remove, { class: "quiet" }),
    );
  draw(value);
  return holder;
}

// A menu of the built-in names, and a file to use in place of them.
function fileOrName(option, value, set, attributes) {
  const holder = h("div", { class: "inline file-or-name" });
  const draw = (now) => {
    const isFile = now && !option.choices.includes(now);
    const choose = (next) => {
      set(next);
      if (isFile || (next && !option.choices.includes(next))) draw(next);
    };
    const own = isFile ? attributes : { "aria-label": `${option.label}: your own file` };
    const picker = file(option, isFile ? now : "", choose, own);
    show(holder, !isFile && menu(option, now, choose, attributes), picker);
  };
  draw(value);
  return holder;
}

// Several pictures, or a zip of them. The value is a list of their files.
function pictures(option, value, set, attributes) {
  const { list, add } = pictureList(option.name);
  return [filePicker("Add pictures…", add, { ...attributes, multiple: true }), list];
}

export function filePicker(label, chosen, attributes = {}) {
  const onchange = ({ target }) => {
    if (target.files.length) chosen([...target.files]);
    target.value = "";
  };
  return h(
    "label",
    { class: "button picker" },
    h("input", { type: "file", onchange, "data-key": "file", "data-next": true, ...attributes }),
    label,
  );
}

const CONTROLS = {
  Choice: menu,
  Colour: colour,
  FileOrName: fileOrName,
  FilePath: file,
  FilePaths: pictures,
  Language: menu,
  Switch: (option, value, set, attributes) =>
    menu({ ...option, choices: ["yes", "no"] }, { true: "yes", false: "no" }[value] ?? value, set, attributes),
  Flag: (option, value, set, attributes) =>
    h("input", {
      ...attributes,
      type: "checkbox",
      checked: value,
      onchange: (e) => set(e.target.checked),
    }),
};
