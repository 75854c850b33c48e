// The changes that can be made to the table of items. Each is one step to undo.

import { change, deck } from "../store.js";

export const textForm = (text) => ({ kind: "text", name: text });

// What is typed for a form, unless it is a picture.
export const textOf = (form) => (["text", "word", "maths"].includes(form.kind) ? form.name : undefined);

// What a form's tile shows as its name. A picture's label may be empty while it is retyped.
export const shownName = (form) => textOf(form) ?? form.label ?? form.name.replaceAll("_", " ");

export const itemName = ({ forms }) => shownName(forms[0]) || forms[0].name || "a blank item";

export const itemOf = (id) => deck.items.find((item) => item.id === id);

export const placeOf = (id) => deck.items.findIndex((item) => item.id === id);

const newItem = (forms) => ({ id: crypto.randomUUID().slice(-12), forms });

// Each row is an item's forms.
export function addItems(rows, { piles = false, runName = null } = {}) {
  change((draft) => {
    draft.items.push(...rows.map(newItem));
    draft.piles ||= piles;
  }, runName);
}

// The item may have gone by now, as when its second picture arrives late.
export function editItem(id, edit, runName = null) {
  if (itemOf(id)) change((draft) => edit(draft.items[placeOf(id)]), runName);
}

export function rename(id, formIndex, text) {
  const edit = ({ forms }) => {
    const form = forms[formIndex];
    for (const other of forms) if (other.label !== undefined && other.label === textOf(form)) other.label = text;
    if (textOf(form) === undefined) form.label = text;
    else forms[formIndex] = { ...textForm(text), answer: form.answer };
  };
  editItem(id, edit, `name-${id}-${formIndex}`);
}

export const addForm = (id, form) => editItem(id, ({ forms }) => forms.push(form));

export const removeForm = (id, formIndex) => editItem(id, ({ forms }) => forms.splice(formIndex, 1));

export const setLeftOut = (id, isLeftOut) =>
  editItem(id, (item) => (isLeftOut ? (item.left_out = true) : delete item.left_out));

export const leaveOut = (ids) =>
  change(({ items }) => items.filter(({ id }) => ids.includes(id)).forEach((item) => (item.left_out = true)));

export const removeItems = (ids) =>
  change((draft) => {
    draft.items = draft.items.filter(({ id }) => !ids.includes(id));
    draft.piles &&= draft.items.length > 0;
  });

export function moveItem(id, place) {
  if (!itemOf(id)) return;
  change(({ items }) => items.splice(Math.max(0, place), 0, ...items.splice(placeOf(id), 1)));
}

export const isLonePicture = ({ forms }) => forms.length === 1 && textOf(forms[0]) === undefined;

export const nameEveryPicture = () =>
  change(({ items }) => {
    for (const item of items.filter(isLonePicture)) item.forms.push(textForm(itemName(item)));
  });
