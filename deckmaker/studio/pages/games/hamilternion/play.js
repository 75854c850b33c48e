// Hamilternion against the computer or for two in turn, with each product explained.

import { schema } from "../../api.js";
import { withArrowKeys } from "../../arrows.js";
import { button, checkbox, counted, h } from "../../dom.js";
import { field } from "../../fields.js";
import { figure, playerName, playersChoice, result, runGame } from "../../session.js";
import { game } from "../../store.js";

const COMPUTER_PAUSE_MS = 1100;

export function play(root, deck) {
  const setup = (settings, redraw) => {
    // The deck's own product is the starting point, and any other can be chosen here.
    const own = (option) => game().options.find(({ name }) => name === option.name) ?? option;
    const options = schema.hamilternionRules.map((option) => ({
      ...option,
      default: deck.design.values[option.name] ?? own(option).default,
    }));
    return [
      playersChoice(settings, redraw, "Against the computer", "Two players in turn"),
      h(
        "div",
        { class: "fields" },
        options.map((option) => field(option, settings, () => {})),
      ),
      checkbox(
        "Show which cards each choice calls for",
        settings.help,
        (on) => (settings.help = on),
      ),
    ];
  };
  return runGame(root, deck, {
    title: "Play Hamilternion",
    about:
      "Each card of a trick is the product of the last two. Choose the order that calls for your own cards, and be first to run out.",
    defaults: { players: 1, help: true },
    setup,
    cardsOf: () => deck.numbers,
    draw: (view, session) => draw(deck, view, session),
  });
}

function draw(deck, view, session) {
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
  return [
    h("div", { class: "scoreboard" }, held, session.newGame()),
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
    isOver ? session.ending(headline(), detail) : prompt(view, session, name),
    fan(deck, `${whose(alone ? 0 : view.leader)} hand`, view.hand, view.moves, session),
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
  return h("div", {}, h("h3", {}, sum), h("p", {}, steps.join(" ")), h("p", {}, h("b", {}, where)));
}

function prompt(view, session, name) {
  if (view.computerMove !== null && view.gathered) {
    const goOn = () => session.move(view.computerMove);
    const next = button("Let the computer lead", goOn, { class: "primary", "data-next": true });
    return h("div", { class: "buttons actions" }, next);
  }
  const labels = {
    lead: () => "Lead a trick",
    first: ([left, right]) => `${left} then ${right}`,
    multiply: ([left, right]) => `Multiply ${left} by ${right}`,
    add: ([left, right]) => `Add ${left} and ${right}`,
  };
  const questions = {
    lead: "it is your lead.",
    pick: "pick a card from your hand.",
    first: "choose the order.",
  };
  const [first] = view.moves;
  const question = first && (questions[first.action] ?? "call for the next card.");
  const leader = name(view.leader);
  const text = !first
    ? "The computer is leading…"
    : leader === "You"
      ? question[0].toUpperCase() + question.slice(1)
      : `${leader}, ${question}`;
  const outlook = (cards) =>
    session.kept.settings.help &&
    cards.length > 0 &&
    h("small", {}, `calls for ${cards.join(", ")}`);
  const offer = ({ action, cards, callsFor }, place) =>
    labels[action] &&
    button([labels[action](cards), outlook(callsFor)], () => session.move(place), {
      class: "primary",
      "data-next": true,
    });
  return h(
    "div",
    { class: "buttons actions" },
    h("p", { tabindex: -1, "data-next": !first }, text),
    view.moves.map(offer),
  );
}

function fan(deck, title, cards, moves, session) {
  const card = (number) => {
    const place = moves.findIndex((move) => move.action === "pick" && move.card === number);
    return place < 0
      ? h("span", {}, deck.image(number))
      : deck.choosable(number, () => session.move(place), { "data-next": true });
  };
  return (
    cards.length > 0 &&
    h(
      "section",
      { class: "held" },
      h("h3", {}, `${title}, ${counted(cards.length, "card")}`),
      withArrowKeys(h("div", { class: "fan" }, cards.map(card))),
    )
  );
}
