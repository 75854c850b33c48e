// Make it a gift: rings, names, picture backs, a box and rules, as far as they suit the deck.

import { post } from "./api.js";
import { button } from "./dom.js";
import { say } from "./items/notices.js";
import { deck, keepTab, photosOf, setValues, subscribe, tab, watchDeck } from "./store.js";

export function giftButton() {
  async function makeGift() {
    const isSameDeck = watchDeck();
    try {
      const changes = await post("gift", { project: deck });
      if (!isSameDeck()) return;
      setValues(changes);
      document.dispatchEvent(new Event("options"));
      return true;
    } catch (error) {
      say(error.message);
    }
  }
  const element = button("Make it a gift", async () => (await makeGift()) && document.getElementById("field-title").focus(), {
    title: "Adds a box and rules, and for photos rings, names and picture backs",
  });
  // A gift that was asked for on the first screen depends on its photos, and so waits for them.
  const whenPhotosAreIn = () => {
    if (tab.goal !== "gift" || tab.uploading?.length || !photosOf(deck).length) return;
    tab.goal = "";
    keepTab();
    makeGift();
  };
  subscribe(() => queueMicrotask(whenPhotosAreIn), element);
  whenPhotosAreIn();
  return element;
}
