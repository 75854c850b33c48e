// The one store: the deck that is being worked on, its history, and what this tab is looking at.
//
// The deck is a project's record, as docs/project-format.md describes it. It is plain data, is
// replaced and never edited in place, and is all that gets saved. Each file in it is TOKEN/NAME.

import { schema } from "./api.js";

const TAB_KEY = "deckmaker-studio-3";
const TREATING = ["crop", "background", "ink"];
const MOST_STEPS = 200;
const RUN_OF_TYPING_MS = 1500;
// Where Unicode's locale data gives US Letter.
const ON_LETTER = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split(" ");

const localPaper = () => (ON_LETTER.includes(new Intl.Locale(navigator.language).region) ? "letter" : "a4");

const OF_ONE_GAME = () => ({ options: {}, printing: {}, deal: undefined, layouts: [], edits: [] });

const blankDeck = () => ({
  format: schema.format,
  name: "",
  game: schema.games[0].name,
  items: [],
  piles: false,
  ...OF_ONE_GAME(),
  other_games: {},
});

export const newDeck = () => ({
  ...blankDeck(),
  printing: { paper: schema.paper ?? localPaper() },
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
/** @type {(before: object, after: object) => boolean} */
let isWithinReach = () => true;
let run = { name: null, time: 0 };

// Calls `listener` after every change with its cause: "change", "history" or "load".
// "history" comes with the step that was undone or redone, as { before, after }.
// With an `element`, it stops once that has left the page.
export function subscribe(listener, element = null) {
  listeners.add({ listener, element });
}

// For a dialog that would go on showing the deck as it was, after undo, redo or loading another.
export const closeOnUndo = (dialog) => subscribe((cause) => cause !== "change" && dialog.close(), dialog);

function become(next, cause, step = null) {
  deck = next;
  keepTab();
  for (const entry of [...listeners])
    if (entry.element && !entry.element.isConnected) listeners.delete(entry);
    else entry.listener(cause, step);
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

function travel(from, to, step) {
  run = { name: null, time: 0 };
  to.push(deck);
  become(from.pop(), "history", step);
}

export const canUndo = () => past.length > 0 && isWithinReach(past.at(-1), deck);
export const canRedo = () => future.length > 0 && isWithinReach(deck, future.at(-1));
export const undo = () => canUndo() && travel(past, future, { before: past.at(-1), after: deck });
export const redo = () => canRedo() && travel(future, past, { before: deck, after: future.at(-1) });

// While a dialog is open, undo and redo stop at any step that it cannot show.
export function limitHistory(dialog, canShow) {
  isWithinReach = (before, after) => !dialog.open || canShow(before, after);
}

// Another deck, or a new one, takes this one's place. `entry` is where the library has it.
export function load(other = null, entry = null) {
  loads += 1;
  tab.entry = entry;
  run = { name: null, time: 0 };
  past.length = future.length = 0;
  become(other ? { ...blankDeck(), ...other } : newDeck(), "load");
}

// For slow work. What it returns tells whether the same deck is still open, with the same game.
export function watchDeck() {
  const [loadsThen, gameThen] = [loads, deck.game];
  return () => loads === loadsThen && deck.game === gameThen;
}

// Keeps the deal and the layouts that were printed. It is no step to undo, as no card changes.
export function keepCards(cards) {
  deck = { ...deck, ...cards };
  keepTab();
}

export const photosOf = (of) => of.items.flatMap(({ forms }) => forms).filter(({ kind }) => kind === "file");

// A copy of a deck in which the photos that had no mask have those in `masks`, by their files.
export function withMasks(of, masks) {
  if (!photosOf(of).some(({ file, mask }) => mask === undefined && masks.has(file))) return of;
  const next = structuredClone(of);
  for (const form of photosOf(next)) if (masks.has(form.file)) form.mask ??= masks.get(form.file);
  return next;
}

// Masks arrive by themselves, so they are no step to undo, and stay through one.
export function keepMasks(masks) {
  for (const steps of [past, future]) steps.forEach((step, at) => (steps[at] = withMasks(step, masks)));
  const next = withMasks(deck, masks);
  if (next !== deck) become(next, "change");
}

// The name of the JSON file that the cards are dealt by, if there is one.
export const opened = () => deck.deal?.from_file;

export const gameCalled = (name) => schema.games.find((game) => game.name === name);

export const game = () => gameCalled(deck.game);

export const optionCalled = (name) => game().options.find((option) => option.name === name);

// The values of this game's options.
export const values = (of = deck) => ({ ...of.options, ...of.printing });

// Puts the present game's part of a deck that is being changed aside, and takes up another's.
export function putGame(draft, name) {
  if (name === draft.game) return;
  const { options, printing, deal, layouts, edits, other_games: others } = draft;
  const own = others[name];
  delete others[name];
  others[draft.game] = { options, printing, deal, layouts, edits };
  Object.assign(draft, OF_ONE_GAME(), own, { game: name });
  // An option that games share comes from the latest one that has it.
  const latestFirst = Object.entries(others).reverse();
  for (const { name: option, table } of gameCalled(name).options.filter(({ isShared }) => isShared)) {
    const shares = (other) => gameCalled(other[0]).options.some((o) => o.name === option && o.isShared);
    const [, from] = latestFirst.find(shares) ?? [];
    if (from?.[table][option] !== undefined) draft[table][option] = from[table][option];
    else if (from) delete draft[table][option];
  }
}

// Those of them that change how a picture looks, as the entries of a query.
export const treatment = (of = deck) =>
  Object.entries({ crop: gameCalled(of.game).usualCrop, ...values(of) }).filter(([name]) => TREATING.includes(name));

// A deck that was given no name goes by the title that it prints.
export const nameOf = (of) => of.name.trim() || of.printing.title || "";

// Sets options in a deck that is being changed. An empty value means the default.
export function putValues(draft, changes) {
  const { options } = gameCalled(draft.game);
  for (const [name, value] of Object.entries(changes)) {
    const home = draft[options.find((option) => option.name === name)?.table ?? "options"];
    if (value === "" || value === false || value == null) delete home[name];
    else home[name] = value;
  }
  // A new crop gives the model another chance with photos that were kept whole without it.
  for (const form of "crop" in changes ? photosOf(draft).filter(({ mask }) => mask === false) : []) {
    delete form.mask;
    draft.layouts = [];
  }
}

export const setValues = (changes, runName = null) =>
  change((draft) => putValues(draft, changes), runName);
