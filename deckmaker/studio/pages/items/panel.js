// The table of items, with the ways to add to it above and what applies to all of it below.

import { button, checkbox, choices, h, listenWhile, show } from "../dom.js";
import { filePicker } from "../fields.js";
import { maskProgress } from "../picture-editor/masks.js";
import { change, deck, opened, subscribe } from "../store.js";
import { emojiPane, themePane } from "./built-in.js";
import { isLonePicture, nameEveryPicture, removeItems } from "./editing.js";
import { takeFiles } from "./files.js";
import { illustratingChoice } from "./illustrating.js";
import { listPane } from "./list.js";
import { currentPane, openPane } from "./panes.js";
import { tiles } from "./tiles.js";
import { progress } from "./uploading.js";

const photoPane = () =>
  h(
    "div",
    { class: "drop" },
    h("span", {}, "Drop photos, a folder or a zip anywhere"),
    filePicker("Choose photos…", takeFiles, { multiple: true }),
    filePicker("Choose a folder…", takeFiles, { webkitdirectory: true, "data-key": "folder" }),
  );

const PANES = {
  photos: { label: "Photos", draw: photoPane },
  words: { label: "Words", draw: listPane },
  emoji: { label: "Emoji", draw: emojiPane },
  theme: { label: "Theme", draw: themePane },
};

function adding() {
  const tabs = h("div");
  const pane = h("div", { class: "pane" });
  const labels = Object.entries(PANES).map(([name, { label }]) => [name, label]);
  const draw = () => {
    show(tabs, choices("Add", labels, currentPane(), openPane));
    show(pane, PANES[currentPane()].draw());
  };
  draw();
  listenWhile(pane, "pane", draw);
  return [h("div", { class: "adding" }, h("h2", {}, "Add"), tabs), pane];
}

function emptyTable() {
  const text = opened()
    ? "Pictures that you add replace the deck's symbols of the same name."
    : "Mix photos, words and emoji as you like. Until you add some, built-in pictures stand in.";
  return h("small", {}, text);
}

function wholeTable() {
  const { items, piles } = deck;
  const quiet = (label, act) => button(label, act, { class: "quiet", "data-key": label });
  return [
    checkbox("Two piles", piles, (isOn) => change((draft) => (draft.piles = isOn))),
    items.some(isLonePicture) && quiet("Pair pictures with names", nameEveryPicture),
    quiet("Remove all", () => removeItems(items.map(({ id }) => id))),
    piles && h("small", {}, "Each item's first form is a question, and the shaded ones answer it."),
  ];
}

// `captions` is the tick that prints the names on the tiles.
export function itemsPanel(captions) {
  const foot = h("div", { class: "whole-table", tabindex: -1 });
  const skip = button("Skip the items", () => foot.focus(), { class: "skip" });
  let drawnFor;
  const draw = () => {
    const now = String([deck.items.map(({ id }) => id), deck.piles, deck.items.some(isLonePicture), opened()]);
    if (now !== drawnFor) show(foot, deck.items.length ? wholeTable() : emptyTable());
    drawnFor = now;
    skip.hidden = !deck.items.length;
  };
  draw();
  subscribe(draw, foot);
  return h("div", { class: "items" }, adding(), illustratingChoice(), captions, skip, tiles(), progress, maskProgress, foot);
}
