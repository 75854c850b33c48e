// The Backs tick, which other options and some games bring with them.

import { change, putValues, values } from "./store.js";

const DESIGNS = ["back_colour", "back_image", "back_style"];

const setTick = (state) => Object.assign(document.getElementById("field-backs"), state);

// Whether this value can only be meant for backs. A design may be for the box alone.
const needsBacks = (name, value) =>
  Boolean(value) && (name === "layout" ? value !== "single" : DESIGNS.includes(name) && !values().box);

// Sets an option. An unticked Backs is recorded, so that no design brings the backs back.
export function setWithBacks(name, value, runName) {
  const ticks = needsBacks(name, value);
  change((draft) => {
    putValues(draft, { [name]: value, ...(ticks && { backs: true }) });
    if (name === "backs") draft.printing.backs = value;
  }, runName);
  if (ticks) setTick({ checked: true });
}

export function showBacks({ hasBacks, hasOwnBacks }) {
  setTick({ checked: hasBacks, disabled: hasOwnBacks });
}
