// What the last preview found out about the items. Messages lead to tiles by way of this.

// By item id, its marks: "left out", "repeated", "alike", "blurred", "incomplete" or "faulty".
export let marks = {};

export function setMarks(found) {
  marks = found;
  document.dispatchEvent(new Event("marks"));
}

// Asks the table of items to bring these tiles into view, and to focus the first.
export const showItems = (ids) =>
  document.dispatchEvent(new CustomEvent("showitems", { detail: ids }));
