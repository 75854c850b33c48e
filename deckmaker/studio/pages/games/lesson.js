// The parts of a lesson, and the games that some of them may be.

export const LESSON_PARTS = {
  cards: "Cards for the board",
  groups: "A game for groups",
  pairs: "A game for pairs",
  bingo: "Bingo for the class",
  easier: "An easier worksheet",
  harder: "A harder worksheet",
};
export const LESSON_GAMES = {
  groups: { memory: "Memory", spotit: "Spot It" },
  pairs: { dominoes: "Dominoes", jigsaw: "Jigsaw" },
};
