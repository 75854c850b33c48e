// The pictures of an option that takes several. Each can be renamed or removed.

import { fileName, post, tokenOf, upload } from "./api.js";
import { button, h, show } from "./dom.js";
import { inOrder } from "./file-order.js";
import { say } from "./items/notices.js";
import { change, putValues, subscribe, values, watchDeck } from "./store.js";

// An entry is a file, or { file, label?, adjust? } if it came from a project.
const fileOf = (entry) => entry.file ?? entry;
const nameOf = (entry) => entry.label ?? fileName(fileOf(entry)).replace(/\.\w+$/, "");

// Each new list is one step to undo. `add` takes the files that the user chose.
export function pictureList(option) {
  const entries = () => values()[option] ?? [];
  const others = (entry) => entries().filter((other) => fileOf(other) !== fileOf(entry));
  const rows = h("ul", { class: "picture-list" });
  const problems = h("p", { class: "error", role: "alert" });
  let drawnFor;

  function draw() {
    if (JSON.stringify(entries()) !== drawnFor) show(rows, entries().map(row));
    drawnFor = JSON.stringify(entries());
  }

  function keep(kept) {
    kept.sort((a, b) => inOrder({ path: fileName(fileOf(a)) }, { path: fileName(fileOf(b)) }));
    change((draft) => {
      const gone = entries().map(fileOf).filter((file) => !kept.map(fileOf).includes(file));
      for (const [cell, file] of Object.entries(draft.pictures ?? {})) if (gone.includes(file.file ?? file)) delete draft.pictures[cell];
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
    keep([...entries(), ...added.map(({ file }) => file)]);
  }

  async function rename(old, name) {
    try {
      const { file } = await post(`pictures/${tokenOf(fileOf(old))}/rename`, { name });
      keep([...others(old), old.adjust ? { file, adjust: old.adjust } : file]);
    } catch (error) {
      problems.textContent = error.message;
    }
  }

  function row(entry, place) {
    const name = nameOf(entry);
    return h(
      "li",
      { class: "inline" },
      h("img", { src: `/api/pictures/${tokenOf(fileOf(entry))}.png`, alt: "" }),
      h("input", {
        type: "text",
        value: name,
        dir: "auto",
        "aria-label": `Name of picture ${place + 1}`,
        "data-key": `${option}-name-${place}`,
        onchange: ({ target }) => rename(entry, target.value),
      }),
      button("×", () => keep(others(entry)), {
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
