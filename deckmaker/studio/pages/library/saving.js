// Saves the deck after every change, and knows whether that has worked.
//
// `tab.entry` is the deck's place in the library, { id, follows }. `follows` holds the revisions that
// this tab's work has grown from: the last that is known to be saved, and any sent since.

import { get, post } from "../api.js";
import { change, deck, keepCards, keepTab, load, nameOf, newDeck, subscribe, tab, values } from "../store.js";

const RETRY_MS = 2000;
const WOULD_BE_LOST = "The deck that you were working on is not saved. Leave it all the same?";

// Why saving does not work, and anything else that the user must be told about it.
export const saving = { problem: "", notice: "", events: new EventTarget() };

const tell = (news = {}) => Object.assign(saving, news).events.dispatchEvent(new Event("change"));

const newId = () => crypto.randomUUID().replaceAll("-", "").slice(-16);

export const entryPath = (id) => `library/${encodeURIComponent(id)}`;

// Looking through the games is not yet work.
function isUntouched() {
  const parts = [deck, ...Object.values(deck.other_games)];
  const usual = values(newDeck());
  const isUsual = (part) => Object.entries(values(part)).every(([name, value]) => usual[name] === value);
  return !tab.entry && !deck.name && !deck.items.length && parts.every((part) => isUsual(part) && !part.deal && !part.edits.length);
}

// However often one state of the deck is sent, it is one revision.
const revisions = new WeakMap();

async function saveOnce() {
  const entry = (tab.entry ??= { id: newId(), follows: [] });
  if (!revisions.has(deck)) revisions.set(deck, newId());
  const [sent, revision, follows] = [deck, revisions.get(deck), entry.follows];
  // Noted first, as the answer may never arrive.
  entry.follows = [...new Set([...follows, revision])];
  keepTab();
  const { id } = await post(entryPath(entry.id), { deck: sent, revision, follows });
  if (tab.entry !== entry) return;
  tab.entry = { id, follows: [revision] };
  tab.isUnsaved = deck !== sent;
  keepTab();
  if (id === entry.id) return;
  const time = new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  change((draft) => (draft.name = `${nameOf(draft) || "Untitled deck"} (${time})`));
  saving.notice =
    "This deck was changed somewhere else, so both versions are kept in My decks. " +
    `You are working on “${deck.name}”.`;
}

let underWay = null;
let retry;
let isInDoubt = false;

async function saveAll() {
  clearTimeout(retry);
  try {
    if (!tab.isUnsaved && isInDoubt) await get("library");
    while (tab.isUnsaved) await saveOnce();
    [saving.problem, isInDoubt] = ["", false];
  } catch (error) {
    failed(error);
  }
}

function failed(error) {
  [saving.problem, isInDoubt] = [error.message, true];
  retry = setTimeout(save, RETRY_MS);
}

// Resolves once all is saved, or it is known that it cannot be.
export function save() {
  underWay ??= saveAll().then(() => {
    underWay = null;
    tell();
  });
  return underWay;
}

// The library keeps the cards as they were printed, whatever a later release would deal.
export async function savePrinted(cards) {
  if (!tab.entry) return;
  keepCards(cards);
  tab.isUnsaved = true;
  await save();
}

export async function mayLeaveDeck() {
  await save();
  return !tab.isUnsaved || confirm(WOULD_BE_LOST);
}

export async function openSaved(id) {
  const { revision, deck: saved } = await get(entryPath(id));
  if (tab.entry?.id === id && tab.entry.follows.includes(revision)) return;
  load(saved, { id, follows: [revision] });
}

// Takes up what another tab has saved, unless this one has work of its own.
async function catchUp() {
  const [entry, before] = [tab.entry, deck];
  if (!entry || tab.isUnsaved || tab.uploading?.length) return;
  const latest = await get(entryPath(entry.id)).catch(() => null);
  if (!latest || deck !== before || entry.follows.includes(latest.revision)) return;
  load(latest.deck, { id: entry.id, follows: [latest.revision] });
  notify("This deck was changed somewhere else. You now see the latest version.");
}

export const notify = (notice) => tell({ notice });

// Resolves to the saved decks, once this tab has caught up with them.
export async function startSaving() {
  let decks = [];
  try {
    ({ decks } = await get("library"));
    const isReadable = decks.some(({ id, problem }) => id === tab.entry?.id && !problem);
    if (isReadable && !tab.isUnsaved) await openSaved(tab.entry.id);
    else if (tab.entry) tab.isUnsaved = true;
  } catch (error) {
    failed(error);
  }
  subscribe((cause) => {
    tab.isUnsaved = cause === "load" && tab.entry ? false : !isUntouched();
    keepTab();
    tell(cause === "load" ? { notice: "" } : {});
    save();
  });
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("unanswered", () => {
    isInDoubt = true;
    save();
  });
  addEventListener("beforeunload", (event) => tab.isUnsaved && event.preventDefault());
  if (tab.isUnsaved) save();
  return decks;
}
