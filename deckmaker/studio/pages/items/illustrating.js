// Pictures for words. A setting of the deck finds them, and the table holds those that were chosen.

import { newest, post } from "../api.js";
import { counted, h, menu, show } from "../dom.js";
import { filePicker } from "../fields.js";
import { change, deck, subscribe, watchDeck } from "../store.js";
import { editItem, textOf } from "./editing.js";
import { say } from "./notices.js";
import { isEmoji, pictureOf } from "./pictures.js";
import { addPictures } from "./uploading.js";

const WAYS = [
  ["none", "None"],
  ["auto", "To suit the game"],
  ["mixed", "Mixed in"],
  ["piles", "A pile of each"],
  ["only", "Pictures only"],
];

// The way in which the server has found pictures, and by item id, those that it found.
let found = { mode: "none", pictures: {} };

const wordIn = (form) => (isEmoji(form.name.trim()) ? undefined : textOf(form)?.trim());

const isItsPicture = ({ forms }) => (form) => form.kind === "emoji" || (form !== forms[0] && pictureOf(form) !== null);

// The word that an item's picture stands for, or could.
export const wordOf = ({ forms }) => forms.find(({ kind }) => kind === "emoji")?.label || wordIn(forms[0]);

export const foundPicture = ({ id }) => found.pictures[id] && { kind: "emoji", name: found.pictures[id] };

export const hasOwnPicture = (item) => item.forms.some(isItsPicture(item));

export const setIllustrating = (mode) => change((draft) => (draft.illustrate = mode));

function putPicture(item, form) {
  const picture = { ...form, kind: form.kind === "file" ? "file" : "emoji", label: wordOf(item) };
  const at = item.forms.findIndex(isItsPicture(item));
  if (at >= 0) item.forms[at] = { ...picture, answer: item.forms[at].answer };
  // Beside a question that has its answer, it is another way to ask.
  else item.forms.splice(1, 0, { ...picture, answer: item.forms.length > 1 ? false : undefined });
  delete item.no_picture;
}

export const choosePicture = (id, form) => editItem(id, (item) => putPicture(item, form));

export const removePicture = (id) =>
  editItem(id, (item) => {
    const others = item.forms.filter((form) => !isItsPicture(item)(form));
    item.forms = others.length ? others : [{ kind: "text", name: wordOf(item) }];
    item.no_picture = true;
  });

async function giveToTheirWords(files) {
  const isSameDeck = watchDeck();
  const items = deck.items.map(({ forms }) => ({ forms: forms.filter(({ name }) => name.trim()) }));
  const { words } = await post("own-pictures", { items, files });
  if (!isSameDeck()) return;
  change((draft) => {
    for (const item of draft.items) {
      const file = files[words.indexOf(wordOf(item))];
      if (file) putPicture(item, file);
    }
  });
  const spare = files.filter((_, at) => !words[at]).map(({ name }) => name);
  if (spare.length) say(`No word took ${counted(spare.length, "picture")}, such as ${spare.slice(0, 3).join(", ")}.`);
}

function lookIn(files) {
  const arrived = [];
  addPictures(files, (forms) => {
    if (arrived.push(forms) === files.length) giveToTheirWords(arrived.flat()).catch((error) => say(error.message));
  });
}

// It is there while the table has words.
export function illustratingChoice() {
  const element = h("div", { class: "illustrating" });
  const hasWords = () => deck.items.some(({ forms }) => wordIn(forms[0]));
  let drawnFor;
  function draw() {
    const mode = deck.illustrate ?? found.mode;
    element.hidden = !hasWords();
    if (mode === drawnFor) return;
    drawnFor = mode;
    const own = mode !== "none" && filePicker("Look in my own pictures first…", lookIn, { multiple: true, "data-key": "own" });
    show(element, menu("Pictures for words", WAYS, mode, setIllustrating), own);
  }
  function heard(answer = { mode: "none", pictures: {} }) {
    found = answer;
    draw();
    document.dispatchEvent(new Event("pictures"));
  }
  const question = async () => (hasWords() ? post("illustrations", { project: deck }) : undefined);
  const ask = newest(question, heard, () => heard());
  subscribe(() => {
    draw();
    ask();
  }, element);
  draw();
  ask();
  return element;
}
