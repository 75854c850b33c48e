// Two cards, their product in each order, and where those stand in the Cayley table.

import { newest } from "../../api.js";
import { withArrowKeys } from "../../arrows.js";
import { cayleyTable, suitClass } from "./cayley.js";
import { button, h, show } from "../../dom.js";

const EXAMPLE = [29, 46]; // The 3 of Spades and the 7 of Diamonds.
const MARKS = ["first-product", "second-product"];

export async function explore(root, deck) {
  let chosen = EXAMPLE;
  const verdict = h("p", { class: "verdict", role: "status" });
  const keys = withArrowKeys(h("div", { class: "card-keys" }));
  const workings = h("div", { class: "workings" });
  const [table] = await Promise.all([deck.ask("hamilternion/table"), deck.load(deck.numbers)]);
  table.colours.forEach((colour, suit) => root.style.setProperty(`--suit-${suit}`, colour));
  const variation = table.variation ? `Variation: ${table.variation}.` : "The standard product.";
  const caption = `The whole Cayley table. ${variation} X · Y is in row X, column Y: press any product.`;
  const whole = cayleyTable(table, deck.numbers, deck.numbers, caption, choose);
  const suitOf = (number) => table.suits.find((suit) => suit.includes(number));

  function working(product, order) {
    const [left, right] = product.cards;
    const place = `In the Cayley table: row ${table.names[left - 1]}, column ${table.names[right - 1]}`;
    const part = cayleyTable(table, suitOf(left), suitOf(right), place, choose);
    part.light(MARKS[order], product.cards);
    return h("section", { class: "panel" }, worked(deck, product), part.element);
  }

  function key(number) {
    const marks = ["X", "Y"].filter((_, place) => chosen[place] === number).join("");
    const name = table.names[number - 1];
    return button(
      [name, marks && h("span", { class: "mark" }, marks)],
      () => choose(chosen.length === 2 ? [number] : [...chosen, number]),
      {
        class: suitClass(table, number),
        "aria-label": deck.name(number),
        "aria-pressed": Boolean(marks),
        "data-key": `card-${number}`,
      },
    );
  }

  function draw(products) {
    const [first, second] = products;
    show(keys, deck.numbers.map(key));
    MARKS.forEach((mark, order) => whole.light(mark, products[order]?.cards));
    // The last products stay, faded, so that the page does not jump between two presses.
    workings.classList.toggle("past", !first);
    if (!first) return show(verdict, "Now choose the second card.");
    show(workings, products.map(working));
    const commute = first.cards[2] === second.cards[2];
    show(verdict, commute ? "These two commute: X · Y = Y · X." : "Here the order matters.");
  }

  const multiply = newest(
    async () => (chosen.length === 2 ? deck.ask("hamilternion/products", { numbers: chosen }) : []),
    draw,
    (error) => show(verdict, h("span", { class: "error" }, error.message)),
  );

  function choose(numbers) {
    chosen = numbers;
    multiply();
  }

  await multiply();
  show(
    root,
    h(
      "section",
      { class: "card-choice" },
      h("div", {}, h("h2", {}, "Choose two cards, X and Y"), h("p", {}, variation), verdict),
      keys,
    ),
    workings,
    h(
      "div",
      { class: "panel scroller", tabindex: 0, role: "region", "aria-label": "Cayley table" },
      whole.element,
    ),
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
