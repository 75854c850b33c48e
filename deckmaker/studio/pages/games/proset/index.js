// What ProSet adds to the page.

export { explore } from "./explore.js";
export { play } from "./play.js";
