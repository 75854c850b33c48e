// Takes files that are chosen, dropped or pasted anywhere, and sends each kind its own way.

import { schema, upload } from "../api.js";
import { counted } from "../dom.js";
import { showItems } from "../findings.js";
import { change, game } from "../store.js";
import { addListFile, addListText } from "./list.js";
import { say } from "./notices.js";
import { addPictures } from "./uploading.js";

const MOST_IN_A_FOLDER = 400;
const LIST = /\.(txt|csv|tsv|xls[xmb]?|xlt[xm]?|o[dt]s)$/i;
const CLUTTER = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)/i;

const inOrder = new Intl.Collator("en", { numeric: true }).compare;
const stem = (path) => path.replace(/\.\w+$/, "");

export async function openDeal(file) {
  try {
    const opened = await upload("decks", file);
    change((draft) => Object.assign(draft, { game: opened.game, opened, edits: {} }));
  } catch (error) {
    goToTheTable();
    say(error.message);
  }
}

function goToTheTable() {
  if (!game().takesItems)
    change((draft) => (draft.game = schema.games.find(({ takesItems }) => takesItems).name));
  showItems([]);
}

// Each is { file, path }. Whatever lies in a folder is taken for a picture, as in a zip.
function take(found) {
  const pictures = [];
  const lists = [];
  for (const { file, path } of found.sort((a, b) => inOrder(stem(a.path), stem(b.path))))
    if (path !== file.name) pictures.push(file);
    else if (/\.deck$/i.test(path)) document.dispatchEvent(new CustomEvent("opendeck", { detail: file }));
    else if (/\.json$/i.test(path)) openDeal(file);
    else (LIST.test(path) ? lists : pictures).push(file);
  if (pictures.length || lists.length) goToTheTable();
  addPictures(pictures);
  if (lists.length) addListFile(lists[0]);
  const others = lists.slice(1).map(({ name }) => name);
  if (others.length) say(`Lists are read one at a time. Still to add: ${others.join(", ")}.`);
}

export function takeFiles(files) {
  const found = files.map((file) => ({ file, path: file.webkitRelativePath || file.name }));
  take(found.filter(({ path }) => !path.split("/").slice(1).some((part) => CLUTTER.test(part))));
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const entries = [];
  for (let batch; (batch = await next()).length;) entries.push(...batch);
  const wanted = entries.filter(({ name }) => !CLUTTER.test(name));
  return (await Promise.all(wanted.map(filesIn))).flat();
}

async function dropped(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return [{ file, path: file.name }];
  const found = await filesIn(entry).catch(() => []);
  if (found.length > MOST_IN_A_FOLDER)
    say(`${entry.name} holds ${counted(found.length, "file")}. Drop a folder of this deck's photos alone.`);
  else if (found.length) return found;
  else say(`The folder ${entry.name} is empty, or cannot be read.`);
  goToTheTable();
  return [];
}

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const showTarget = (isOver) => document.body.classList.toggle("dropping", isOver);

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  showTarget(true);
});
addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
addEventListener("drop", async (event) => {
  showTarget(false);
  if (!hasFiles(event)) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  take((await Promise.all(items.map(dropped))).flat());
});

addEventListener("paste", (/** @type {ClipboardEvent} */ event) => {
  const isTyping = document.activeElement?.matches("textarea, input:is([type=text], [type=search])");
  if (isTyping || !document.querySelector(".items") || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  const { files, types } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain");
  // A spreadsheet offers a picture of its cells beside their text.
  const isText = text.trim() && (!files.length || types.includes("text/html"));
  if (isText) addListText(text);
  else takeFiles([...files]);
});
