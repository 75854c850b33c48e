// Fetches the photos' masks one by one. A photo is shown whole until the deck has its mask.

import { post } from "../api.js";
import { counted, h, show } from "../dom.js";
import { deck, gameCalled, keepMasks, photosOf, subscribe, tab, treatment, withMasks } from "../store.js";
import { maskPath } from "./addresses.js";

const UPLOADS_PAUSE_MS = 300;

export const maskProgress = h("div", { class: "progress", role: "status" });

export const asksForSticker = ({ shape = null, outline = null, strokes = null } = {}) =>
  shape === "sticker" || Boolean(strokes && !outline);

export const cropOf = (of) => Object.fromEntries(treatment(of)).crop;

export function lacksMask(form, of) {
  const { mask, adjust = {}, framed } = form;
  if (mask !== undefined) return false;
  if (asksForSticker(adjust)) return true;
  const isSet = adjust.shape || adjust.centre || adjust.zoom || adjust.outline || framed?.crop === cropOf(of);
  return !isSet && cropOf(of) !== "none";
}

function waiting(of) {
  const items = gameCalled(of.game).takesItems ? of.items.filter((item) => !item.left_out) : [];
  return photosOf({ items }).filter((form) => lacksMask(form, of));
}

const questions = new Map();
const answers = new Map();
let whyNone = "";

// Resolves to the mask's file, to null if the picture needs none, or to false if none can be had.
export function maskFor(form, of = deck) {
  const path = maskPath(form, of);
  async function ask() {
    // Whatever is wrong with the picture, the preview says.
    const { mask = null, problem = "" } = await post(path, {}).catch(() => ({}));
    if (mask === false) whyNone = problem;
    answers.set(path, mask);
    return mask;
  }
  if (!questions.has(path)) questions.set(path, ask());
  return questions.get(path);
}

let isFetching = false;

async function fetchAll() {
  if (isFetching) return;
  isFetching = true;
  const isNews = (form) => answers.get(maskPath(form, deck)) ?? !answers.has(maskPath(form, deck));
  for (let forms; (forms = waiting(deck).filter(isNews)).length;) {
    // The model would only slow the photos that are still to come.
    if (tab.uploading?.length) {
      await new Promise((resume) => setTimeout(resume, UPLOADS_PAUSE_MS));
      continue;
    }
    show(maskProgress, `Finding the subjects: ${counted(forms.length, "photo")} to go…`);
    const mask = await maskFor(forms[0]);
    if (mask) keepMasks(new Map([[forms[0].file, mask]]));
  }
  const areWhole = waiting(deck).some((form) => answers.get(maskPath(form, deck)) === false);
  show(maskProgress, areWhole && `Photos were not cut out. ${whyNone}`);
  isFetching = false;
}

// A deck as it is to be printed. Photos that print whole for want of a model will reprint so too.
export async function withEveryMask(made, report) {
  const [forms, masks] = [waiting(made), new Map()];
  for (const [done, form] of forms.entries()) {
    report(done / forms.length);
    const mask = await maskFor(form, made);
    if (mask !== null) masks.set(form.file, mask);
  }
  keepMasks(masks);
  return withMasks(made, masks);
}

export function startMasks() {
  subscribe(fetchAll);
  fetchAll();
}
