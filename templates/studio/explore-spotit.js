// Any two cards and the symbol that they share; and the check of every pair.

import { newest } from "./api.js";
import { badge, lastTwo, outline } from "./deck.js";
import { button, checkbox, h, show, svg } from "./dom.js";

const CARDS_AT_A_TIME = 20;

export async function exploreSpotIt(root, deck) {
  const [first] = deck.cards;
  let chosen = [
    first.number,
    deck.cards.find((c) => c !== first && (!c.pile || c.pile !== first.pile)).number,
  ];
  let match = null;
  let problem = "";
  let numbered = false;
  const focus = h("div", { class: "pair" });
  const verdict = h("p", { class: "verdict", role: "status" });
  const gallery = h("div", { class: "gallery" });
  const proof = h("div", { class: "proof" });

  function large(number, side) {
    const overlay = (spots) => [
      spots.filter(({ name }) => name === match?.[side]).map(spotlight),
      numbered && spots.map((spot) => badge(spot, spot.point ?? "–")),
    ];
    const { line, spots } = deck.faces.get(number);
    const points = spots.filter(({ point }) => point !== null).map(({ point }) => point);
    const caption = numbered
      ? `Card ${number}: ${line} = {${points.join(", ")}}`
      : `Card ${number}`;
    return h("figure", {}, deck.overlaid(number, overlay), h("figcaption", {}, caption));
  }

  function draw() {
    show(focus, chosen.map(large));
    const labels = match?.map(
      (name, side) => deck.faces.get(chosen[side]).spots.find((s) => s.name === name).label,
    );
    const found = labels && ["The one match: ", h("b", {}, [...new Set(labels)].join(" = "))];
    show(verdict, problem || found || "Choose two cards.");
    const ready = deck.numbers.filter((number) => deck.faces.has(number));
    show(
      gallery,
      ready.map((number) =>
        deck.choosable(number, () => choose(number), { chosen: chosen.includes(number) }),
      ),
      ready.length < deck.numbers.length && h("progress", { "aria-label": "Drawing cards" }),
    );
  }

  const settle = (symbols, message) => {
    [match, problem] = [symbols, message];
    draw();
  };
  const compare = newest(
    async () =>
      chosen.length === 2 ? deck.ask("spotit/match", { numbers: chosen }) : { symbols: null },
    ({ symbols }) => settle(symbols, ""),
    (error) => settle(null, error.message),
  );

  function choose(number) {
    chosen = lastTwo(chosen, number);
    match = null;
    compare();
  }

  async function checkAll() {
    const result = await deck.ask("spotit/check");
    const legend =
      "A row for each card and a column for each symbol. Any two rows share just one column.";
    show(
      proof,
      result.findings.map((finding) => h("p", {}, h("b", {}, finding))),
      h("p", {}, legend),
      incidence(result),
    );
    proof.scrollIntoView({ block: "nearest" });
  }

  const numbering = checkbox(
    `Show point numbers and D + j, for D = {${deck.differenceSet.join(", ")}}`,
    false,
    (on) => {
      numbered = on;
      draw();
    },
  );
  await deck.load([...chosen, ...deck.numbers.slice(0, 6)]);
  const tools = h("div", { class: "buttons" }, numbering, button("Check every pair", checkAll));
  show(
    root,
    h("section", { class: "panel stage" }, focus, verdict, tools, proof),
    h("section", {}, h("h2", {}, "Choose any two cards"), gallery),
  );
  await compare();
  for (
    let end = CARDS_AT_A_TIME;
    deck.faces.size < deck.numbers.length && root.isConnected;
    end += CARDS_AT_A_TIME
  ) {
    await deck.load(deck.numbers.slice(0, end));
    draw();
  }
}

const spotlight = (spot) => [
  svg("path", { class: "shade", d: `M-999-999H999V999H-999Z M${spot.hull.join(" ")}Z` }),
  outline(spot, { class: "lit" }),
];

function incidence({ rows, points }) {
  const cells = rows.flatMap(({ number, points: onCard }, y) =>
    onCard.map((x) =>
      svg(
        "rect",
        { x, y, width: 0.9, height: 0.9 },
        svg("title", {}, `Card ${number}: ${points[x]}`),
      ),
    ),
  );
  const label = `Incidence grid of ${rows.length} cards and ${points.length} symbols`;
  return svg(
    "svg",
    {
      class: "incidence",
      viewBox: `0 0 ${points.length} ${rows.length}`,
      role: "img",
      "aria-label": label,
    },
    cells,
  );
}
