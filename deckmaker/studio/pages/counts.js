// What to do with a number of items that makes no full deck. Each way shows what it would make.

import { newest, post } from "./api.js";
import { choices, h, show } from "./dom.js";
import { design, setValues, subscribe, values } from "./store.js";

const TYPING_PAUSE_MS = 200;

export function counts() {
  const panel = h("section", { class: "panel counts", hidden: true });
  const draw = ({ ways }) => {
    panel.hidden = !ways.length || (ways.length === 1 && ways[0].values.use_all);
    const isChosen = (way) => ["use_all", "fill"].every((n) => !way.values[n] === !values()[n]);
    const tiles = ways.map((way) => [way, [h("b", {}, way.label), h("small", {}, way.makes)]]);
    const title = "These items make no full deck";
    const choose = (way) => setValues(way.values);
    show(panel, h("h2", {}, title), choices(title, tiles, ways.find(isChosen), choose, "ways"));
  };
  const ask = newest(
    () => post("capacity", { design: design() }),
    draw,
    () => draw({ ways: [] }),
  );
  let timer;
  subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_PAUSE_MS);
  }, panel);
  ask();
  return panel;
}
