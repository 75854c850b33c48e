// What the first screen offers: for each kind of material, what it can become.
//
// An outcome is pictured by samples/MATERIAL-NAME.webp, which docs/regenerate.py makes. Its name is
// its game's, unless it gives a `game`. It may borrow another's `picture`, set `values`, propose a
// `list` to add, lead to an option's `field`, or have the `goal` of a gift or a lesson.

const TABLES = "tables:6,7,8";
const LESSON = {
  name: "lesson",
  game: "memory",
  title: "A whole lesson",
  about: "Three games, two worksheets and their keys, in one PDF.",
  goal: "lesson",
};
const SPOT_IT = { name: "spotit", about: "Race to find the one match between any two cards." };
const MEMORY = { name: "memory", about: "Turn over two cards, and keep them if they match." };
const BINGO = { name: "bingo", about: "A different board for everyone, and a sheet for the caller." };
const DOMINOES = { name: "dominoes", about: "Match end to end, until the loop closes." };

export const MATERIALS = [
  {
    name: "photos",
    label: "Photos",
    emoji: "📷",
    pane: "photos",
    outcomes: [
      { name: "gift", game: "spotit", title: "A gift", about: "A game of your people, with names, rules and a box.", goal: "gift" },
      SPOT_IT,
      MEMORY,
      DOMINOES,
      { name: "hamilternion", title: "Playing cards", about: "Your family as kings, queens and jacks.", values: { plain: true }, field: "courts" },
      LESSON,
    ],
  },
  {
    name: "words",
    label: "Words",
    emoji: "📝",
    illustrate: "auto",
    pane: "words",
    outcomes: [
      LESSON,
      SPOT_IT,
      MEMORY,
      BINGO,
      DOMINOES,
      { name: "flashcards", about: "A picture or a question, with its answer on the back." },
    ],
  },
  {
    name: "sums",
    label: "Sums",
    emoji: "🧮",
    pane: "words",
    outcomes: [
      { ...LESSON, game: "dominoes", list: TABLES },
      { ...DOMINOES, title: "Clock dominoes", list: "clocks:half-hours" },
      { name: "jigsaw", title: "Times-table jigsaw", about: "The pieces fit in one way, each sum to its answer.", list: "tables:7" },
      { ...BINGO, title: "Times-table bingo", list: TABLES },
      { ...MEMORY, title: "Fraction memory", list: "fractions" },
      { ...SPOT_IT, title: "Fraction Spot It", list: "fractions" },
    ],
  },
  {
    name: "sheet",
    label: "A spreadsheet",
    emoji: "📊",
    pane: "words",
    outcomes: [
      { name: "cards", title: "A game of your own", about: "A card for each row, on our design or yours.", field: "data" },
      { ...LESSON, picture: "words-lesson" },
      { ...DOMINOES, about: "From two columns that go together.", picture: "words-dominoes" },
      { name: "flashcards", about: "One column on the front, and the other on the back.", picture: "words-flashcards" },
    ],
  },
  {
    name: "nothing",
    label: "Nothing yet",
    emoji: "✨",
    pane: "theme",
    outcomes: [
      SPOT_IT,
      MEMORY,
      BINGO,
      DOMINOES,
      { name: "proset", about: "Find cards on which every dot appears an even number of times." },
      { name: "hamilternion", about: "A pack of 52, any two of which multiply to give a third." },
    ],
  },
];
