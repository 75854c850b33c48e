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
  sources: { theme: "default", photos: [], words: "", pairs: "", emoji: "" },
  downloads: {},
  plays: perGame(),
  ...JSON.parse(sessionStorage.getItem(KEY)),
};

export const save = () => sessionStorage.setItem(KEY, JSON.stringify(state));

export const game = () => schema.games.find(({ name }) => name === state.game);

export const values = () => state.values[state.game];

// Options that mean something only with some sources of symbols.
const SOURCES_OF = {
  fill: ["theme", "photos", "words", "emoji"],
  crop: ["photos"],
  header: ["words", "pairs"],
  encoding: [], // It is used when a list is uploaded, after which the list is plain text.
};

// What the server needs to know to make the deck.
export function design() {
  if (state.game !== "spotit") return { game: state.game, values: values() };
  const { source, sources } = state;
  const applies = ([name]) => SOURCES_OF[name]?.includes(source) ?? true;
  const symbols = {
    theme: { icons: sources.theme },
    photos: { icons: sources.photos.map(({ token }) => token) },
  }[source] ?? { [source]: sources[source] };
  const chosen = Object.fromEntries(Object.entries(values()).filter(applies));
  return { game: state.game, values: { ...chosen, ...symbols } };
}

export function lacksSymbols() {
  const items = state.sources[state.source];
  return state.game === "spotit" && !(items.trim?.() ?? items).length;
}
