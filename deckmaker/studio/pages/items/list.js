// Words that are typed or pasted, or a list file: shown as the server read them, and then added.

import { newest, post, upload } from "../api.js";
import { button, checkbox, choices, counted, h, menu, sentence, show } from "../dom.js";
import { filePicker } from "../fields.js";
import { deck, keepTab, tab, values } from "../store.js";
import { addItems, textForm } from "./editing.js";
import { say } from "./notices.js";
import { openPane } from "./panes.js";

const TYPING_PAUSE_MS = 150;
const KINDS = [
  ["words", "Single items"],
  ["pairs", "Pairs"],
  ["forms", "Several forms"],
];
const EXAMPLES = {
  words: "One on each line:\nsun\nmoon",
  pairs: "A question = its answer:\ndog = perro\n7 × 8 = 56",
  forms: "One item on each line:\n1/2; 0.5; 50%; [pie 1/2]",
};
const SUMS = [
  ["", "Choose…"],
  ["tables:6,7,8", "Times tables"],
  ["bonds:10", "Number bonds"],
  ["clocks:hours", "Clocks: hours"],
  ["clocks:half-hours", "Clocks: half hours"],
  ["clocks:quarters", "Clocks: quarters"],
  ["clocks:five-minutes", "Clocks: five minutes"],
  ["fractions", "Fractions"],
];
const HEADERS = [
  ["", "Auto"],
  ["yes", "Yes"],
  ["no", "No"],
];
const ENCODINGS = [
  ["", "Auto"],
  ["utf-8", "Unicode"],
  ["cp1252", "Western European"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp1257", "Baltic"],
  ["cp874", "Thai"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["cp950", "Chinese, traditional"],
  ["cp949", "Korean"],
].map(([code, name]) => [code, code ? `${name} (${code})` : name]);

// The list that is not added yet: its `text`, or an uploaded `file` and its `name`, and how to read it.
const draft = () => (tab.list ??= {});

const deckLanguages = () => ({ language: values().word_language, deckLanguage: values().language });

function begin(list) {
  tab.list = list;
  openPane("words");
}

export const addListText = (text) =>
  begin({ kind: draft().kind, text: [draft().text, text].filter(Boolean).join("\n") });

export async function addListFile(file) {
  try {
    const uploaded = await upload("files", file);
    begin({ text: draft().text, header: draft().header, ...uploaded, name: file.name });
  } catch (error) {
    say(error.message);
  }
}

export function listPane() {
  const kinds = h("div");
  const reading = h("div", { class: "reading" });
  const kind = () => draft().kind ?? (deck.piles ? "pairs" : "");
  let timer;

  const ask = newest(
    () => post("rows", { ...deckLanguages(), ...draft(), kind: kind() }),
    draw,
    (error) => draw({ kind: kind(), rows: [], notes: [], sheets: [], columns: [], problem: error.message }),
  );

  function set(changes, pause = 0) {
    Object.assign(draft(), changes);
    keepTab();
    reading.setAttribute("aria-busy", "true");
    reading.querySelector(".primary")?.setAttribute("disabled", "");
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      ask();
    }, pause);
  }

  function drawKinds(now) {
    area.placeholder = EXAMPLES[now || "words"];
    show(kinds, choices("Each row is", KINDS, now || "words", (kind) => set({ kind })));
  }

  function draw(answer) {
    if (timer) return;
    drawKinds(answer.kind);
    reading.setAttribute("aria-busy", "false");
    if (!draft().file && !draft().text?.trim()) return show(reading, readySums());
    const { problem, rows, notes, mentions = [] } = answer;
    const add = () => {
      addItems(rows.map((cells) => cells.map(textForm)), { piles: answer.kind === "pairs" });
      finish();
    };
    show(
      reading,
      h("div", { class: "list-choices" }, readingChoices(answer, set)),
      problem ? h("p", { class: "error", role: "alert" }, problem) : asRead(rows),
      h("ul", { class: "messages" }, notes.map((note) => h("li", {}, note))),
      h(
        "div",
        { class: "inline" },
        !problem && button(`Add ${counted(rows.length, "item")}`, add, { class: "primary" }),
        mentions.map((mention) => wayOn(mention, set)),
        button("Cancel", finish),
      ),
    );
  }

  // What was typed waits while a file is read.
  const finish = () => begin(draft().file ? { text: draft().text } : { kind: draft().kind });

  const area = h(
    "textarea",
    {
      "aria-label": "Words to add",
      dir: "auto",
      rows: 4,
      "data-draft": true,
      "data-next": true,
      oninput: () => set({ text: area.value, columns: "" }, TYPING_PAUSE_MS),
    },
    draft().text,
  );
  drawKinds(kind());
  if (draft().file || draft().text) set({});
  else show(reading, readySums());
  const picker = filePicker("Add a list file…", ([file]) => addListFile(file), { "data-next": false });
  return [draft().file ? h("h3", {}, draft().name) : area, kinds, reading, !draft().file && picker];
}

// A button for a way to read the list that a refusal mentions.
function wayOn([option, value], set) {
  const [kind, label] = KINDS.find(([name]) => name === option) ?? [];
  if (kind) return button(`Read as “${label}”`, () => set({ kind }));
  return value && button(`Use “${sentence(option)}: ${value}”`, () => set({ [option]: value }));
}

// A list's name goes in the box, where its numbers can be changed.
const readySums = () => menu("Ready-made sums", SUMS, "", (text) => begin({ text }));

function readingChoices({ sheets, sheet, columns, used }, set) {
  const { header, encoding, file } = draft();
  const names = sheets.map((name) => [name, name]);
  return [
    names.length > 1 && menu("Sheet", names, sheet, (sheet) => set({ sheet, columns: "" })),
    menu("Header", HEADERS, header, (header) => set({ header })),
    file && !sheet && menu("Encoding", ENCODINGS, encoding, (encoding) => set({ encoding })),
    columns.length > 1 && columnChoices(columns, used, set),
  ];
}

function columnChoices(columns, chosen, set) {
  const all = columns.map(([number]) => String(number));
  const used = chosen.length ? chosen : all;
  const use = (numbers) => set({ columns: String(numbers) });
  const tick = ([number, title]) =>
    checkbox(`${number}: ${title}`, used.includes(String(number)), (isOn) =>
      use(all.filter((other) => (other === String(number) ? isOn : used.includes(other)))),
    );
  const swap = button("Swap", () => use([used[1], used[0]]), { class: "quiet", "data-key": "Swap" });
  return h("fieldset", {}, h("legend", {}, "Columns"), columns.map(tick), used.length === 2 && swap);
}

const asRead = (rows) =>
  h(
    "div",
    { class: "as-read", role: "region", "aria-label": "The list as it was read", tabindex: 0 },
    h("table", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", { dir: "auto" }, cell))))),
  );
