// The grip by which a tile is moved: dragged by any pointer, or with the arrow keys.

import { h } from "../dom.js";
import { deck } from "../store.js";
import { moveItem, placeOf } from "./editing.js";

const SCROLLING_EDGE_PX = 30;
const SCROLLING_STEP_PX = 8;

export const grip = (id) =>
  h("button", {
    type: "button",
    class: "grip",
    title: "Drag, or use the arrow keys, to move it",
    onkeydown: (event) => moveByKey(id, event),
    onpointerdown: (event) => event.button === 0 && drag(id, event),
  });

function moveByKey(id, event) {
  const handle = event.currentTarget;
  const tile = handle.closest("li");
  const row = [...tile.parentElement.children].filter(({ offsetTop }) => offsetTop === tile.offsetTop);
  const all = deck.items.length;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row.length, ArrowDown: row.length, Home: -all, End: all };
  if (!(event.key in steps)) return;
  event.preventDefault();
  moveItem(id, placeOf(id) + steps[event.key]);
  tile.scrollIntoView({ block: "nearest" });
}

function drag(id, start) {
  const handle = start.currentTarget;
  const tile = handle.closest("li");
  const list = tile.parentElement;
  const scrolled = list.scrollTop;
  const listening = new AbortController();
  let pointer = start;
  let target = null;

  function follow() {
    if (listening.signal.aborted) return;
    const { clientX: x, clientY: y } = pointer;
    const { top, bottom } = list.getBoundingClientRect();
    const way = Number(y > bottom - SCROLLING_EDGE_PX) - Number(y < top + SCROLLING_EDGE_PX);
    // The dragged tile must not lengthen the list that it is scrolling.
    const last = list.lastElementChild;
    const end = Math.max(0, last.offsetTop + last.offsetHeight - list.clientHeight);
    if (pointer !== start) list.scrollTop = Math.min(end, list.scrollTop + way * SCROLLING_STEP_PX);
    tile.style.translate = `${x - start.clientX}px ${y - start.clientY + list.scrollTop - scrolled}px`;
    target?.classList.remove("target");
    target = document.elementsFromPoint(x, y).find((other) => other.parentElement === list && other !== tile);
    target?.classList.add("target");
    requestAnimationFrame(follow);
  }

  function stop({ type }) {
    if (type === "pointerup") follow();
    listening.abort();
    tile.style.translate = "";
    tile.classList.remove("dragged");
    target?.classList.remove("target");
    if (target && type === "pointerup") moveItem(id, placeOf(target.dataset.id));
  }

  const { signal } = listening;
  handle.setPointerCapture(start.pointerId);
  handle.addEventListener("pointermove", (event) => (pointer = event), { signal });
  for (const name of ["pointerup", "lostpointercapture"]) handle.addEventListener(name, stop, { signal });
  tile.classList.add("dragged");
  follow();
}
