// The first screen of a new deck: what you have, and what to make of it.

import { button, choices, h, show } from "./dom.js";
import { MATERIALS } from "./games/starts.js";
import { addListText } from "./items/list.js";
import { openPane } from "./items/panes.js";
import { pictureOf } from "./items/pictures.js";
import { change, gameCalled, keepTab, putGame, putValues, tab } from "./store.js";

const CREDIT = "Sample photos: NASA, SpaceX, Brooklyn Museum, Stefan van der Walt, Rachel Michetti and Lav Varshney.";

// `toDeck` leaves this view for the Make view.
export function start(root, toDeck) {
  function begin({ pane, illustrate }, { name, game = name, values = {}, list = "", goal = "", field = "" }) {
    change((draft) => {
      putGame(draft, game);
      putValues(draft, values);
      if (illustrate) draft.illustrate = illustrate;
    });
    Object.assign(tab, { goal, list: {} });
    openPane(pane);
    if (list) addListText(list);
    toDeck();
    const next = field ? `#field-${field}` : ".pane :is(input, textarea), #download";
    /** @type {HTMLElement} */ (document.querySelector(next)).focus();
  }

  const tile = (material, outcome) => {
    const { name, about, title = gameCalled(name).label, picture = `${material.name}-${name}` } = outcome;
    const image = h("img", { src: `/studio/games/samples/${picture}.webp`, alt: "" });
    return button([image, h("b", {}, title), h("small", { id: `about-${name}` }, about)], () => begin(material, outcome), {
      "aria-label": title,
      "aria-describedby": `about-${name}`,
    });
  };

  function draw(material) {
    tab.material = material.name;
    keepTab();
    const materials = MATERIALS.map((each) => [
      each,
      [h("img", { src: pictureOf({ kind: "text", name: each.emoji }), alt: "" }), each.label],
    ]);
    show(
      root,
      h("h2", {}, "What do you have?"),
      choices("What you have", materials, material, draw, "materials"),
      h("h2", {}, "What shall it become?"),
      h("div", { class: "outcomes" }, material.outcomes.map((outcome) => tile(material, outcome))),
      h(
        "p",
        {},
        "You can change the game at any time. ",
        button("Start with an empty deck", toDeck, { class: "quiet" }),
      ),
      material === MATERIALS[0] && h("small", {}, CREDIT),
    );
  }

  draw(MATERIALS.find(({ name }) => name === tab.material) ?? MATERIALS[0]);
}
