// A game in progress. The page keeps only its settings, seed and moves; the server knows the rules.

import { button, choices, h, show } from "./dom.js";
import { keepTab, tab } from "./store.js";

// `setup(settings, redraw)` gives the controls for a new game, `cardsOf(view)` the cards that a
// position shows, and `draw(view, session)` its elements.
export async function runGame(root, deck, { title, about, defaults, setup, cardsOf, draw }) {
  const kept = (tab.plays[deck.design.game] ??= {});
  const madeAs = JSON.stringify(deck.design);
  kept.settings ??= defaults;
  const notice = h("p", { class: "notice", role: "status" });
  const board = h("div", { class: "board" });
  let turn = Promise.resolve();

  async function showAfter(moves) {
    const { settings, seed } = kept;
    const view = await deck.ask(`${deck.design.game}/play`, { settings, seed, moves });
    await deck.load(cardsOf(view));
    if (!root.isConnected || kept.seed !== seed) return;
    kept.moves = moves;
    keepTab();
    notice.textContent = "";
    show(board, draw(view, session));
  }

  const session = {
    kept,
    say: (message) => show(notice, message),
    // Moves wait their turn. One that was meant for a position that has passed is dropped.
    move(move) {
      const before = kept.moves;
      turn = turn
        .then(() => kept.moves === before && root.isConnected && showAfter([...before, move]))
        .catch((error) => session.say(error.message));
    },
    newGame: () => button("New game", askForSettings, { "data-key": "new" }),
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
    Object.assign(kept, {
      madeAs,
      seed: Math.floor(Math.random() * 2 ** 31),
      began: null,
      ended: null,
    });
    session.say("Dealing the cards…");
    await showAfter([]).catch((error) => session.say(error.message));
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

  if (kept.moves && kept.madeAs === madeAs) await showAfter(kept.moves).catch(askForSettings);
  else askForSettings();
  show(root, board, notice);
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
