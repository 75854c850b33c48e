// The header: the deck's name, whether it is saved, undo and redo, the games and the views.

import { schema } from "./api.js";
import { button, choices, h, select, show } from "./dom.js";
import { notify, saving } from "./library/saving.js";
import { canRedo, canUndo, change, deck, nameOf, putGame, redo, subscribe, tab, undo } from "./store.js";
import { stepNote } from "./undoing.js";

const place = (id) => document.getElementById(id);

const nameField = h("input", {
  type: "text",
  maxlength: 100,
  "aria-label": "This deck is called",
  oninput: () => change((draft) => (draft.name = nameField.value), "name"),
});

function showDeck() {
  if (nameField.value !== deck.name) nameField.value = deck.name;
  nameField.placeholder = nameOf(deck) || "Untitled deck";
  document.title = [nameOf(deck), "deckmaker studio"].filter(Boolean).join(" – ");
  const step = (label, sign, act, isPossible) =>
    button(sign, act, { "aria-label": label, title: label, "data-key": label, disabled: !isPossible });
  show(place("history"), step("Undo", "↶", undo, canUndo()), step("Redo", "↷", redo, canRedo()));
}

function showSaving() {
  const { problem, notice } = saving;
  const [whenUnsaved, whenSaved] = problem ? ["Not saved", ""] : ["Saving…", tab.entry ? "Saved" : ""];
  place("saved").textContent = tab.isUnsaved ? whenUnsaved : whenSaved;
  place("saved").classList.toggle("failing", Boolean(problem));
  // Saving is tried again and again, and a screen reader should not hear of it each time.
  if (place("notices").dataset.said === problem + notice) return;
  place("notices").dataset.said = problem + notice;
  show(
    place("notices"),
    problem && h("p", {}, h("b", {}, "Changes cannot be saved. "), problem),
    notice && h("p", {}, notice, " ", button("OK", () => notify(""))),
  );
}

// Narrow screens show the list, and wide ones the buttons.
function gameChoices() {
  const games = schema.games.map(({ name, label }) => [name, label]);
  const choose = (name) => change((draft) => putGame(draft, name));
  return [choices("Game", games, deck.game, choose), select({ "aria-label": "Game", "data-key": "game" }, games, deck.game, choose)];
}

export function showNavigation(views, go) {
  const isListing = tab.view === "library";
  const toggle = () => go(isListing ? "make" : "library");
  const label = isListing ? "Back to the deck" : "My decks";
  show(place("my-decks"), button(label, toggle, { "data-key": "my-decks" }));
  show(place("games"), gameChoices());
  show(place("views"), choices("View", views, tab.view, go, "tabs"));
}

export function startHeader() {
  show(place("deck-name"), nameField);
  subscribe(showDeck);
  // A dialog may have put some steps out of reach.
  addEventListener("close", showDeck, true);
  stepNote(document.body);
  saving.events.addEventListener("change", showSaving);
  showDeck();
  showSaving();
}
