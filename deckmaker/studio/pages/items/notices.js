// What became of the files that were added. It stays until it is dismissed, through any reload.

import { button, h, show } from "../dom.js";
import { keepTab, subscribe, tab } from "../store.js";

const element = h("div", { class: "notices", role: "alert" });

function draw() {
  const said = tab.notices ?? [];
  const lines = said.map((text) => h("p", {}, text));
  show(element, said.length > 0 && [h("div", {}, lines), button("OK", () => keep([]))]);
}

function keep(notices) {
  tab.notices = notices;
  keepTab();
  draw();
}

export function say(...texts) {
  keep([...new Set([...(tab.notices ?? []), ...texts])]);
  if (!document.activeElement?.matches(".name")) element.scrollIntoView({ block: "nearest" });
}

subscribe((cause) => cause === "load" && keep([]));

export function notices() {
  draw();
  return element;
}
