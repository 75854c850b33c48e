// The pictures of an option that takes several. Each can be renamed or removed.

import { fileName, post, tokenOf, upload } from "./api.js";
import { button, h, show } from "./dom.js";
import { inOrder } from "./file-order.js";
import { say } from "./items/notices.js";
import { change, deck, putValues, subscribe, values, watchDeck } from "./store.js";

// An entry is a file, or { file, label?, adjust? } if it came from a project.
const fileOf = (entry) => entry.file ?? entry;
const stem = (name) => name.replace(/\.\w+$/, "");
const nameOf = (entry) => entry.label ?? stem(fileName(fileOf(entry)));

// A project may hold a picture in another format, and then only its cell has the first name.
function namesake(entry, files) {
  const own = fileName(fileOf(entry)).toLowerCase();
  const cells = Object.keys(deck.pictures ?? {}).filter((cell) => fileOf(deck.pictures[cell]) === fileOf(entry));
  const names = [own, ...cells.map((cell) => cell.split(/[/\\]/).pop().toLowerCase())];
  const isSame = (name) => names.includes(name) && stem(name) === stem(own);
  return files.find((file) => isSame(fileName(file).toLowerCase()));
}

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

  // A cell that a project has tied to a file follows it to its replacement.
  function keep(kept, replacements = []) {
    kept.sort((a, b) => inOrder({ path: fileName(fileOf(a)) }, { path: fileName(fileOf(b)) }));
    change((draft) => {
      const gone = entries().map(fileOf).filter((file) => !kept.map(fileOf).includes(file));
      for (const [cell, file] of Object.entries(draft.pictures ?? {})) {
        const replacement = namesake(file, replacements);
        if (replacement) draft.pictures[cell] = replacement;
        else if (gone.includes(fileOf(file))) delete draft.pictures[cell];
      }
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
    const arrived = added.map(({ file }) => file);
    keep([...entries().filter((entry) => !namesake(entry, arrived)), ...arrived], arrived);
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
