// The Cayley table, whole or in part.

import { h } from "../../dom.js";

// The class that gives a card's name its suit's colour.
export const suitClass = ({ suits }, number) =>
  `suit-${suits.findIndex((suit) => suit.includes(number))}`;

// The table for these rows and columns, which are card numbers. Pressing a cell picks its cards.
export function cayleyTable(table, rows, columns, caption, pick) {
  const { names, rows: products } = table;
  const cell = (tag, number, attributes) =>
    h(tag, { class: suitClass(table, number), ...attributes }, names[number - 1]);
  const line = (row) =>
    h(
      "tr",
      {},
      cell("th", row, { scope: "row" }),
      columns.map((column) => cell("td", products[row - 1][column - 1])),
    );
  const onclick = ({ target }) => {
    if (target.matches("td") && target.cellIndex)
      pick([rows[target.parentElement.rowIndex - 1], columns[target.cellIndex - 1]]);
  };
  const heads = columns.map((column) => cell("th", column, { scope: "col" }));
  const element = h(
    "table",
    { class: "cayley", onclick },
    h("caption", {}, caption),
    h("tr", {}, h("td"), heads),
    rows.map(line),
  );

  // Moves a mark to one product and its two headings, or takes it away.
  function light(mark, [left, right] = []) {
    for (const lit of element.querySelectorAll(`.${mark}`)) lit.classList.remove(mark);
    if (!left) return;
    const [row, column] = [element.rows[rows.indexOf(left) + 1], columns.indexOf(right) + 1];
    for (const lit of [row.cells[column], row.cells[0], element.rows[0].cells[column]])
      lit.classList.add(mark);
  }

  return { element, light };
}
