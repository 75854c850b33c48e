// Every card of the deck, marked if it was edited.

import { withArrowKeys } from "../arrows.js";
import { loadDeck } from "../deck.js";
import { button, counted, h, show } from "../dom.js";
import { change, deck } from "../store.js";

const MARKS = { edited: "Edited", flawed: "Check it", unused: "Edit not used" };

export async function gallery(root, { cards, open, done, appear }) {
  const dealt = await loadDeck({});
  const tiles = cards.map(({ number, state }, place) =>
    button(
      [
        h("div", { class: "face" }),
        h("span", {}, `Card ${number} `, MARKS[state] && h("b", { class: state }, MARKS[state])),
      ],
      () => open(number),
      { "data-key": `card-${number}`, "data-next": place === 0 },
    ),
  );
  const edited = deck.edits.length;
  const resetAll = () => change((draft) => (draft.edits = []));
  root.style.setProperty("--aspect", dealt.width / dealt.height);
  show(
    root,
    h(
      "header",
      {},
      h("h2", {}, "Choose a card to edit"),
      edited > 0 && button(`Reset ${counted(edited, "card")}`, resetAll),
      done,
    ),
    withArrowKeys(h("div", { class: "card-list" }, tiles)),
  );
  appear();
  await dealt.showAll(root, tiles.map((tile) => tile.firstElementChild));
}
