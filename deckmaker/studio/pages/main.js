// The frame of the page: which game, and which view of it.

import { schema } from "./api.js";
import { loadDeck } from "./deck.js";
import { button, choices, h, show } from "./dom.js";
import { make } from "./make.js";
import { forgetLostFiles } from "./lost-files.js";
import { game, save, state } from "./store.js";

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

function go(change) {
  Object.assign(state, change);
  const views = VIEWS.filter(([view]) => view === "make" || game().views.includes(view));
  if (!views.some(([view]) => view === state.view)) state.view = "make";
  save();
  const games = schema.games.map(({ name, label }) => [name, label]);
  show(
    document.getElementById("games"),
    choices("Game", games, state.game, (game) => go({ game })),
  );
  show(
    document.getElementById("views"),
    choices("View", views, state.view, (view) => go({ view }), "tabs"),
  );
  // Each view draws into an element of its own, so a late answer for an old view shows nowhere.
  const root = h("div", { class: `view ${state.view}` });
  show(document.getElementById("view"), root);
  if (state.view === "make") make(root, partsOf[state.game], go);
  else atTheTable(root, partsOf[state.game]);
}

async function atTheTable(root, parts) {
  const view = parts[state.view];
  show(root, h("p", { class: "empty", role: "status" }, "Dealing the cards…"));
  try {
    const deck = await loadDeck(parts);
    root.style.setProperty("--aspect", deck.width / deck.height);
    await view(root, deck);
  } catch (error) {
    const advice = button("Go to Make", () => go({ view: "make" }), {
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
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );

await forgetLostFiles();
go({});
