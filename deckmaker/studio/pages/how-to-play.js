// "How to play", in the words of the game's rule sheet.

import { newest } from "./api.js";
import { failure, h, show } from "./dom.js";

const TAGS = { regular: "span", bold: "b", italic: "i", "bold-italic": "b" };

const styled = (line) => line.map(([text, style]) => h(TAGS[style], {}, text));

export const ruleSection = ({ heading, paragraphs }) => [
  heading && h("h2", {}, styled(heading)),
  paragraphs.map(({ line, isSmall }) => h("p", {}, h(isSmall ? "small" : "span", {}, styled(line)))),
];

// A fold, whose rules follow `kept.settings` as the controls in `root` change them.
export function howToPlay(root, deck, kept) {
  const text = h("div");
  const fold = h("details", { class: "panel how-to-play" }, h("summary", {}, "How to play"), text);
  const fetchRules = newest(
    () => deck.ask("how-to-play", { settings: kept.settings }),
    (sections) => show(text, sections.map(ruleSection)),
    (error) => show(text, failure(error)),
  );
  const refresh = () => fold.open && fetchRules();
  fold.addEventListener("toggle", refresh);
  root.addEventListener("change", refresh);
  return fold;
}
