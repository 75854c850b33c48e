// The pictures that come with deckmaker: emoji to search for, and themes.

import { get, newest, schema } from "../api.js";
import { button, choices, failure, h, sentence, show } from "../dom.js";
import { deck, subscribe, values } from "../store.js";
import { addItems, textForm } from "./editing.js";
import { pictureOf } from "./pictures.js";

const sameAs = (form) => (other) =>
  ["kind", "set", "name"].every((key) => form[key] === other[key]);

const isAdded = (form) => deck.items.some(({ forms }) => forms.some(sameAs(form)));

const addAll = (forms) => addItems(forms.filter((form) => !isAdded(form)).map((form) => [form]));

// Each offer is [form, name]. Those in the table already are ticked.
function shelf(offers, pick) {
  const buttons = offers.map(([form, name]) =>
    button(h("img", { src: pictureOf(form), alt: name, loading: "lazy" }), () => pick(form), { title: name }),
  );
  const tick = () => buttons.forEach((offer, at) => (offer.ariaPressed = String(isAdded(offers[at][0]))));
  const element = h("div", { class: "shelf" }, buttons);
  tick();
  subscribe(tick, element);
  return element;
}

const addOne = (form) => addAll([form]);

export function emojiPane(pick = addOne, word = "") {
  const results = h("div", { class: "pane" });
  const draw = ({ found, count }) => {
    const offers = found.map(({ emoji, name }) => [textForm(emoji), name]);
    const remark = count
      ? count > found.length && `The first ${found.length} of ${count}.`
      : input.value.trim() && "No picture has that name. Try another word for it.";
    show(results, count > 0 && shelf(offers, pick), remark && h("small", { role: "status" }, remark));
  };
  const search = newest(
    () => get(`emoji?${new URLSearchParams({ q: input.value, language: values().word_language || values().language || "en" })}`),
    draw,
    (error) => show(results, failure(error)),
  );
  const input = h("input", {
    type: "search",
    "aria-label": "Search the emoji",
    placeholder: "Search by name: cat, heart, flag…",
    "data-draft": true,
    value: word,
    oninput: search,
  });
  if (word) search();
  return [input, results];
}

export function themePane() {
  const pane = h("div", { class: "pane" });
  const tiles = schema.themes.map(({ name, count, image }) => [
    name,
    [h("img", { src: image, alt: "" }), h("b", {}, sentence(name)), h("small", {}, `${count} pictures`)],
  ]);
  const overview = () => show(pane, choices("Theme", tiles, null, open, "themes"));
  const contents = (set, { names }) => {
    const forms = names.map((name) => ({ kind: "set", set, name }));
    const all = button(`Add all ${forms.length}`, () => addAll(forms), { class: "primary", "data-next": true });
    return [
      h("div", { class: "inline" }, all, h("small", {}, "or pick some"), button("Other themes", overview)),
      shelf(forms.map((form) => [form, form.name]), addOne),
    ];
  };
  const open = async (set) =>
    show(pane, await get(`themes/${set}`).then((theme) => contents(set, theme), failure));
  overview();
  return pane;
}
