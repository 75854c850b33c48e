// The choices for a new game of Hamilternion.

import { schema } from "../../api.js";
import { checkbox, h } from "../../dom.js";
import { field } from "../../fields.js";
import { playersChoice } from "../../session.js";
import { optionCalled } from "../../store.js";

export const DEFAULTS = { players: 1, help: true, guide: true };

export function setup(deck, settings, redraw) {
  // The deck's own product is the starting point, and any other can be chosen here.
  const own = (option) => optionCalled(option.name) ?? option;
  const control = (option) =>
    field(
      { ...option, default: deck.project.options[option.name] ?? own(option).default },
      settings[option.name],
      (value) => (value ? (settings[option.name] = value) : delete settings[option.name]),
    );
  const tick = (name, label) => checkbox(label, settings[name], (on) => (settings[name] = on));
  return [
    playersChoice(settings, redraw, "Against the computer", "Two players in turn"),
    tick("guide", "Guide me through the first trick"),
    tick("help", "Show which cards each choice calls for"),
    h(
      "details",
      { open: schema.hamilternionRules.some(({ name }) => name in settings) },
      h("summary", {}, "Other rules"),
      h("div", { class: "fields" }, schema.hamilternionRules.map(control)),
    ),
  ];
}
