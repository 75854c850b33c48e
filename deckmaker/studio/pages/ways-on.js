// The ways on from a refusal, as buttons: one for each option that it mentions, and for its items.

import { setWithBacks } from "./backs.js";
import { button, sentence } from "./dom.js";
import { showItems } from "./findings.js";
import { leaveOut } from "./items/editing.js";
import { setIllustrating } from "./items/illustrating.js";
import { deck, optionCalled, values } from "./store.js";

export function waysOn({ option, mentions = [], items = [] }, form) {
  const blamed = option in values() ? [optionCalled(option)].filter(Boolean) : [];
  const canSpare = items.length > 0 && 2 * items.length <= deck.items.length;
  const ways = [
    ...mentions.map((mention) => wayFor(mention, form)),
    ...blamed.map(reset),
    canSpare && [items.length > 1 ? "Leave them out" : "Leave it out", () => leaveOut(items)],
  ];
  return [Object.entries(Object.fromEntries(ways.filter(Boolean))).map(([label, act]) => button(label, act)), wayToItems(items)];
}

export const wayToItems = (ids) =>
  ids?.length > 0 && [" ", button(ids.length > 1 ? "Show them" : "Show it", () => showItems(ids), { class: "quiet" })];

export function goToField(place) {
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView({ block: "center" });
  const control = ":is(textarea, input, select, [aria-pressed=true])";
  const field = place.parentElement;
  const typed = field.querySelector("textarea, :scope > input:not([hidden])");
  (typed ?? field.querySelector(control))?.focus({ preventScroll: true });
}

const setting = ({ name }, value) => () => {
  setWithBacks(name, value);
  document.dispatchEvent(new Event("options"));
};

const reset = (option) => [`${option.kind === "Flag" ? "Untick" : "Reset"} “${option.label}”`, setting(option, option.kind === "Flag" ? false : "")];

// Its label, and what it does.
function wayFor([name, value], form) {
  if (name === "illustrate") return ["Find pictures for the words", () => setIllustrating(value || "auto")];
  if (name.startsWith("no_") && !optionCalled(name)) return wayFor([name.slice(3), "no"], form);
  const [option, now] = [optionCalled(name), values()[name]];
  if (!option) return null;
  if (option.kind === "Flag") return now ? reset(option) : value !== "no" && [`Tick “${option.label}”`, setting(option, true)];
  if (option.kind === "Switch") value ||= "yes";
  if (value && value !== String(now ?? option.default)) return [`Use “${option.label}: ${sentence(value)}”`, setting(option, value)];
  const place = () => form.querySelector(`[data-error="${name}"]`);
  return place() && [`Change “${option.label}”`, () => goToField(place())];
}
