// The choice of a deck's size.

import { schema } from "../../api.js";
import { choices, h, show } from "../../dom.js";
import { errorPlace } from "../../fields.js";
import { save, state, values } from "../../store.js";

export const dealing = {
  title: "Symbols on each card",
  options: ["symbols", "order"],
  panel: sizePanel,
  firstLine: () => `The smallest deck needs ${schema.plans[0].pictures} ${state.source}.`,
  isUnfinished: (error) => error.option === "symbols" && !values().symbols,
};

function sizePanel(changed) {
  const panel = h("div");
  const choose = (symbols) => {
    values().symbols = symbols;
    save();
    draw();
    changed();
  };
  const tile = ({ symbols, cards, pictures, decoys }) => [
    symbols,
    [
      h("b", {}, symbols),
      h("small", {}, `${cards} cards`),
      h("small", {}, `${pictures} pictures${decoys ? "*" : ""}`),
    ],
  ];
  const automatic = [undefined, [h("b", {}, "Auto"), h("small", {}, "to suit your symbols")]];
  const draw = () =>
    show(
      panel,
      choices(
        "Symbols a card",
        [automatic, ...schema.plans.map(tile)],
        values().symbols,
        choose,
        "sizes",
      ),
      h("small", {}, "* With one decoy a card, as no full deck of this size exists."),
    );
  draw();
  return [panel, errorPlace("symbols")];
}
