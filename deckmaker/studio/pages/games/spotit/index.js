// What Spot It adds to the page.

export { explore } from "./explore.js";
export { play } from "./play.js";
export { dealing } from "./dealing.js";
export { editCards } from "../../card-editor/index.js";
