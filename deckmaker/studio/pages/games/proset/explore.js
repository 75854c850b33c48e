// Chosen cards, and whether each dot is on an odd or an even number of them.

import { newest } from "../../api.js";
import { withArrowKeys } from "../../arrows.js";
import { toggled } from "../../deck.js";
import { button, failure, h, sentence, show } from "../../dom.js";

export async function explore(root, deck) {
  let chosen = deck.numbers.slice(4, 6);
  const stage = h("section", { class: "panel stage" });
  const gallery = withArrowKeys(h("div", { class: "gallery" }));

  function verdict({ isSet, missing, isChosen }) {
    if (!chosen.length) return "Choose some cards.";
    if (isSet) return h("b", {}, `A set! Every dot is even on these ${chosen.length} cards.`);
    if (chosen.length === 1) return "Choose another card.";
    return [
      `Not a set yet. ${isChosen ? "Take away" : "Add"} this card to make one:`,
      deck.choosable(missing, () => choose(toggled(chosen, missing)), { "data-key": "missing" }),
    ];
  }

  const tally = ({ name, count, odd, image }) =>
    h(
      "li",
      { class: odd ? "odd" : "even" },
      h("img", { src: image, alt: sentence(name) }),
      h("b", {}, count),
      h("span", {}, odd ? "odd" : "✓ even"),
    );

  function draw(parity) {
    show(
      stage,
      h("div", { class: "laid" }, chosen.map(deck.image)),
      h(
        "ul",
        { class: "parity", "aria-label": "Times that each dot appears" },
        parity.dots.map(tally),
      ),
      h("p", { class: "verdict", role: "status" }, verdict(parity)),
      button("Clear", () => choose([]), {
        "data-key": "clear",
        "data-next": true,
      }),
    );
    const card = (n) =>
      deck.choosable(n, () => choose(toggled(chosen, n)), { chosen: chosen.includes(n) });
    show(gallery, deck.numbers.map(card));
  }

  const count = newest(
    () => deck.ask("proset/parity", { numbers: chosen }),
    draw,
    (error) => show(stage, failure(error)),
  );

  function choose(numbers) {
    chosen = numbers;
    count();
  }

  await deck.load(deck.numbers);
  await count();
  show(
    root,
    stage,
    h("section", { class: "choice" }, h("h2", {}, "Choose cards, and watch the dots"), gallery),
  );
}
