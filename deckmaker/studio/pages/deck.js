// The deck that was made, and its cards as elements. Pictures are fetched as they are needed.

import { post } from "./api.js";
import { withArrowKeys } from "./arrows.js";
import { button, h, show } from "./dom.js";
import { deck } from "./store.js";

// Drawing many cards takes little longer than drawing one.
const CARDS_AT_A_TIME = 32;

const bySymbols = ({ number, symbols }) => `Card ${number}: ${symbols.join(", ")}`;

export async function loadDeck({ cardName = bySymbols }, made = deck) {
  const ask = (path, body = {}) => post(path, { project: made, ...body });
  const dealt = await ask("deck");
  const numbers = dealt.cards.map(({ number }) => number);
  const faces = new Map();
  const arrivals = new Map();
  let variation = {};

  // From now on the cards are drawn with these values in place of the deck's own.
  function vary(values) {
    if (JSON.stringify(values) !== JSON.stringify(variation)) arrivals.clear();
    variation = values;
  }

  function load(numbers) {
    const missing = [...new Set(numbers)].filter((number) => !arrivals.has(number));
    if (missing.length) {
      const project = { ...made, options: { ...made.options, ...variation } };
      const arrival = ask("faces", { project, numbers: missing }).then((answer) => {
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

  // Shows a button for each card under the `heading`, and puts each picture in as it arrives.
  function showAll(root, heading, tiles) {
    const holders = tiles.map((tile) => tile.insertAdjacentElement("afterbegin", h("div", { class: "face" })));
    root.style.setProperty("--aspect", dealt.width / dealt.height);
    show(root, h("header", {}, heading), withArrowKeys(h("div", { class: "card-list" }, tiles)));
    return loadAll(root, () =>
      numbers.forEach((number, place) => {
        if (faces.has(number) && !holders[place].firstChild)
          holders[place].append(h("img", { class: "card", src: faces.get(number).image, alt: "" }));
      }),
    );
  }

  const name = (number) => cardName(dealt.cards.find((card) => card.number === number));

  const image = (number) =>
    h("img", { class: "card", src: faces.get(number).image, alt: name(number) });

  // A card to press. A chosen one is lifted and ticked, or shows `mark`.
  const choosable = (number, onclick, { chosen = undefined, mark = "✓", ...attributes } = {}) =>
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

  return {
    ...dealt,
    project: made,
    numbers,
    faces,
    ask,
    vary,
    load,
    loadAll,
    showAll,
    name,
    image,
    choosable,
  };
}

// The two most recently chosen cards, after one more is pressed.
export const lastTwo = (chosen, number) => toggled(chosen, number).slice(-2);

export const toggled = (chosen, number) =>
  chosen.includes(number) ? chosen.filter((other) => other !== number) : [...chosen, number];
