// What the leader is asked, and the moves that they can make.

import { button, h } from "../../dom.js";

const LABELS = {
  lead: () => "Lead a trick",
  first: ([left, right]) => `${left} then ${right}`,
  multiply: ([left, right]) => `Multiply ${left} by ${right}`,
  add: ([left, right]) => `Add ${left} and ${right}`,
};
const QUESTIONS = {
  lead: "it is your lead.",
  pick: "pick a card from your hand.",
  first: "choose the order.",
};
const WHOSE = {
  leader: "yours",
  other: "theirs",
  discards: "discarded",
  trick: "in the trick",
  "dead end": "a dead end",
};

// With `saysWhose`, each card that a move calls for is marked with where it is.
export function prompt(view, session, name, saysWhose) {
  const row = (...children) => h("div", { class: "buttons actions" }, children);
  const primary = { class: "primary", "data-next": true };
  if (view.computerMove !== null && view.gathered)
    return row(button("Let the computer lead", () => session.move(view.computerMove), primary));
  const [first] = view.moves;
  const question = first && (QUESTIONS[first.action] ?? "call for the next card.");
  const leader = name(view.leader);
  const text = !first
    ? "The computer is leading…"
    : leader === "You"
      ? question[0].toUpperCase() + question.slice(1)
      : `${leader}, ${question}`;
  const called = ({ name, source }) => (saysWhose ? `${name} (${WHOSE[source]})` : name);
  const outlook = (calls) =>
    (saysWhose || session.kept.settings.help) &&
    calls.length > 0 &&
    h("small", {}, `calls for ${calls.map(called).join(", ")}`);
  const offer = ({ action, cards, calls }, place) =>
    LABELS[action] &&
    button([LABELS[action](cards), outlook(calls)], () => session.move(place), primary);
  return row(h("p", { tabindex: -1, "data-next": !first }, text), view.moves.map(offer));
}
