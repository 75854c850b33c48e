// Spot It, alone against the clock or for two on one screen.

import { checkbox, counted, h, show, svg } from "../../dom.js";
import { figure, playerName, playersChoice, result, runGame } from "../../session.js";
import { badges } from "./badges.js";
import { clockFace, runningClock } from "./clock.js";
import { keyCap, keyCode, listenForKeys } from "./keys.js";
import { overlaid, spotlight } from "./spots.js";

const DOUBLE_CLICK_MS = 500;
// How long a match is shown. It outlasts a double click, and the other player's late call.
const PAUSE_MS = { alone: 600, together: 1100 };

let lastCall = { key: "", time: 0 };

export function play(root, deck) {
  listenForKeys(root);
  const setup = (settings, redraw) => [
    playersChoice(settings, redraw, "Alone, against the clock"),
    checkbox(
      "Show a key beside each symbol, to play by keyboard",
      settings.keys,
      (on) => (settings.keys = on),
    ),
  ];
  // Drawn while the players get ready. A card that fails here is asked for again when it is due.
  deck.loadAll(root).catch(() => {});
  const onTable = ({ middle, hands }) => [middle, ...hands].filter(Boolean);
  return runGame(root, deck, {
    title: "Play Spot It",
    about:
      "Find the one match between your card and the middle card, and tap it on your own card to win the middle one.",
    defaults: { players: 1, keys: false },
    setup,
    cardsOf: (view) => [view, view.taken].filter(Boolean).flatMap(onTable),
    draw: (view, session) => draw(deck, view, session),
  });
}

const isAlone = (view) => view.hands.length === 1;

// It says what the letter at a card's foot is.
function pileOf({ cards }, number) {
  const { pile } = cards.find((card) => card.number === number);
  return pile ? ` (pile ${pile})` : "";
}

function draw(deck, view, session) {
  deck.load(view.coming).catch((error) => session.say(error.message));
  const next = () => (view.winners.length ? ending(view, session) : race(deck, view, session));
  if (!view.taken) return next();
  const board = h("div", { class: "board" }, matchShown(deck, view, session));
  const goOn = () => {
    if (!board.isConnected) return;
    session.say("");
    show(board, next());
  };
  setTimeout(goOn, isAlone(view) ? PAUSE_MS.alone : PAUSE_MS.together);
  return board;
}

function race(deck, view, session) {
  const alone = isAlone(view);
  if (view.wrong)
    session.say(
      alone
        ? `Not that one. Wrong calls have cost ${view.penalty} seconds.`
        : "Not that one. Now only the other player may call.",
    );
  const hand = (number, player) => {
    const name = alone ? `Your card${pileOf(deck, number)}: tap the match` : playerName(player) + pileOf(deck, number);
    if (view.waiting.includes(player))
      return card("hand waiting", overlaid(deck, number), `${name} must wait`);
    const overlay = (spots) => targets(deck, view, session, player, spots);
    return card("hand", overlaid(deck, number, overlay), name);
  };
  const clock = alone && runningClock(session.kept, view.penalty);
  return [
    scoreboard(view, session, clock),
    table(view.hands.map(hand), deck.image(view.middle), session.kept.settings.keys, pileOf(deck, view.middle)),
  ];
}

// The cards as they lay when one was won. Nothing here can be called.
function matchShown(deck, view, session) {
  const { winner, middle, hands, left, match } = view.taken;
  const [own, theirs] = [hands[winner], middle].map((number, side) =>
    deck.faces.get(number).spots.find(({ name }) => name === match[side]),
  );
  const lit = (number, spot) => overlaid(deck, number, () => spotlight(deck.outline, spot));
  const cheer = isAlone(view) ? "Yes!" : `${playerName(winner)} got it!`;
  const hand = (number, player) =>
    player === winner
      ? card("hand winner", lit(number, own), cheer)
      : card("hand waiting", overlaid(deck, number), playerName(player));
  session.say(`${cheer} The match: ${[...new Set([own.label, theirs.label])].join(" = ")}`);
  return [
    scoreboard({ ...view, left }, session, clockFace(session.kept.seconds + view.penalty)),
    table(hands.map(hand), lit(middle, theirs), true),
  ];
}

function ending(view, session) {
  const { scores, penalty, winners } = view;
  const lines = isAlone(view)
    ? [
        `${counted(scores[0], "card")} in ${clockFace(session.kept.seconds + penalty)}`,
        penalty ? `That includes ${penalty} seconds for wrong calls.` : "No wrong calls!",
      ]
    : [result(winners), `${counted(Math.max(...scores), "card")} to ${Math.min(...scores)}.`];
  return [session.ending(...lines), session.newGame()];
}

const scoreboard = (view, session, clock) =>
  h(
    "div",
    { class: "scoreboard" },
    view.scores.map((score, player) => figure(isAlone(view) ? "won" : playerName(player), score)),
    figure("left", view.left),
    isAlone(view) && figure("time", clock),
    session.newGame(),
  );

const card = (className, picture, caption) =>
  h("figure", { class: className }, picture, h("figcaption", {}, caption));

const table = ([first, second], middle, takesFocus, pile = "") =>
  h(
    "div",
    { class: "spotit-table", tabindex: -1, "data-next": takesFocus },
    first,
    card("middle", middle, `The middle card${pile}`),
    second,
  );

function targets(deck, view, session, player, spots) {
  const { keys } = session.kept.settings;
  // A call that comes just after a wrong one still counts, as the cards have not changed.
  const stillStands = (now) => now.left === view.left && !now.waiting.includes(player);
  const call = (spot) => {
    const [key, time] = [`${view.middle}-${player}-${spot.name}`, performance.now()];
    if (key === lastCall.key && time - lastCall.time < DOUBLE_CLICK_MS) return;
    lastCall = { key, time };
    session.move({ player, symbol: spot.name }, stillStands);
  };
  const target = (spot, n) =>
    svg("polygon", {
      points: spot.hull.join(" "),
      class: "target",
      role: "button",
      tabindex: 0,
      "aria-label": spot.label,
      "data-key": `${player}-${spot.name}`,
      "data-next": !keys,
      "data-hotkey": keys && keyCode(player, n),
      onpointerdown: (event) => event.button === 0 && !event.ctrlKey && call(spot),
      onkeydown: (event) => {
        if (!["Enter", " "].includes(event.key) || event.repeat) return;
        event.preventDefault();
        call(spot);
      },
    });
  // The largest come first, so that a small symbol in the crook of one can still be hit.
  return [
    spots.map(target).reverse(),
    keys && badges(deck, spots, (_, n) => keyCap(keyCode(player, n)), { areKeys: true }),
  ];
}
