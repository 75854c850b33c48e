// The tiles of all the items, in their order, with the marks of the last preview.

import { h, listenWhile } from "../dom.js";
import { marks } from "../findings.js";
import { deck, subscribe } from "../store.js";
import { placeOf, removeItems } from "./editing.js";
import { tile } from "./tile.js";

const contents = ({ forms }) => JSON.stringify(forms.map((form) => form.file ?? form.name.trim()));

// The server is not asked about an item that is switched off.
const leftOutMarks = (item) =>
  deck.items.some((other) => other !== item && contents(other) === contents(item)) ? ["left out", "repeated"] : ["left out"];

export function tiles() {
  const list = h("ol", { class: "tiles", "aria-label": "Items" });
  const byId = new Map();

  function remove(id) {
    const place = placeOf(id);
    removeItems([id]);
    (list.children[place] ?? list.lastElementChild)?.querySelector(".remove").focus({ preventScroll: true });
  }

  function update() {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const ids = new Set(deck.items.map(({ id }) => id));
    for (const [id, { element }] of byId) if (!ids.has(id) && byId.delete(id)) element.remove();
    const count = byId.size;
    let next = list.firstElementChild;
    deck.items.forEach((item, place) => {
      if (!byId.has(item.id)) byId.set(item.id, tile(item.id, remove));
      const { element, update } = byId.get(item.id);
      update(item, place + 1, item.left_out ? leftOutMarks(item) : (marks[item.id] ?? []));
      if (element === next) next = next.nextElementSibling;
      else list.insertBefore(element, next);
    });
    if (list.contains(focused)) focused.focus({ preventScroll: true });
    return byId.size > count;
  }

  function pointOut(ids) {
    for (const [id, { element }] of byId) element.classList.toggle("shown", ids.includes(id));
    const first = list.querySelector(".shown");
    if (first) first.scrollIntoView({ block: "center" });
    else list.parentElement.scrollIntoView({ block: "nearest" });
    (first?.querySelector(":is(input, textarea).name") ?? first?.querySelector(".more"))?.focus();
  }

  // The second press of a double click would land on the tile that has taken a removed one's place.
  const ignoreSecondPress = (event) => event.detail > 1 && event.stopPropagation();
  list.addEventListener("click", ignoreSecondPress, { capture: true });

  update();
  subscribe((cause) => {
    const hasGrown = update();
    for (const shown of list.querySelectorAll(".shown")) shown.classList.remove("shown");
    const isInUse = list.matches(":hover, :focus-within");
    if (hasGrown && cause === "change" && !isInUse) list.scrollTop = list.scrollHeight;
  }, list);
  for (const event of ["marks", "pictures"]) listenWhile(list, event, update);
  listenWhile(list, "showitems", ({ detail }) => pointOut(detail));
  return list;
}
