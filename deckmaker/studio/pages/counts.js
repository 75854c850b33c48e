// What the items will make, and what else can be done with a number that makes no full deck.

import { newest, post } from "./api.js";
import { choices, h, show } from "./dom.js";
import { deck, setValues, subscribe } from "./store.js";

const TYPING_PAUSE_MS = 200;

export function counts() {
  const panel = h("section", { class: "panel counts", hidden: true });
  const sentence = h("p", { class: "capacity", role: "status" });
  const choice = h("div");
  panel.append(sentence, choice);
  const draw = ({ line, ways }) => {
    panel.hidden = !line;
    sentence.textContent = line;
    choice.hidden = !ways.length;
    const tiles = ways.map((way) => [way, [h("b", {}, way.label), h("small", {}, way.makes)]]);
    const choose = (way) => setValues(way.values);
    const chosen = ways.find((way) => way.isChosen);
    show(choice, choices("What to do with an odd count", tiles, chosen, choose, "ways"));
  };
  const ask = newest(
    () => post("capacity", { project: deck }),
    draw,
    () => draw({ line: "", ways: [] }),
  );
  let timer;
  subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_PAUSE_MS);
  }, panel);
  ask();
  return panel;
}
