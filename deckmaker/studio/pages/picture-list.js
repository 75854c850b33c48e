// The pictures of an option that takes several. Each can be renamed or removed.

import { post, upload } from "./api.js";
import { button, h, show } from "./dom.js";
import { say } from "./items/notices.js";
import { change, deck, putValues, subscribe, values, watchDeck } from "./store.js";

// Each new list of tokens is one step to undo. `add` takes the files that the user chose.
export function pictureList(option) {
  const tokens = () => values()[option] ?? [];
  const rows = h("ul", { class: "picture-list" });
  const problems = h("p", { class: "error", role: "alert" });
  let drawnFor;

  function draw() {
    if (String(tokens()) !== drawnFor) show(rows, tokens().map(row));
    drawnFor = String(tokens());
  }

  function keep(kept, pictures = []) {
    const names = Object.fromEntries(pictures.map(({ token, name }) => [token, name]));
    change((draft) => {
      Object.assign(draft.fileNames, names);
      putValues(draft, { [option]: kept.length ? kept : "" });
    });
  }

  async function add(files) {
    const failed = (error) => ({ pictures: [], problems: [error.message] });
    const isSameDeck = watchDeck();
    const answers = [];
    for (const file of files) answers.push(await upload("pictures", file).catch(failed));
    if (!isSameDeck()) return say("You had moved on before the pictures arrived, so add them again.");
    const added = answers.flatMap((answer) => answer.pictures);
    problems.textContent = answers.flatMap((answer) => answer.problems).join(" ");
    keep([...tokens(), ...added.map(({ token }) => token)], added);
  }

  async function rename(old, name) {
    try {
      const copy = await post(`pictures/${old}/rename`, { name });
      keep(
        tokens().map((token) => (token === old ? copy.token : token)),
        [copy],
      );
    } catch (error) {
      problems.textContent = error.message;
    }
  }

  function row(token, place) {
    const name = deck.fileNames[token];
    return h(
      "li",
      { class: "inline" },
      h("img", { src: `/api/pictures/${token}.png`, alt: "" }),
      h("input", {
        type: "text",
        value: name,
        dir: "auto",
        "aria-label": `Name of picture ${place + 1}`,
        "data-key": `${option}-name-${place}`,
        onchange: ({ target }) => rename(token, target.value),
      }),
      button("×", () => keep(tokens().filter((other) => other !== token)), {
        class: "quiet",
        "aria-label": `Remove ${name}`,
        "data-key": `${option}-remove-${place}`,
      }),
    );
  }

  draw();
  subscribe(draw, rows);
  return { list: [rows, problems], add };
}
