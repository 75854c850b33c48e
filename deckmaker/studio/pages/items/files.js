// Takes files that are chosen, dropped or pasted anywhere, and sends each kind its own way.

import { upload } from "../api.js";
import { showItems } from "../findings.js";
import { importDeck } from "../library/importing.js";
import { inOrder } from "../file-order.js";
import { change, game, gameCalled, load, putGame, tab } from "../store.js";
import { addListFile, addListText } from "./list.js";
import { say } from "./notices.js";
import { addPictures } from "./uploading.js";

const MOST_AT_ONCE = 400;
const LIST = /\.(txt|csv|tsv|xls[xmb]?|xlt[xm]?|o[dt]s)$/i;
const CLUTTER = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)/i;

// Among the saved decks, what is dropped starts a new one.
function goToMake() {
  if (tab.view === "library") load();
  showItems([]);
}

async function openDeal(file) {
  goToMake();
  try {
    const { game: name, options, deal } = await upload("decks", file);
    change((draft) => {
      putGame(draft, name);
      for (const option of gameCalled(name).dealing) delete draft.options[option];
      Object.assign(draft, { options: { ...draft.options, ...options }, deal, layouts: [], edits: [] });
    });
  } catch (error) {
    say(error.message);
  }
}

function giveTo({ name }, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  const field = Object.assign(document.getElementById(`field-${name}`), { files: transfer.files });
  field.dispatchEvent(new Event("change"));
}

// Without items, a list is the file that the game's command takes, and pictures go to the option
// that takes several. An SVG could also be for an option that takes one.
function giveToFields(pictures, lists) {
  const { argument, label, options } = game();
  const forList = options.find(({ name }) => name === argument);
  const forPictures = options.find(({ kind }) => kind === "FilePaths");
  const hasSvg = pictures.some(({ name }) => /\.svg$/i.test(name));
  if (lists.length > (forList ? 1 : 0) || (pictures.length && !forPictures) || hasSvg)
    return say(`Drop each file for ${label} on its own button, or choose a game that is made from items.`);
  if (lists.length) giveTo(forList, lists);
  if (pictures.length) giveTo(forPictures, pictures);
}

function addToTable(pictures, lists) {
  const [list, ...others] = lists;
  goToMake();
  if (!game().takesItems) return giveToFields(pictures, lists);
  addPictures(pictures);
  if (list) addListFile(list);
  if (others.length) say(`Lists are read one at a time. Still to add: ${others.map(({ name }) => name).join(", ")}.`);
}

// Each is { file, path }. Whatever lies in a folder is taken for a picture, as in a zip.
async function take(found) {
  const pictures = [];
  const lists = [];
  for (const { file, path } of found.sort(inOrder))
    if (path !== file.name) pictures.push(file);
    else if (/\.deck$/i.test(path)) importDeck(file);
    else if (/\.json$/i.test(path)) await openDeal(file);
    else (LIST.test(path) ? lists : pictures).push(file);
  if (pictures.length > MOST_AT_ONCE) {
    goToMake();
    say(`Those are ${pictures.length} files, and ${MOST_AT_ONCE} can be added at once. Choose this deck's photos alone.`);
  } else if (pictures.length || lists.length) addToTable(pictures, lists);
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
  if (!found.length) {
    showItems([]);
    say(`The folder ${entry.name} is empty, or cannot be read.`);
  }
  return found;
}

// An option's own file button takes what is dropped on it.
const isForTheTable = ({ dataTransfer, target }) =>
  dataTransfer.types.includes("Files") && !target.matches?.(".field input[type=file]");
const showTarget = (isOver) => document.body.classList.toggle("dropping", isOver);

addEventListener("dragover", (event) => {
  showTarget(isForTheTable(event));
  if (isForTheTable(event)) event.preventDefault();
});
addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
addEventListener("drop", async (event) => {
  showTarget(false);
  if (!isForTheTable(event)) return;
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
