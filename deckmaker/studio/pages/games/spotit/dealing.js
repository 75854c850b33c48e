// The choice of a deck's size.

import { schema } from "../../api.js";
import { choices, h, show } from "../../dom.js";
import { errorPlace } from "../../fields.js";
import { setValues, subscribe, values } from "../../store.js";

export const dealing = {
  title: "Symbols on each card",
  options: ["symbols"],
  panel: sizePanel,
  isUnfinished: (error) => error.option === "symbols" && !values().symbols,
};

function sizePanel() {
  const panel = h("div");
  const choose = (symbols) => setValues({ symbols, ...(symbols && { use_all: false }) });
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
        Number(values().symbols) || undefined,
        choose,
        "sizes",
      ),
      h("small", {}, "* With one decoy a card, as no full deck of this size exists."),
    );
  draw();
  subscribe(draw, panel);
  return [panel, errorPlace("symbols")];
}
