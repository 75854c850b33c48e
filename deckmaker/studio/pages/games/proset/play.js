// ProSet under either set of rules, with hints.

import { withArrowKeys } from "../../arrows.js";
import { toggled } from "../../deck.js";
import { button, choices, counted, h, show } from "../../dom.js";
import { ignoreDoublePresses } from "../../pressing.js";
import { figure, playerName, playersChoice, result, runGame } from "../../session.js";

const RULES = [
  [false, "Sets of any size: most cards wins"],
  [true, "Original: sets of three"],
];

export function play(root, deck) {
  ignoreDoublePresses(root, "[data-move]");
  const setup = (settings, redraw) => [
    choices("Rules", RULES, settings.original, (original) => {
      settings.original = original;
      redraw();
    }),
    playersChoice(settings, redraw, "Alone"),
  ];
  return runGame(root, deck, {
    title: "Play ProSet",
    about: "Choose cards on which every dot appears an even number of times, and call a set.",
    defaults: { players: 1, original: false },
    setup,
    cardsOf: () => deck.numbers,
    draw: (view, session) => draw(deck, view, session),
  });
}

function draw(deck, view, session) {
  const alone = view.scores.length === 1;
  const unit = session.kept.settings.original ? "set" : "card";
  if (view.winners.length) {
    const detail = view.table.length
      ? `No set is left among the last ${view.table.length} cards.`
      : "The table is clear.";
    const headline = alone
      ? `You took ${counted(view.scores[0], unit)}`
      : `${result(view.winners)} ${[...view.scores].sort((a, b) => b - a).join(" to ")}`;
    return [session.ending(headline, detail), session.newGame()];
  }
  let chosen = [];
  let hinted = 0;
  const table = withArrowKeys(h("div", { class: "proset-table" }));
  table.style.setProperty("--half", Math.ceil(view.table.length / 2));
  table.style.setProperty("--quarter", Math.ceil(view.table.length / 4));
  // The cards of a wrong call stay marked beside its explanation, until another is chosen.
  const choose = (numbers, miscalled = []) => {
    chosen = numbers;
    const card = (n) =>
      deck.choosable(n, () => choose(toggled(chosen, n)), {
        chosen: chosen.includes(n),
        class: miscalled.includes(n) ? "choosable miscalled" : "choosable",
        "aria-description": miscalled.includes(n) ? "In the wrong call" : null,
        "data-next": true,
      });
    show(table, view.table.map(card));
  };
  const hint = () => {
    hinted = Math.min(hinted + 1, view.hint.length);
    choose(view.hint.slice(0, hinted));
    session.say(
      hinted
        ? `Hint: ${hinted} of the ${view.hint.length} cards of a set.`
        : "Hint: there is no set on the table.",
    );
  };
  const call = (_, player) =>
    button(
      alone ? "Set!" : `${playerName(player)}: set!`,
      () =>
        chosen.length
          ? session.move({ player, cards: chosen })
          : session.say("Choose the cards first."),
      {
        class: "primary",
        disabled: view.waiting.includes(player),
        "data-key": `call-${player}`,
        "data-move": true,
      },
    );
  choose([], view.miscalled);
  session.say(view.outcome + (view.waiting.length ? " Now only the other player may call." : ""));
  const [fewest, most] = view.sizes;
  const scores = view.scores.map((score, player) =>
    figure(alone ? `${unit}s won` : playerName(player), score),
  );
  return [
    h(
      "div",
      { class: "scoreboard" },
      scores,
      figure("in the deck", view.left),
      figure("cards in a set", fewest === most ? most : `${fewest}–${most}`),
      session.newGame(),
    ),
    table,
    h(
      "div",
      { class: "buttons actions" },
      view.scores.map(call),
      button("Hint", hint, { "data-key": "hint" }),
      view.canDealMore &&
        button("No set", () => session.move({ noSet: true }), {
          "data-key": "none",
          "data-move": true,
        }),
    ),
  ];
}
