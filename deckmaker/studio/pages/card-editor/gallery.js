// Every card of the deck, marked if it was edited.

import { loadDeck } from "../deck.js";
import { button, counted, h } from "../dom.js";
import { change, deck } from "../store.js";

const MARKS = { edited: "Edited", flawed: "Check it", unused: "Edit not used" };

export async function gallery(root, { cards, open, done, appear }) {
  const dealt = await loadDeck({});
  const tiles = cards.map(({ number, state }, place) => {
    const label = h("span", {}, `Card ${number} `, MARKS[state] && h("b", { class: state }, MARKS[state]));
    return button(label, () => open(number), { "data-key": `card-${number}`, "data-next": place === 0 });
  });
  const resetAll = () => change((draft) => (draft.edits = []));
  const reset = deck.edits.length > 0 && button(`Reset ${counted(deck.edits.length, "card")}`, resetAll);
  const pictures = dealt.showAll(root, [h("h2", {}, "Choose a card to edit"), reset, done], tiles);
  appear();
  await pictures;
}
