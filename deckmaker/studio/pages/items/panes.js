// Which way of adding items is open. It belongs to the tab, and changes nothing in the deck.

import { keepTab, tab } from "../store.js";

export const currentPane = () => tab.pane ?? "photos";

export function openPane(name) {
  tab.pane = name;
  keepTab();
  document.dispatchEvent(new Event("pane"));
}
