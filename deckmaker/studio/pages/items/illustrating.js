// Pictures for words: found for a whole list as it is added, and changed on one item.

import { get, schema } from "../api.js";
import { h, show } from "../dom.js";
import { deck, values } from "../store.js";
import { shelf } from "./built-in.js";
import { editItem, textForm, textOf } from "./editing.js";
import { isEmoji, pictureOf } from "./pictures.js";

export const WAYS = [
  ["", "None"],
  ["auto", "To suit the game"],
  ["mixed", "Mixed in"],
  ["piles", "A pile of each"],
  ["only", "Pictures only"],
];

export function languages() {
  const options = schema.games.flatMap((game) => game.options);
  const names = new Intl.DisplayNames("en", { type: "language" });
  const codes = options.find(({ name }) => name === "word_language").choices;
  return [["", "Auto"], ...codes.map((code) => [code, names.of(code)])];
}

const usualLanguage = () => values().word_language || values().language || "en";

const isBuiltIn = (form) => form.kind !== "file" && pictureOf(form) !== null;

// What the server must know of the deck, to find pictures for more words.
export const surroundings = () => ({
  game: deck.game,
  language: values().word_language,
  deckLanguage: values().language,
  pictures: deck.items.flatMap(({ forms }) => forms.filter(isBuiltIn)),
});

const isIllustration = ({ kind }) => kind === "emoji";

// The word that an item's picture stands for, or could.
export function wordOf({ forms }) {
  const word = forms.map(textOf).find((text) => text?.trim() && !isEmoji(text.trim()));
  return forms.find(isIllustration)?.label || word;
}

export const hasIllustration = ({ forms }) => forms.some(isIllustration);

export const illustrate = (id, emoji) =>
  editItem(id, (item) => {
    const { forms } = item;
    const picture = { kind: "emoji", name: emoji, label: wordOf(item) };
    if (hasIllustration(item)) forms.find(isIllustration).name = emoji;
    // In two piles, a word without a picture stands in for it.
    else if (textOf(forms[0]) && textOf(forms[0]) === forms[1]?.name) forms[0] = picture;
    else forms.push(picture);
  });

// It stays empty if the dictionary has nothing that the deck does not show already.
export function candidates(item, pick) {
  const element = h("div", { class: "pane", hidden: true });
  const word = wordOf(item);
  const shown = deck.items.flatMap(({ forms }) => forms.map((form) => form.name));
  const draw = ({ found }) => {
    const free = found.filter(({ emoji }) => !shown.includes(emoji));
    const offers = free.map(({ emoji, name }) => [textForm(emoji), name]);
    element.hidden = !offers.length;
    show(element, h("h3", {}, hasIllustration(item) ? "Other pictures for it" : "Pictures for it"), shelf(offers, pick));
  };
  if (word) get(`senses?${new URLSearchParams({ word, language: usualLanguage() })}`).then(draw, () => {});
  return element;
}
