// Any two cards and the symbol that they share; and the check of every pair.

import { newest } from "../../api.js";
import { withArrowKeys } from "../../arrows.js";
import { lastTwo } from "../../deck.js";
import { button, checkbox, h, show } from "../../dom.js";
import { badges } from "./badges.js";
import { incidence } from "./incidence.js";
import { overlaid, spotlight } from "./spots.js";

export async function explore(root, deck) {
  const piles = [...new Set(deck.cards.map(({ pile }) => pile))].sort();
  const inPile = (pile) => deck.cards.filter((c) => c.pile === pile).map(({ number }) => number);
  const hasPiles = piles.length > 1;
  let chosen = hasPiles ? piles.map((pile) => inPile(pile)[0]) : deck.numbers.slice(0, 2);
  let match = null;
  let problem = "";
  let numbered = false;
  let checked = null;
  const focus = h("div", { class: "pair" });
  const verdict = h("p", { class: "verdict", role: "status" });
  const proof = h("div", { class: "panel proof" });
  const galleries = piles.map(() => withArrowKeys(h("div", { class: "gallery" })));

  const matched = (side) => deck.faces.get(chosen[side]).spots.find((s) => s.name === match[side]);

  function large(number, side) {
    const overlay = (spots) => [
      match && spotlight(deck.outline, matched(side)),
      numbered && badges(deck, spots, (spot) => spot.point ?? "–"),
    ];
    const { line, spots } = deck.faces.get(number);
    const points = spots.filter(({ point }) => point !== null).map(({ point }) => point);
    const members = [line, `{${points.join(", ")}}`].filter(Boolean).join(" = ");
    const caption = `Card ${number}${numbered ? `: ${members}` : ""}`;
    return h("figure", {}, overlaid(deck, number, overlay), h("figcaption", {}, caption));
  }

  function thumbnail(number) {
    if (!deck.faces.has(number)) return h("span", { class: "coming" });
    return deck.choosable(number, () => choose(number), { chosen: chosen.includes(number) });
  }

  const findings = () => [
    checked.findings.map((finding) => h("p", {}, h("b", {}, finding))),
    h("small", {}, "A row for each card and a column for each symbol. Two rows share one column."),
    incidence(checked, chosen, match && matched(0).point, choose),
  ];

  function draw() {
    show(focus, chosen.map(large));
    const labels = match && new Set(chosen.map((_, side) => matched(side).label));
    const found = labels && ["The one match: ", h("b", {}, [...labels].join(" = "))];
    show(verdict, problem || found || "Choose two cards.");
    show(proof, checked && findings());
    piles.forEach((pile, place) => show(galleries[place], inPile(pile).map(thumbnail)));
  }

  const settle = (symbols, message) => {
    [match, problem] = [symbols, message];
    draw();
  };
  const fail = (error) => settle(null, error.message);
  const compare = newest(
    async () => {
      await deck.load(chosen);
      return chosen.length === 2 ? deck.ask("spotit/match", { numbers: chosen }) : {};
    },
    ({ symbols }) => settle(symbols, ""),
    fail,
  );

  function choose(number) {
    if (!deck.faces.has(number)) return;
    chosen = hasPiles
      ? piles.map((pile, side) => (inPile(pile).includes(number) ? number : chosen[side]))
      : lastTwo(chosen, number);
    match = null;
    compare();
  }

  async function checkAll() {
    checked = await deck.ask("spotit/check");
    draw();
    proof.scrollIntoView({ block: "nearest" });
  }

  await compare();
  const hasPlane = Boolean(deck.differenceSet && deck.faces.get(chosen[0])?.line);
  const numbering = checkbox(`Show point numbers${hasPlane ? " and D + j" : ""}`, false, (on) => {
    numbered = on;
    differenceSet.hidden = !(on && hasPlane);
    draw();
  });
  const differenceSet = h("p", { hidden: true }, `D = {${deck.differenceSet?.join(", ")}}`);
  const check = button("Check every pair", () => checkAll().catch(fail));
  const choice = (pile, place) => [
    h("h2", {}, pile ? `Choose a card from pile ${pile}` : "Choose any two cards"),
    galleries[place],
  ];
  show(
    root,
    h(
      "section",
      { class: "panel stage" },
      focus,
      verdict,
      h("div", { class: "buttons" }, numbering, check),
      differenceSet,
    ),
    h("section", { class: "choice" }, proof, piles.map(choice)),
  );
  await deck.loadAll(root, draw);
}
