// Spot It, alone against the clock or for two on one screen.

import { checkbox, counted, h, svg } from "../../dom.js";
import { figure, playerName, playersChoice, result, runGame } from "../../session.js";
import { keepTab } from "../../store.js";
import { badge, overlaid } from "./spots.js";

// A block of keys under each player's hand, so that two can share a keyboard.
const KEYS = ["QWERASDFZXCV", "UIOPHJKLBNM7"];

export function play(root, deck) {
  const onKey = (event) => {
    if (!root.isConnected) return document.removeEventListener("keydown", onKey);
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const spot = root.querySelector(`[data-hotkey="${CSS.escape(event.key.toUpperCase())}"]`);
    spot?.dispatchEvent(new Event("pointerdown"));
  };
  document.addEventListener("keydown", onKey);

  const setup = (settings, redraw) => [
    playersChoice(settings, redraw, "Alone, against the clock"),
    checkbox(
      "Show a key on each symbol, to play by keyboard",
      settings.keys,
      (on) => (settings.keys = on),
    ),
  ];
  // Drawn while the players get ready. A card that fails here is asked for again when it is due.
  deck.loadAll(root).catch(() => {});
  return runGame(root, deck, {
    title: "Play Spot It",
    about:
      "Find the one match between your card and the middle card, and tap it on your own card to win the middle one.",
    defaults: { players: 1, keys: false },
    setup,
    cardsOf: ({ middle, hands }) => [middle, ...hands].filter(Boolean),
    draw: (view, session) => draw(deck, view, session),
  });
}

function draw(deck, view, session) {
  const { kept } = session;
  const alone = view.hands.length === 1;
  kept.began ??= Date.now();
  if (view.winners.length) kept.ended ??= Date.now();
  keepTab();
  deck.load(view.coming).catch((error) => session.say(error.message));
  const time = () => clockFace(((kept.ended ?? Date.now()) - kept.began) / 1000 + view.penalty);
  if (view.winners.length) {
    const cards = counted(view.scores[0], "card");
    const ending = alone
      ? [
          `${cards} in ${time()}`,
          view.penalty
            ? `That includes ${view.penalty} seconds for wrong calls.`
            : "No wrong calls!",
        ]
      : [
          result(view.winners),
          `${counted(Math.max(...view.scores), "card")} to ${Math.min(...view.scores)}.`,
        ];
    return [session.ending(...ending), session.newGame()];
  }
  if (view.wrong)
    session.say(
      alone
        ? `Not that one. Wrong calls have cost ${view.penalty} seconds.`
        : "Not that one. Now only the other player may call.",
    );

  const hands = view.hands.map((number, player) => hand(deck, view, session, number, player));
  const middle = h(
    "figure",
    { class: "middle" },
    deck.image(view.middle),
    h("figcaption", {}, "The middle card"),
  );
  const scores = view.scores.map((score, player) =>
    figure(alone ? "won" : playerName(player), score),
  );
  return [
    h(
      "div",
      { class: "scoreboard" },
      scores,
      figure("left", view.left),
      alone && figure("time", ticking(time)),
      session.newGame(),
    ),
    h(
      "div",
      { class: "spotit-table", tabindex: -1, "data-next": kept.settings.keys },
      hands[0],
      middle,
      hands[1],
    ),
  ];
}

function hand(deck, view, session, number, player) {
  const waiting = view.waiting.includes(player);
  const { keys } = session.kept.settings;
  const overlay = (spots) => {
    const call = (spot) => session.move({ player, symbol: spot.name });
    const target = (spot, n) =>
      svg("polygon", {
        points: spot.hull.join(" "),
        class: "target",
        role: "button",
        tabindex: 0,
        "aria-label": spot.label,
        "data-key": `${player}-${spot.name}`,
        "data-next": !keys,
        "data-hotkey": keys && KEYS[player][n],
        onpointerdown: () => call(spot),
        onkeydown: (event) => {
          if (!["Enter", " "].includes(event.key) || event.repeat) return;
          event.preventDefault();
          call(spot);
        },
      });
    // The largest come first, so that a small symbol in the crook of one can still be hit.
    return [
      spots.map(target).reverse(),
      keys && spots.map((spot, n) => badge(spot, KEYS[player][n])),
    ];
  };
  const name = view.hands.length === 1 ? "Your card: tap the match" : playerName(player);
  return h(
    "figure",
    { class: waiting ? "hand waiting" : "hand" },
    overlaid(deck, number, waiting ? () => [] : overlay),
    h("figcaption", {}, waiting ? `${name} must wait` : name),
  );
}

const clockFace = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function ticking(time) {
  const clock = h("span", { role: "timer" }, time());
  const timer = setInterval(
    () => (clock.isConnected ? (clock.textContent = time()) : clearInterval(timer)),
    250,
  );
  return clock;
}
