// The deck that was made, and its cards as elements. Pictures are fetched as they are needed.

import { post } from "./api.js";
import { button, h, svg } from "./dom.js";
import { design, lacksSymbols } from "./store.js";

const RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
const SUITS = { C: "Clubs", H: "Hearts", S: "Spades", D: "Diamonds" };
// Drawing many cards takes little longer than drawing one.
const CARDS_AT_A_TIME = 32;

export async function loadDeck() {
  if (lacksSymbols()) throw new Error("This deck has no symbols yet.");
  const made = structuredClone(design());
  const ask = (path, body = {}) => post(path, { design: made, ...body });
  const dealt = await ask("deck");
  const numbers = dealt.cards.map(({ number }) => number);
  const faces = new Map();
  const arrivals = new Map();

  function load(numbers) {
    const missing = [...new Set(numbers)].filter((number) => !arrivals.has(number));
    if (missing.length) {
      const arrival = ask("faces", { numbers: missing }).then((answer) => {
        for (const face of answer) faces.set(face.number, face);
      });
      for (const number of missing) arrivals.set(number, arrival);
      arrival.catch(() => missing.forEach((number) => arrivals.delete(number)));
    }
    return Promise.all(numbers.map((number) => arrivals.get(number)));
  }

  // Fetches every card, for as long as `root` is on the page.
  async function loadAll(root, arrived = () => {}) {
    for (let at = 0; at < numbers.length && root.isConnected; at += CARDS_AT_A_TIME) {
      await load(numbers.slice(at, at + CARDS_AT_A_TIME));
      arrived();
    }
  }

  function name(number) {
    const { symbols } = dealt.cards.find((card) => card.number === number);
    if (made.game !== "hamilternion") return `Card ${number}: ${symbols.join(", ")}`;
    const rank = symbols[0].slice(0, -1);
    return `${RANKS[rank] ?? rank} of ${SUITS[symbols[0].at(-1)]}`;
  }

  const image = (number) =>
    h("img", { class: "card", src: faces.get(number).image, alt: name(number) });

  // A card to press. A chosen one is lifted and ticked, or shows `mark`.
  const choosable = (number, onclick, { chosen, mark = "✓", ...attributes } = {}) =>
    button(
      [image(number), chosen && h("span", { class: "mark", "aria-hidden": true }, mark)],
      onclick,
      {
        class: "choosable",
        "aria-pressed": chosen,
        "data-key": `card-${number}`,
        ...attributes,
      },
    );

  // A Spot It card with an overlay, which is drawn in millimetres from the card's centre.
  function overlaid(number, overlay) {
    const { width, height } = dealt;
    const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
    return h(
      "div",
      { class: "overlaid" },
      image(number),
      svg("svg", { viewBox }, overlay(faces.get(number).spots)),
    );
  }

  return {
    ...dealt,
    design: made,
    numbers,
    faces,
    ask,
    load,
    loadAll,
    name,
    image,
    choosable,
    overlaid,
  };
}

const middleOf = ({ hull }) =>
  [0, 1].map((axis) => hull.reduce((sum, point) => sum + point[axis], 0) / hull.length);

// A symbol's outline, with room around its ink.
export function widened(spot, by) {
  const [x0, y0] = middleOf(spot);
  return spot.hull.map(([x, y]) => {
    const share = by / Math.hypot(x - x0, y - y0);
    return [x + (x - x0) * share, y + (y - y0) * share];
  });
}

export const badge = (spot, text) =>
  svg(
    "g",
    { class: "badge", transform: `translate(${middleOf(spot)})`, "aria-hidden": true },
    svg("circle", { r: 3.6 }),
    svg("text", { y: 1.3 }, text),
  );

// The two most recently chosen cards, after one more is pressed.
export const lastTwo = (chosen, number) => toggled(chosen, number).slice(-2);

export const toggled = (chosen, number) =>
  chosen.includes(number) ? chosen.filter((other) => other !== number) : [...chosen, number];
