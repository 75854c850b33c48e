// Sends pictures to the server one by one. It goes on whichever view is shown, and the tab
// remembers which are waiting, so that a reload can name those that it cut off.

import { upload } from "../api.js";
import { counted, h, show } from "../dom.js";
import { keepTab, subscribe, tab, treatment } from "../store.js";
import { addItems } from "./editing.js";
import { say } from "./notices.js";

export const progress = h("div", { class: "progress", role: "status" });

let waiting = [];
let done = 0;

function keep(entries) {
  waiting = entries;
  if (!waiting.length) done = 0;
  tab.uploading = waiting.map(({ file }) => file.name);
  keepTab();
  const total = done + waiting.length;
  const bar = h("progress", { value: done, max: total, "aria-hidden": true });
  show(progress, total > 0 && [`Adding ${done + 1} of ${total}…`, bar]);
}

function giveUp() {
  const names = tab.uploading ?? [];
  if (!names.length) return;
  say(`The upload was cut off, so add ${counted(names.length, "file")} again: ${names.join(", ")}.`);
  keep([]);
}

async function send({ file }) {
  try {
    return await upload("pictures", file, Object.fromEntries(treatment()));
  } catch (error) {
    return { pictures: [], problems: [error.message], isUnanswered: error.isUnanswered };
  }
}

async function sendAll() {
  for (let entry; (entry = waiting[0]);) {
    const { pictures, problems, isUnanswered } = await send(entry);
    if (entry !== waiting[0]) return;
    if (isUnanswered) return giveUp();
    if (problems.length) say(...problems);
    entry.add(pictures.map((picture) => ({ kind: "file", ...picture })));
    done += 1;
    keep(waiting.slice(1));
  }
}

const asItems = (runName) => (forms) =>
  addItems(
    forms.map((form) => [form]),
    { runName },
  );

// `add` gets the forms of each file: one for a picture, and many for a zip.
export function addPictures(files, add = asItems(Symbol("upload"))) {
  const isIdle = !waiting.length;
  keep([...waiting, ...files.map((file) => ({ file, add }))]);
  if (isIdle) sendAll();
}

giveUp();
subscribe((cause) => cause === "load" && giveUp());
addEventListener("beforeunload", (event) => waiting.length > 0 && event.preventDefault());
