// A game in progress. The page keeps only its settings, seed and moves; the server knows the rules.

import { loadDeck } from "./deck.js";
import { button, choices, h, show } from "./dom.js";
import { howToPlay } from "./how-to-play.js";
import { keepTab, tab } from "./store.js";

const isUnderWay = (kept) => kept?.moves?.length > 0 && !kept.isOver;

// The deck that was made. If a game is under way with other cards, its players choose which.
export async function deckInPlay(root, parts) {
  const made = await loadDeck(parts);
  const kept = tab.plays[made.project.game];
  if (!isUnderWay(kept) || kept.fingerprint === made.fingerprint) return made;
  return new Promise((resolve) => {
    const goOn = () => resolve(loadDeck(parts, kept.project));
    show(
      root,
      h(
        "div",
        { class: "panel setup" },
        h("h2", {}, "The deck has changed"),
        h("p", {}, "A game is under way with the deck as it was. A new game will end it."),
        button("Go on with that game", goOn, { class: "primary" }),
        button("New game with this deck", () => resolve(made)),
      ),
    );
  });
}

// `setup(settings, redraw)` gives the controls for a new game, `cardsOf(view)` the cards that a
// position shows, and `draw(view, session)` its elements.
export async function runGame(root, deck, { title, about, defaults, setup, cardsOf, draw }) {
  const kept = (tab.plays[deck.project.game] ??= {});
  kept.settings ??= defaults;
  const notice = h("p", { class: "notice", role: "status" });
  const board = h("div", { class: "board" });
  let turn = Promise.resolve();
  let position;

  async function showAfter(moves) {
    const { settings, seed } = kept;
    const view = await deck.ask(`${deck.project.game}/play`, { settings, seed, moves });
    await deck.load(cardsOf(view));
    if (!root.isConnected || kept.seed !== seed) return;
    position = view;
    const { project, fingerprint } = deck;
    Object.assign(kept, { project, fingerprint, moves, isOver: view.winners.length > 0 });
    keepTab();
    notice.textContent = "";
    show(board, draw(view, session));
  }

  const session = {
    kept,
    say: (message) => show(notice, message),
    // Moves wait their turn. One that another has overtaken is dropped, unless it
    // `stillStands(view)` in the position that has come about.
    move(move, stillStands = null) {
      const { moves, seed } = kept;
      const isDue = () => kept.seed === seed && (kept.moves === moves || stillStands?.(position));
      turn = turn
        .then(() => root.isConnected && isDue() && showAfter([...kept.moves, move]))
        .catch((error) => session.say(error.message));
    },
    newGame: () => button("New game", giveUp, { "data-key": "new" }),
    ending: (headline, detail) =>
      h(
        "div",
        { class: "ending", role: "alert" },
        h("h2", {}, headline),
        h("p", {}, detail),
        button("Play again", start, { class: "primary", "data-next": true }),
      ),
  };

  async function start() {
    Object.assign(kept, { moves: null, seed: Math.floor(Math.random() * 2 ** 31), seconds: 0 });
    session.say("Dealing the cards…");
    await showAfter([]).catch((error) => session.say(error.message));
    if (root.isConnected) scrollTo(0, 0);
  }

  const resume = () =>
    showAfter(kept.moves).catch((error) => {
      const again = button("Try again", resume, { class: "primary", "data-next": true });
      show(board, h("div", { class: "buttons actions" }, again, session.newGame()));
      session.say(`Your game is kept, but could not be shown. ${error.message}`);
    });

  function giveUp() {
    if (!isUnderWay(kept) || confirm("End this game and start a new one?")) askForSettings();
  }

  function askForSettings() {
    Object.assign(kept, { moves: null, seed: null });
    keepTab();
    notice.textContent = "";
    const begin = button("Start", start, {
      class: "primary",
      "data-key": "start",
      "data-next": true,
    });
    show(
      board,
      h(
        "div",
        { class: "panel setup" },
        h("h2", {}, title),
        h("p", {}, about),
        setup(kept.settings, askForSettings),
        begin,
      ),
    );
  }

  if (kept.moves && kept.fingerprint === deck.fingerprint) await resume();
  else askForSettings();
  show(root, board, notice, howToPlay(root, deck, kept));
}

// The choice between one player and two, with what each is called in this game.
export const playersChoice = (settings, redraw, one, two = "Two players") =>
  choices(
    "Players",
    [
      [1, one],
      [2, two],
    ],
    settings.players,
    (players) => {
      settings.players = players;
      redraw();
    },
  );

export const playerName = (player) => `Player ${player + 1}`;

export const result = (winners, name = playerName) =>
  winners.length > 1 ? "It’s a draw" : `${name(winners[0])} wins!`;

export const figure = (label, value) =>
  h("div", { class: "figure" }, h("b", {}, value), h("small", {}, label));
