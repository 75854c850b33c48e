// What Hamilternion adds to the page.

export { explore } from "./explore.js";
export { play } from "./play.js";

const RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
const SUITS = { C: "Clubs", H: "Hearts", S: "Spades", D: "Diamonds" };

export function cardName({ symbols: [card] }) {
  const rank = card.slice(0, -1);
  return `${RANKS[rank] ?? rank} of ${SUITS[card.at(-1)]}`;
}
