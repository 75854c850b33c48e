// The table of items.

import { h } from "../dom.js";

export const itemsPanel = () => h("div", { class: "items" });
