// The frame of the page: which game, and which view of it.

import { schema } from "./api.js";
import { loadDeck } from "./deck.js";
import { button, choices, h, show } from "./dom.js";
import { make } from "./make.js";
import { canRedo, canUndo, change, deck, game, keepTab, redo, subscribe, tab, undo } from "./store.js";

const VIEWS = [
  ["make", "Make"],
  ["explore", "Check and explore"],
  ["play", "Play"],
];

// What a game adds to the page: its views, and optionally `cardName` and `dealing`.
async function loadParts({ name, views }) {
  if (!views.length) return [name, {}];
  const link = h("link", { rel: "stylesheet", href: `/studio/games/${name}/style.css` });
  document.head.append(link);
  return [name, await import(`./games/${name}/index.js`)];
}

const partsOf = Object.fromEntries(await Promise.all(schema.games.map(loadParts)));

let shownGame;

function go(view) {
  const views = VIEWS.filter(([name]) => name === "make" || game().views.includes(name));
  tab.view = views.some(([name]) => name === view) ? view : "make";
  keepTab();
  const games = schema.games.map(({ name, label }) => [name, label]);
  const choose = (name) => change((draft) => (draft.game = name));
  show(document.getElementById("games"), choices("Game", games, deck.game, choose));
  show(document.getElementById("views"), choices("View", views, tab.view, go, "tabs"));
  shownGame = deck.game;
  // Each view draws into an element of its own, so a late answer for an old view shows nowhere.
  const root = h("div", { class: `view ${tab.view}` });
  show(document.getElementById("view"), root);
  if (tab.view === "make") make(root, partsOf[deck.game]);
  else atTheTable(root, partsOf[deck.game]);
}

function showHistory() {
  const step = (label, sign, act, isPossible) =>
    button(sign, act, { "aria-label": label, title: label, "data-key": label, disabled: !isPossible });
  show(
    document.getElementById("history"),
    step("Undo", "↶", undo, canUndo()),
    step("Redo", "↷", redo, canRedo()),
  );
}

async function atTheTable(root, parts) {
  const view = parts[tab.view];
  show(root, h("p", { class: "empty", role: "status" }, "Dealing the cards…"));
  try {
    const dealt = await loadDeck(parts);
    root.style.setProperty("--aspect", dealt.width / dealt.height);
    await view(root, dealt);
  } catch (error) {
    const advice = button("Go to Make", () => go("make"), {
      class: "primary",
    });
    show(
      root,
      h("div", { class: "empty" }, h("p", { class: "error", role: "alert" }, error.message), advice),
    );
  }
}

// A file that misses its drop zone would otherwise be opened in place of the studio.
for (const name of ["dragover", "drop"])
  addEventListener(
    name,
    (/** @type {DragEvent} */ event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  // Text that is not in the deck yet, as in a list to add, keeps the browser's own undo.
  if (!["z", "y"].includes(key) || document.activeElement?.closest("[data-draft]")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});

subscribe((cause) => {
  showHistory();
  const isOutdated = cause === "load" || (cause === "history" && tab.view !== "make");
  if (isOutdated || deck.game !== shownGame) go(tab.view);
});
showHistory();
go(tab.view);
