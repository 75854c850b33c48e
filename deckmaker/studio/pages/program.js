// The page's part in starting and stopping: what the launch address asks for, and Quit.

import { get, post } from "./api.js";
import { button, h, show } from "./dom.js";
import { mayLeaveDeck, notify, openSaved } from "./library/saving.js";

// Resolves to whether the address named a deck, which is then open.
export async function followAddress() {
  const asked = new URLSearchParams(location.search);
  try {
    if (asked.has("deck")) await openSaved(asked.get("deck"));
    if (asked.has("problem")) notify(asked.get("problem"));
    return asked.has("deck");
  } catch (error) {
    notify(error.message);
    return false;
  }
}

async function quit() {
  if (!(await mayLeaveDeck())) return;
  try {
    await post("program/quit", {});
  } catch (error) {
    if (!error.isUnanswered) return notify(error.message);
  }
  const farewell = h(
    "div",
    { class: "empty", role: "status" },
    h("h2", {}, "The studio has stopped"),
    h("p", {}, "You can close this tab. Start deckmaker again to go on with your decks."),
  );
  document.body.classList.add("stopped");
  show(document.getElementById("view"), farewell);
}

export async function startProgram() {
  show(document.getElementById("quit"), button("Quit", quit, { title: "Stop the studio" }));
  if (!(await get("program")).isApp) return;
  const link = h("a", { href: "/api/program/licences", target: "_blank" }, "its licences");
  document.querySelector("footer").append("This app is free software under the GPL: see ", link, ".");
}
