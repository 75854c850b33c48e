// Two cards, their product in each order, and where those stand in the Cayley table.

import { newest } from "./api.js";
import { h, show } from "./dom.js";

const EXAMPLE = [29, 46]; // The 3 of Spades and the 7 of Diamonds.
const MARKS = ["first-product", "second-product"];

export async function exploreHamilternion(root, deck) {
  let chosen = EXAMPLE;
  const stage = h("section", { class: "panel stage", "aria-live": "polite" });
  const gallery = h("div", { class: "gallery suits" });
  const [{ names, rows }] = await Promise.all([
    deck.ask("hamilternion/table"),
    deck.load(deck.numbers),
  ]);
  const cell = (tag, number, attributes) =>
    h(
      tag,
      { class: /[♥♦]/.test(names[number - 1]) ? "red" : null, ...attributes },
      names[number - 1],
    );
  const table = h(
    "table",
    { class: "cayley", onclick: ({ target }) => pickCell(target) },
    h(
      "caption",
      {},
      "The Cayley table. The first card gives the row; a solid mark is X · Y and a ring is Y · X.",
    ),
    h(
      "tr",
      {},
      h("td"),
      deck.numbers.map((number) => cell("th", number, { scope: "col" })),
    ),
    rows.map((row, n) =>
      h(
        "tr",
        {},
        cell("th", n + 1, { scope: "row" }),
        row.map((number) => cell("td", number)),
      ),
    ),
  );

  function pickCell(target) {
    if (target.matches("td") && target.cellIndex)
      choose([target.parentElement.rowIndex, target.cellIndex]);
  }

  function light(products) {
    for (const lit of table.querySelectorAll(MARKS.map((mark) => `.${mark}`).join()))
      lit.classList.remove(...MARKS);
    products.forEach(({ cards: [row, column] }, n) => {
      for (const [r, c] of [
        [row, column],
        [row, 0],
        [0, column],
      ])
        table.rows[r].cells[c].classList.add(MARKS[n]);
    });
  }

  function draw(products) {
    const commutes = products.length && products[0].cards[2] === products[1].cards[2];
    const verdict = commutes
      ? "These two commute: the order makes no difference."
      : "The order matters here.";
    show(
      stage,
      products.length
        ? products.map((product) => worked(deck, product))
        : h("div", { class: "laid" }, deck.image(chosen[0])),
      h("p", { class: "verdict" }, products.length ? verdict : "Now choose the second card."),
    );
    const card = (number) =>
      deck.choosable(number, () => choose(chosen.length === 2 ? [number] : [...chosen, number]), {
        chosen: chosen.includes(number),
        mark: chosen[0] === number ? "X" : "Y",
      });
    show(gallery, deck.numbers.map(card));
    light(products);
  }

  const multiply = newest(
    async () => (chosen.length === 2 ? deck.ask("hamilternion/products", { numbers: chosen }) : []),
    draw,
    (error) => show(stage, h("p", { class: "error", role: "alert" }, error.message)),
  );

  function choose(numbers) {
    chosen = numbers;
    multiply();
  }

  await multiply();
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": "Cayley table" },
    table,
  );
  show(
    root,
    stage,
    h("section", {}, h("h2", {}, "Choose two cards"), gallery),
    h("section", { class: "panel whole" }, scroller),
  );
}

function worked(deck, { cards: [left, right, result], sum, steps }) {
  const sign = (text) => h("span", { class: "sign", "aria-hidden": true }, text);
  return h(
    "div",
    { class: "worked" },
    h(
      "div",
      { class: "laid" },
      deck.image(left),
      sign("·"),
      deck.image(right),
      sign("="),
      deck.image(result),
    ),
    h(
      "div",
      {},
      h("h3", {}, sum),
      steps.map((step) => h("p", {}, step)),
    ),
  );
}
