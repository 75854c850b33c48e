// Hamilternion against the computer or for two in turn, with each product explained.

import { withArrowKeys } from "../../arrows.js";
import { button, counted, h, show } from "../../dom.js";
import { ruleSection } from "../../how-to-play.js";
import { ignoreDoublePresses } from "../../pressing.js";
import { figure, playerName, result, runGame } from "../../session.js";
import { prompt } from "./prompt.js";
import { DEFAULTS, setup } from "./setup.js";

const COMPUTER_PAUSE_MS = 1100;

export function play(root, deck) {
  // Whose hand is face up in a game for two. A reload covers it.
  const uncovered = { player: null };
  ignoreDoublePresses(root, ".turn button");
  return runGame(root, deck, {
    title: "Play Hamilternion",
    about:
      "Each card of a trick is the product of the last two. Choose the order that calls for your own cards, and be first to run out.",
    defaults: { ...DEFAULTS },
    setup: (settings, redraw) => setup(deck, settings, redraw),
    cardsOf(view) {
      deck.vary(view.product);
      return deck.numbers;
    },
    draw: (view, session) => draw(deck, view, session, uncovered),
  });
}

function draw(deck, view, session, uncovered) {
  const { settings } = session.kept;
  const alone = settings.players === 1;
  const name = (player) => (alone ? ["You", "The computer"][player] : playerName(player));
  const isOver = view.winners.length > 0;
  // A finished trick stays on the table until the player has read it.
  if (view.computerMove !== null && !view.gathered) {
    const { moves } = session.kept;
    setTimeout(
      () => session.kept.moves === moves && session.move(view.computerMove),
      COMPUTER_PAUSE_MS,
    );
  }
  const whose = (player) => (alone && player === 0 ? "Your" : `${name(player)}’s`);
  const held = view.held.map((count, player) => figure(`${whose(player)} cards`, count));
  const piles = settings.two_piles
    ? view.piles.map((pile, player) => [`${whose(player)} pile`, pile])
    : [["Discards", view.piles.flat().sort((a, b) => a - b)]];
  const headline = () => result(view.winners, name).replace("You wins", "You win");
  const detail = settings.two_piles
    ? `${view.scores.join(" to ")} on points.`
    : `Cards left: ${view.held.join(" and ")}.`;
  const guide = settings.guide && view.guide;

  const turn = h("div", { class: "turn" });
  function drawTurn(isFaceUp) {
    uncovered.player = isFaceUp ? view.leader : null;
    const title = `${whose(alone ? 0 : view.leader)} hand`;
    const cover = button(`${isFaceUp ? "Cover" : "Show"} ${title}`, () => drawTurn(!isFaceUp), {
      "data-key": "cover",
      "data-next": !isFaceUp,
    });
    show(
      turn,
      isOver ? session.ending(headline(), detail) : prompt(view, session, name, guide && isFaceUp),
      isFaceUp && fan(deck, title, view.hand, view.moves, session, guide),
      !alone && !isOver && cover,
    );
  }
  drawTurn(alone || (uncovered.player === view.leader && !view.gathered));

  return [
    h("div", { class: "scoreboard" }, held, session.newGame()),
    guide && h("aside", { class: "panel guide", "aria-label": "Guide" }, ruleSection(guide)),
    h(
      "section",
      { class: "panel trick" },
      view.trick.length === 0 && h("p", {}, "To open a trick, each player puts down a card."),
      h("div", { class: "laid" }, view.trick.map(deck.image)),
      h(
        "div",
        { class: "calls", "aria-live": "polite" },
        view.calls.map((call) => explained(call, view, name)),
      ),
    ),
    turn,
    h(
      "div",
      { class: "piles" },
      piles.map(([title, cards]) => fan(deck, title, cards, [], session)),
    ),
  ];
}

function explained({ sum, steps, source }, { trickLeader }, name) {
  const where = {
    other: `${name(1 - trickLeader)} had it, and played it.`,
    leader: `${name(trickLeader)} had it, and played it.`,
    discards: "It came from the discards.",
    trick: "It is in the trick already, so the trick ends.",
    "dead end": "It has been discarded: a dead end.",
  }[source];
  return h("div", {}, h("h2", {}, sum), h("p", {}, steps.join(" ")), h("p", {}, h("b", {}, where)));
}

// With `marksCalled`, the cards that any of the moves would call for stand out.
function fan(deck, title, cards, moves, session, marksCalled = false) {
  const called = moves.flatMap((move) => move.calls).map((call) => call.number);
  const card = (number) => {
    const place = moves.findIndex((move) => move.action === "pick" && move.card === number);
    return place < 0
      ? h("span", { class: marksCalled && called.includes(number) && "called" }, deck.image(number))
      : deck.choosable(number, () => session.move(place), { "data-next": true });
  };
  return (
    cards.length > 0 &&
    h(
      "section",
      { class: "held" },
      h("h2", {}, `${title}, ${counted(cards.length, "card")}`),
      withArrowKeys(h("div", { class: "fan" }, cards.map(card))),
    )
  );
}
