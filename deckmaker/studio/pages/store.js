// The work in progress. It is kept per tab, so a reload finds it and another tab does not.

import { schema } from "./api.js";

const KEY = "deckmaker-studio-1";
const perGame = () => Object.fromEntries(schema.games.map((game) => [game.name, {}]));

export const state = {
  game: schema.games[0].name,
  view: "make",
  values: perGame(),
  fileNames: {},
  lostFiles: 0,
  source: "theme",
  sources: { theme: "default", photos: [], words: "", pairs: "", forms: "", emoji: "" },
  opened: null,
  downloads: {},
  plays: perGame(),
  ...JSON.parse(sessionStorage.getItem(KEY)),
};

export const save = () => sessionStorage.setItem(KEY, JSON.stringify(state));

// The deck that was opened from a file. It has its own values and source, so closing it loses nothing.
export const opened = () => (state.opened?.game === state.game ? state.opened : null);

export function game() {
  const declared = schema.games.find(({ name }) => name === state.game);
  if (!opened()) return declared;
  const { options, recorded } = opened();
  const marked = (option) => ({ ...option, isRecorded: recorded.includes(option.name) });
  return { ...declared, options: options.map(marked) };
}

export const values = () => opened()?.values ?? (state.values[state.game] ??= {});

export const source = () => (opened() ?? state).source;

// Options that mean something only with some sources of symbols.
const SOURCES_OF = {
  fill: ["theme", "photos", "words", "forms", "emoji"],
  crop: ["photos"],
  ring: ["photos"],
  background: ["photos"],
  header: ["words", "pairs", "forms"],
  // These are used when a list is uploaded, after which the list is plain text.
  encoding: [],
  columns: [],
  sheet: [],
};

// What the server needs to know to make the deck.
export function design() {
  const made = { game: state.game, deck: opened()?.token };
  if (!game().takesItems) return { ...made, values: values() };
  const { sources } = state;
  const applies = ([name]) => SOURCES_OF[name]?.includes(source()) ?? true;
  const symbols = {
    deck: {},
    theme: { icons: sources.theme },
    photos: { icons: sources.photos.map(({ token }) => token) },
  }[source()] ?? { [source()]: sources[source()] };
  const chosen = Object.fromEntries(Object.entries(values()).filter(applies));
  return { ...made, values: { ...chosen, ...symbols } };
}

export function lacksSymbols() {
  const items = state.sources[state.source];
  return game().takesItems && !opened() && !(items.trim?.() ?? items).length;
}
