// The one store: the deck that is being worked on, its history, and what this tab is looking at.
//
// The deck is plain data, is replaced and never edited in place, and is all that gets saved.
//
// An item is { id, forms, leftOut? }, and each of its forms one of
//   { kind: "text", text }                           a word, an emoji or a formula
//   { kind: "emoji", name, label }                   an emoji that stands for a word, its `label`
//   { kind: "set", set, name }                       a built-in picture
//   { kind: "file", token, name, label?, adjust? }   an upload; `name` never changes
// With `piles`, a first form asks and the rest answer, unless a form has `answer` to say otherwise.

import { schema } from "./api.js";
import { localPaper } from "./locale.js";

const TAB_KEY = "deckmaker-studio-2";
const TREATING = ["crop", "background", "ink"];
const MOST_STEPS = 200;
const RUN_OF_TYPING_MS = 1500;

export const newDeck = () => ({
  name: "",
  game: schema.games[0].name,
  shared: { crop: "face", ring: true, paper: schema.paper ?? localPaper() },
  own: {}, // By game, the options that are not shared.
  items: [],
  piles: false,
  edits: {}, // By card number, where its symbols lie: a record of cards/places.py.
  opened: null, // A deal that came from a file: { token, name, game, options, recorded }.
  project: null, // The token of the .deck file that it was imported from.
  fileNames: {}, // By token, for the options that are files.
});

const kept = JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "{}");

export const isNewTab = !kept.deck;

export let deck = { ...newDeck(), ...kept.deck };

// What belongs to this tab alone, and is neither saved with the deck nor undone.
export const tab = { view: "make", downloads: {}, plays: {}, ...kept.tab };

export const keepTab = () => sessionStorage.setItem(TAB_KEY, JSON.stringify({ deck, tab }));

const past = [];
const future = [];
const listeners = new Set();
let loads = 0;
let run = { name: null, time: 0 };

// Calls `listener` after every change with its cause: "change", "history" or "load".
// With an `element`, it stops once that has left the page.
export function subscribe(listener, element = null) {
  listeners.add({ listener, element });
}

// For a dialog that would go on showing the deck as it was, after undo, redo or loading another.
export const closeOnUndo = (dialog) => subscribe((cause) => cause !== "change" && dialog.close(), dialog);

function become(next, cause) {
  deck = next;
  keepTab();
  for (const entry of [...listeners])
    if (entry.element && !entry.element.isConnected) listeners.delete(entry);
    else entry.listener(cause);
}

// `edit` changes a copy of the deck. Quick changes with one `runName`, as in typing, are one step.
// A run that is named by a Symbol may be slow, as a batch of uploads is.
export function change(edit, runName = null) {
  const next = structuredClone(deck);
  edit(next);
  if (JSON.stringify(next) === JSON.stringify(deck)) return;
  const isInTime = typeof runName === "symbol" || Date.now() - run.time < RUN_OF_TYPING_MS;
  const goesOn = runName && runName === run.name && isInTime;
  run = { name: runName, time: Date.now() };
  if (!goesOn && past.push(deck) > MOST_STEPS) past.shift();
  future.length = 0;
  become(next, "change");
}

function step(from, to) {
  if (!from.length) return;
  run = { name: null, time: 0 };
  to.push(deck);
  become(from.pop(), "history");
}

export const undo = () => step(past, future);
export const redo = () => step(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

// Another deck takes this one's place. Without its `entry` in the library, it is saved as a new one.
export function load(other, entry = null) {
  loads += 1;
  tab.entry = entry;
  run = { name: null, time: 0 };
  past.length = future.length = 0;
  become({ ...newDeck(), ...other }, "load");
}

// For slow work. What it returns tells whether the same deck is still open, with the same game.
export function watchDeck() {
  const [loadsThen, gameThen] = [loads, deck.game];
  return () => loads === loadsThen && deck.game === gameThen;
}

export const opened = (of = deck) => (of.opened?.game === of.game ? of.opened : null);

export function game(of = deck) {
  const declared = schema.games.find(({ name }) => name === of.game);
  if (!opened(of)) return declared;
  const { options, recorded } = opened(of);
  const marked = (option) => ({ ...option, isRecorded: recorded.includes(option.name) });
  return { ...declared, options: options.map(marked) };
}

// The values of this game's options.
export function values(of = deck) {
  const own = of.own[of.game] ?? {};
  const all = { ...of.shared, ...own };
  const applies = ({ name, isShared }) => name in (isShared ? all : own);
  const options = game(of).options.filter(applies);
  return Object.fromEntries(options.map(({ name }) => [name, all[name]]));
}

// Those of them that change how a picture looks, as the entries of a query.
export const treatment = () => Object.entries(values()).filter(([name]) => TREATING.includes(name));

// A deck that was given no name goes by the title that it prints.
export const nameOf = (of) => of.name.trim() || of.shared.title || "";

// Sets options in a deck that is being changed. An empty value means the default.
export function putValues(draft, changes) {
  const { options } = schema.games.find(({ name }) => name === draft.game);
  for (const [name, value] of Object.entries(changes)) {
    const isShared = options.find((option) => option.name === name)?.isShared;
    const home = isShared ? draft.shared : (draft.own[draft.game] ??= {});
    if (value === "" || value === false || value == null) delete home[name];
    else home[name] = value;
  }
}

export const setValues = (changes, runName = null) =>
  change((draft) => putValues(draft, changes), runName);

// What the server needs to know to make the deck.
export function design(of = deck) {
  const { items, piles, edits } = of;
  const files = { deck: opened(of)?.token, project: of.project ?? undefined };
  return { game: of.game, ...files, values: values(of), items, piles, edits };
}
