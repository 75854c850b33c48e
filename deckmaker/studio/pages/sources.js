// Where a deck's symbols come from: a theme, photos, words, pairs, forms or emoji.

import { post, schema, upload } from "./api.js";
import { button, choices, counted, h, sentence, show } from "./dom.js";
import { errorPlace, filePicker } from "./fields.js";
import { numberedLines } from "./lines.js";
import { listUpload } from "./list-upload.js";
import { opened, save, source, state } from "./store.js";

const SOURCES = ["theme", "photos", "words", "pairs", "forms", "emoji"];
const SOURCES_WHEN_OPENED = ["deck", "theme", "photos"];
const LIST_FILES = ".txt,.csv,.tsv,.xlsx,.xlsm,.xltx,.xltm,.xlsb,.xls,.xlt,.ods,.ots";
const TEXTS = {
  words: ["One word, phrase or emoji a line", "el gato\nel perro\nla casa"],
  pairs: ["One pair a line, with = or a tab between its halves", "7 × 8 = 56\n🐶 = perro"],
  forms: ["One item a line, with commas between its forms", "1/2, 0.5, 50%\ndog, Hund, 🐶"],
  emoji: ["Type or paste emoji", "🐶 🍕 🚀 🌈 🎸 🐙 ⚽"],
};

export function sourcePanel(changed, capacity) {
  const panel = h("div", { class: "sources" });
  const messages = h("ul", { class: "messages", "aria-live": "polite" });
  const say = (lines) =>
    show(
      messages,
      lines.map((line) => h("li", {}, line)),
    );
  const keep = () => {
    save();
    changed();
  };
  const update = (change) => {
    change();
    keep();
    draw();
  };
  const editor = { deck: asRecorded, theme: themes, photos };
  const draw = () =>
    show(
      panel,
      choices(
        "Symbols from",
        (opened() ? SOURCES_WHEN_OPENED : SOURCES).map((name) => [name, sentence(name)]),
        source(),
        (name) => {
          say([]);
          update(() => ((opened() ?? state).source = name));
        },
      ),
      capacity,
      messages,
      (editor[source()] ?? text)({ update, keep, draw, say }),
    );
  draw();
  return [panel, errorPlace("source")];
}

const asRecorded = () =>
  h("small", {}, "As the deck records them. A theme or photos replace symbols of the same name.");

function themes({ update }) {
  const tile = (theme) => [
    theme.name,
    [
      h("img", { src: theme.image, alt: "" }),
      h("b", {}, sentence(theme.name)),
      h("small", {}, `${theme.count} symbols`),
    ],
  ];
  const choose = (name) => update(() => (state.sources.theme = name));
  return choices("Theme", schema.themes.map(tile), state.sources.theme, choose, "themes");
}

function photos({ update, keep, draw, say }) {
  const pictures = state.sources.photos;
  const add = async (files) => {
    const problems = [];
    for (const [done, file] of files.entries()) {
      say([`Reading ${file.name} (${done + 1} of ${files.length})…`]);
      const answer = await upload("pictures", file).catch((error) => ({
        pictures: [],
        problems: [error.message],
      }));
      pictures.push(...answer.pictures);
      problems.push(...answer.problems);
      save();
      draw();
    }
    update(() => say(problems));
  };
  const rename = async (picture, input) => {
    try {
      const renamed = await post(`pictures/${picture.token}/rename`, { name: input.value });
      // The tiles are not drawn again, as the next name may be half typed by now.
      Object.assign(picture, renamed);
      input.value = picture.name;
      input.nextElementSibling.ariaLabel = `Remove ${picture.name}`;
      keep();
    } catch (error) {
      say([error.message]);
    }
  };
  const tile = (picture, place) =>
    h(
      "li",
      {},
      h("img", { src: `/api/pictures/${picture.token}.png`, alt: "", loading: "lazy" }),
      h("input", {
        type: "text",
        value: picture.name,
        "aria-label": `Name of picture ${place + 1}`,
        "data-key": `name-${place}`,
        onchange: (event) => rename(picture, event.target),
      }),
      button("×", () => update(() => pictures.splice(place, 1)), {
        class: "remove",
        "aria-label": `Remove ${picture.name}`,
        "data-key": `remove-${place}`,
      }),
    );
  const clear = () => update(() => pictures.splice(0));
  return [
    dropZone(
      add,
      h("p", {}, "Drop photos, drawings or a zip here"),
      filePicker("Choose pictures…", add, { multiple: true }),
    ),
    h("ul", { class: "photos" }, pictures.map(tile)),
    pictures.length > 0 &&
      button(`Remove all ${counted(pictures.length, "picture")}`, clear, { class: "quiet" }),
  ];
}

function text({ keep, say }) {
  const { source } = state;
  const [label, placeholder] = TEXTS[source];
  const oninput = (event) => {
    state.sources[source] = event.target.value;
    keep();
  };
  const area = h(
    "textarea",
    { id: "items", class: source, placeholder, dir: "auto", spellcheck: "false", oninput },
    state.sources[source],
  );
  const editor = [
    h("label", { for: "items" }, label),
    source === "emoji" ? area : numberedLines(area),
  ];
  if (source === "emoji") return h("div", { class: "field" }, editor);
  const { load, chooser } = listUpload(source, area, say);
  const picker = filePicker("Add a list from a file…", load, { accept: LIST_FILES });
  return h("div", { class: "field", ...dropping(load) }, editor, picker, chooser);
}

const dropZone = (dropped, ...children) =>
  h("div", { class: "drop", ...dropping(dropped) }, children);

const dropping = (dropped) => ({
  ondragover: (event) => event.preventDefault(),
  ondrop: (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    dropped([...event.dataTransfer.files]);
  },
});
