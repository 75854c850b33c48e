// The frame of the page: which game, and which view of it.

import { schema } from "./api.js";
import { loadDeck } from "./deck.js";
import { button, failure, h, show } from "./dom.js";
import { showNavigation, startHeader } from "./header.js";
import { onImport } from "./library/importing.js";
import { startSaving } from "./library/saving.js";
import { myDecks } from "./library/view.js";
import { make } from "./make.js";
import { startMasks } from "./picture-editor/masks.js";
import { followAddress, startProgram } from "./program.js";
import { deckInPlay } from "./session.js";
import { start } from "./start.js";
import { deck, game, isNewTab, keepTab, redo, subscribe, tab, undo } from "./store.js";
import { stepAskedFor } from "./undoing.js";

const VIEWS = [
  ["make", "Make"],
  ["explore", "Check and explore"],
  ["play", "Play"],
];

// These have no deck on show.
const isOutside = (view) => ["start", "library"].includes(view);

// What a game adds to the page: its views, and optionally `cardName`, `dealing` and `editCards`.
async function loadParts({ name, views }) {
  if (!views.length) return [name, {}];
  const link = h("link", { rel: "stylesheet", href: `/studio/games/${name}/style.css` });
  document.head.append(link);
  return [name, await import(`./games/${name}/index.js`)];
}

const partsOf = Object.fromEntries(await Promise.all(schema.games.map(loadParts)));

let shownGame;

// Each new view is an entry in the browser's history, unless it takes the present one's place.
function go(view, { isInPlace = false } = {}) {
  const last = tab.view;
  const views = VIEWS.filter(([name]) => name === "make" || game().views.includes(name));
  tab.view = isOutside(view) || views.some(([name]) => name === view) ? view : "make";
  keepTab();
  // The address loses its secret, which is in a cookie by now and should stay out of bookmarks.
  const record = isInPlace || tab.view === last ? "replaceState" : "pushState";
  history[record]({ view: tab.view }, "", location.pathname);
  showNavigation(views, go);
  document.body.classList.toggle("outside", isOutside(tab.view));
  shownGame = deck.game;
  // Each view draws into an element of its own, so a late answer for an old view shows nowhere.
  const root = h("div", { class: `view ${tab.view}` });
  show(document.getElementById("view"), root);
  if (tab.view !== last) scrollTo(0, 0);
  if (tab.view === "library") myDecks(root, go);
  else if (tab.view === "start") start(root, () => go("make"));
  else if (tab.view === "make") make(root, partsOf[deck.game]);
  else atTheTable(root, partsOf[deck.game]);
}

async function atTheTable(root, parts) {
  const view = parts[tab.view];
  show(root, h("p", { class: "empty", role: "status" }, "Dealing the cards…"));
  try {
    const dealt = await (tab.view === "play" ? deckInPlay(root, parts) : loadDeck(parts));
    root.style.setProperty("--aspect", dealt.width / dealt.height);
    await view(root, dealt);
  } catch (error) {
    const advice = button("Go to Make", () => go("make"), { class: "primary" });
    show(root, h("div", { class: "empty" }, failure(error), advice));
  }
}

document.addEventListener("showitems", () => tab.view !== "make" && go("make"));

addEventListener("keydown", (event) => {
  const step = stepAskedFor(event);
  // Text that is not in the deck yet, as in a list to add, keeps the browser's own undo.
  if (!step || document.activeElement?.closest("[data-draft]")) return;
  event.preventDefault();
  if (!isOutside(tab.view)) (step === "redo" ? redo : undo)();
});

addEventListener("popstate", ({ state }) => {
  for (const editor of document.querySelectorAll("dialog")) editor.close();
  go(state?.view, { isInPlace: true });
});

const savedDecks = await startSaving();
const isDeckGiven = await followAddress();
startHeader();
startProgram();
startMasks();
onImport(() => go("make"));
subscribe((cause) => {
  if (cause === "load") tab.goal = "";
  if (isOutside(tab.view)) return;
  const isOutdated = cause === "load" || (cause === "history" && tab.view !== "make");
  if (isOutdated || deck.game !== shownGame) go(tab.view, { isInPlace: true });
});
const firstView = savedDecks.length ? "library" : "start";
go(isDeckGiven ? "make" : isNewTab ? firstView : tab.view, { isInPlace: true });
