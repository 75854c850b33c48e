// The button on a tile that switches a photo between sticker, frame and whole.

import { post } from "../api.js";
import { button } from "../dom.js";
import { editItem, itemOf, shownName } from "../items/editing.js";
import { deck } from "../store.js";
import { thumbnailOf } from "./addresses.js";
import { asksForSticker, cropOf } from "./masks.js";

const NEXT = { Sticker: "Frame", Frame: "Whole", Whole: "Sticker" };
const SHAPES = { Sticker: "sticker", Frame: "circle", Whole: "whole" };

// What a photo was last given in each look, so that going round loses no brushwork or framing.
const tried = new Map();

let question = null;

// Only the server knows whether a mask shows a clear subject. Photos that are shown together share one question.
export async function printsAsSticker(form) {
  if (!question) {
    const pictures = [];
    const ask = () => ((question = null), post("pictures/stickers", { pictures }));
    question = { pictures, answer: Promise.resolve().then(ask).catch(() => null) };
  }
  const [position, answer] = [question.pictures.push(thumbnailOf(form)) - 1, question.answer];
  return Boolean((await answer)?.stickers[position]);
}

function lookOf(form, isSticker) {
  const { adjust = {}, mask } = form;
  if (asksForSticker(adjust) || adjust.outline) return "Sticker";
  if (adjust.shape) return adjust.shape === "whole" ? "Whole" : "Frame";
  if (mask && isSticker) return "Sticker";
  return adjust.zoom || !["auto", "none"].includes(cropOf(deck)) ? "Frame" : "Whole";
}

export function lookSwitch(id, at) {
  const element = button("", next, { class: "look quiet", "data-key": `look-${at}` });
  let [look, shown] = ["Whole", ""];
  let isSticker = false;

  function next() {
    editItem(id, ({ forms }) => {
      const [form, wanted] = [forms[at], NEXT[look]];
      const { turns, ...now } = form.adjust ?? {};
      if (Object.keys(now).length) tried.set(form.file + look, now);
      form.adjust = { ...(tried.get(form.file + wanted) ?? { shape: SHAPES[wanted] }), ...(turns && { turns }) };
      if (form.mask === false && wanted === "Sticker") delete form.mask;
    });
  }

  async function learn(asked, address) {
    const answer = await printsAsSticker(asked);
    if (address !== shown) return;
    isSticker = answer;
    const form = itemOf(id)?.forms[at];
    if (form?.file) update(form);
  }

  function update(form) {
    if (shown !== (shown = thumbnailOf(form)) && form.mask) learn(form, shown);
    look = lookOf(form, isSticker);
    element.hidden = /\.svg$/i.test(form.file);
    if (element.textContent !== look) element.textContent = look;
    element.title = element.ariaLabel = `${look}: switch ${shownName(form) || form.name} to ${NEXT[look].toLowerCase()}`;
  }
  return { element, update };
}
