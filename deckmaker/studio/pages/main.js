// The frame of the page: which game, and which view of it.

import { schema } from "./api.js";
import { loadDeck } from "./deck.js";
import { button, choices, h, show } from "./dom.js";
import { exploreHamilternion } from "./explore-hamilternion.js";
import { exploreProSet } from "./explore-proset.js";
import { exploreSpotIt } from "./explore-spotit.js";
import { withLabels } from "./fields.js";
import { make } from "./make.js";
import { playHamilternion } from "./play-hamilternion.js";
import { playProSet } from "./play-proset.js";
import { playSpotIt } from "./play-spotit.js";
import { forgetLostFiles } from "./lost-files.js";
import { save, state } from "./store.js";

const VIEWS = [
  ["make", "Make"],
  ["explore", "Check and explore"],
  ["play", "Play"],
];
const AT_THE_TABLE = {
  spotit: { explore: exploreSpotIt, play: playSpotIt },
  proset: { explore: exploreProSet, play: playProSet },
  hamilternion: { explore: exploreHamilternion, play: playHamilternion },
};

function go(change) {
  Object.assign(state, change);
  const views = VIEWS.filter(([view]) => view === "make" || AT_THE_TABLE[state.game]?.[view]);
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
  if (state.view === "make") make(root, () => go({}));
  else atTheTable(root, AT_THE_TABLE[state.game][state.view]);
}

async function atTheTable(root, view) {
  show(root, h("p", { class: "empty", role: "status" }, "Dealing the cards…"));
  try {
    const deck = await loadDeck();
    root.style.setProperty("--aspect", deck.width / deck.height);
    await view(root, deck);
  } catch (error) {
    const advice = button("Go to Make and finish the deck", () => go({ view: "make" }), {
      class: "primary",
    });
    show(
      root,
      h(
        "div",
        { class: "empty" },
        h("p", { class: "error", role: "alert" }, withLabels(error.message)),
        advice,
      ),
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
