// Print shops. Each has its own shape and size, so its cards are shown before they are downloaded.

import { post } from "./api.js";
import { button, h, oncePerClick, show } from "./dom.js";
import { deck, subscribe } from "./store.js";

const SHOPS = { mpc: "MakePlayingCards", tgc: "The Game Crafter" };

const shopLabel = (preset) =>
  preset.replace(/^(\w+)-/, (whole, shop) => (SHOPS[shop] ? `${SHOPS[shop]}, ` : whole));

// `offer` makes the button that downloads a preset's cards.
export function shopPanel(presets, offer) {
  const preview = h("div", { role: "status" });

  async function choose(preset) {
    // Each answer has an element of its own, so a late one shows nowhere.
    const place = h("div", { class: "shop" }, "Drawing the cards…");
    show(preview, place);
    try {
      const { summary, pixels, warnings, cards } = await post("preview/shop", { project: deck, preset });
      const sample = (src, n) => h("img", { src, alt: `Print shop sample ${n + 1}` });
      show(
        place,
        h("b", {}, summary),
        h("p", {}, `The shop sets the shape and size. Each picture is ${pixels.join(" × ")} pixels, with bleed.`),
        h("div", { class: "shop-cards" }, cards.map(sample)),
        h("div", { class: "warnings" }, warnings.map((text) => h("p", {}, text))),
        offer(`Download for ${shopLabel(preset)}`, preset),
      );
    } catch (error) {
      show(place, h("p", { class: "error" }, error.message));
    }
    place.scrollIntoView({ block: "nearest" });
  }

  subscribe(() => show(preview), preview);
  const buttons = presets.map((preset) => button(shopLabel(preset), oncePerClick(() => choose(preset))));
  return { buttons, preview };
}
