// One card and its tools. Each change goes into the deck, and the server says whether it is sound.

import { newest, post } from "../api.js";
import { button, h, show } from "../dom.js";
import { canRedo, canUndo, change, deck, redo, subscribe, undo } from "../store.js";
import { STEPS, withinReach } from "./moves.js";
import { stage } from "./stage.js";

const STATES = {
  packed: "Drag a symbol to move it. Drag its round handle to turn and resize it.",
  edited: "The gap and the margin hold.",
  flawed: "This card will print as you see it, with a warning:",
  unused:
    "This card’s edit is not used, as its symbols, shape or size have changed. " +
    "Change them back to use it again. A new edit will replace it.",
};

export async function editor(root, number, { cards, open, done, appear }) {
  const ask = (path, body = {}) => post(`editor/${path}`, { project: deck, number, ...body });
  const pictures = await ask("pictures");
  let { layout, state, flaws } = await ask("layout");
  let problem = "";
  let isPacking = false;
  const card = stage(pictures, { placed, chose: showTools });
  const history = h("div", { class: "inline" });
  const tools = h("div", { class: "tools" });
  const verdict = h("div", { class: "soundness", role: "status" });

  const ofOthers = ({ edits }) => edits.filter((edit) => edit.card !== number);
  const save = (next, runName = null) => change((draft) => (draft.edits = [...ofOthers(draft), next]), runName);
  const reset = () => change((draft) => (draft.edits = ofOthers(draft)));

  function placed(position, place, runName = null) {
    layout = { ...layout, places: layout.places.with(position, withinReach(place, pictures)) };
    card.draw(layout.places);
    save(layout, runName && `${runName} ${number} ${position}`);
  }

  async function pack(how) {
    if (isPacking) return;
    const before = deck;
    isPacking = true;
    showVerdict();
    try {
      const packed = await ask(how, { seed: Math.floor(Math.random() * 2 ** 31) });
      // What was moved in the meantime must not be overwritten.
      if (deck === before && root.isConnected) save(packed);
    } catch (error) {
      problem = error.message;
    }
    isPacking = false;
    showVerdict();
  }

  const check = newest(
    () => ask("layout"),
    (answer) => {
      ({ layout, state, flaws } = answer);
      settle();
    },
    (error) => {
      problem = error.message;
      settle();
    },
  );

  function settle() {
    root.removeAttribute("aria-busy");
    card.draw(layout.places);
    card.mark(flaws.flatMap(({ positions }) => positions));
    showTools();
    showVerdict();
  }

  function showVerdict() {
    verdict.className = `soundness ${isPacking ? "packing" : state}`;
    show(
      verdict,
      problem && h("p", { class: "error" }, problem),
      h("p", {}, isPacking ? "Packing…" : STATES[state]),
      !isPacking && flaws.length > 0 && h("ul", {}, flaws.map(({ text }) => h("li", {}, `${text}.`))),
    );
  }

  function showTools() {
    const position = card.chosen();
    const place = layout.places[position];
    const step = ([label, move]) =>
      tool(label, () => placed(position, move(layout.places[position]), "steps"), place);
    const pin = () => placed(position, { ...place, pinned: !place.pinned });
    show(history, tool("Undo", undo, canUndo()), tool("Redo", redo, canRedo()));
    show(
      tools,
      h(
        "section",
        {},
        h("h3", {}, place ? pictures.symbols[position].label : "No symbol is chosen"),
        Object.entries(STEPS).map(step),
        tool(place?.pinned ? "Unpin" : "Pin", pin, place, { "data-key": "pin", class: "wide" }),
      ),
      h(
        "section",
        {},
        h("h3", {}, "The whole card"),
        tool("Repack around the pins", () => pack("repacked"), layout.places.some(isPinned), {
          class: "wide",
        }),
        tool("Shuffle", () => pack("shuffled"), true),
        tool("Reset", reset, deck.edits.some((edit) => edit.card === number)),
      ),
    );
  }

  const here = cards.findIndex((each) => each.number === number);
  const turn = (label, sign, by) =>
    button(sign, () => open(cards.at((here + by) % cards.length).number), {
      "aria-label": label,
      "data-key": label,
    });
  show(
    root,
    h(
      "header",
      {},
      button("All cards", () => open(null)),
      h("div", { class: "inline pager" }, turn("Previous card", "‹", -1), h("h2", {}, `Card ${number}`), turn("Next card", "›", 1)),
      history,
      done,
    ),
    h("div", { class: "bench" }, card.element, h("aside", {}, tools, verdict, keys())),
  );
  settle();
  appear();
  subscribe(() => {
    problem = "";
    root.setAttribute("aria-busy", "true");
    check();
  }, root);
}

const isPinned = ({ pinned }) => pinned;

const tool = (label, act, isPossible, attributes = {}) =>
  button(label, act, { "data-key": label, disabled: !isPossible, ...attributes });

const keys = () =>
  h(
    "small",
    {},
    "Keys: Tab chooses a symbol, the arrows move it, L and R turn it, + and − resize it, " +
      "and P pins it. With Shift, the arrows, L and R go five times as far.",
  );
