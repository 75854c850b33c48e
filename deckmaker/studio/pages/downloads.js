// The download buttons, and the progress of a build.

import { get, post, schema } from "./api.js";
import { button, checkbox, h, oncePerClick, select, show } from "./dom.js";
import { clearErrors, field, showError } from "./fields.js";
import { keepDownload, lastDownload } from "./library/looks.js";
import { savePrinted } from "./library/saving.js";
import { withEveryMask } from "./picture-editor/masks.js";
import { chooseLostCards } from "./reprint.js";
import { shopPanel } from "./shops.js";
import { deck, game, keepTab, nameOf, tab, watchDeck } from "./store.js";

const POLL_MS = 200;
const CLASSROOM = "For the classroom";
const FORMAT_NAMES = {
  png: "PNG cards",
  svg: "SVG cards",
  "svg-sheets": "SVG sheets",
  tts: "Tabletop Simulator",
  json: "JSON",
};
const CUTTERS = { silhouette: "Silhouette", cricut: "Cricut" };

const underWay = new Set();

const named = (options, name) => options.find((option) => option.name === name);

export function downloadPanel() {
  const status = h("div", { class: "download-status", role: "status" });
  const { options, hasRules, hasLessons, takesItems, downloads, piece } = game();
  async function start(what, choices) {
    const fold = what === "lesson" ? lesson : more;
    clearErrors(fold);
    const error = await download(status, what, choices);
    if (error && fold.querySelector(`[data-error="${error.option}"]`))
      showError(fold, [error.option], error.message);
    await offerChanges();
  }
  const changes = button(
    "Download only what changed",
    oncePerClick(async () => start("changes", { since: await lastDownload() })),
    { hidden: true, title: "The cards that are new or look different since the last download" },
  );
  async function offerChanges() {
    changes.hidden = deck.game !== "cards" || !(await lastDownload());
  }
  offerChanges();
  const offer = (label, what, choices, attributes) =>
    button(label, oncePerClick(() => start(what, choices())), attributes);
  const setting = (from, name) =>
    field(named(from, name), tab.downloads[name], (value) => {
      tab.downloads[name] = value;
      keepTab();
    });
  const kept = (name) => ({ [name]: tab.downloads[name] });
  const group = (title, buttons, settings) =>
    h("section", {}, h("h3", {}, title), h("div", { class: "buttons" }, buttons), settings);

  const formats = named(options, "format").choices.filter((format) => format !== "pdf");
  const others = formats.map((format) =>
    offer(FORMAT_NAMES[format] ?? format, "deck", () => ({
      format,
      ...(format === "png" && kept("dpi")),
    })),
  );
  const shops = shopPanel(named(options, "preset")?.choices ?? [], (label, preset) =>
    offer(label, "deck", () => ({ preset }), { class: "primary" }),
  );
  const worksheet = (label, what, level) => offer(label, what, () => ({ level, ...kept("versions") }));
  const worksheets = [
    worksheet("Worksheet on the game, ages 9–12", "handout", "intro"),
    worksheet("Worksheet on the game, 15 and up", "handout", "advanced"),
  ];
  const own = new Set(downloads.map(({ heading }) => heading));
  const ownOffers = (heading) =>
    downloads
      .filter((download) => download.heading === heading)
      .map(({ label, what, choices }) => offer(label, what, () => choices));
  const classroom = [
    takesItems && worksheet("Vocabulary worksheet, easier", "vocabulary", "intro"),
    takesItems && worksheet("Vocabulary worksheet, harder", "vocabulary", "advanced"),
    hasLessons && worksheets,
    hasRules && offer("Rule sheet", "rules", () => ({})),
    ...ownOffers(CLASSROOM),
  ].filter(Boolean);
  const reprint = button(`Reprint lost ${piece}s…`, () =>
    chooseLostCards((numbers) => start("deck", { only: String(numbers) })),
  );
  const main = offer("Download PDF", "deck", () => ({}), { class: "primary", id: "download" });
  const cutters = Object.entries(CUTTERS).map(([cutter, name]) => offer(name, "deck", () => ({ cutter })));
  const ofSheets = [main, changes, reprint, ...cutters, others[formats.indexOf("svg-sheets")]];
  const ofCards = [classroom, others, shops.buttons].flat(2);
  const more = h(
    "details",
    { class: "more-downloads" },
    h("summary", {}, "Worksheets, rules and other formats"),
    [...own].map((heading) => heading !== CLASSROOM && group(heading, ownOffers(heading))),
    group("To keep or share", [
      button("Export a .deck file to share", oncePerClick(() => exportDeck(status, deck, "shared"))),
      button("Back up everything, for another computer", oncePerClick(() => exportDeck(status, deck, "project"))),
      reprint,
    ]),
    classroom.length > 0 &&
      group(CLASSROOM, classroom, (hasLessons || takesItems) && setting(schema.handout, "versions")),
    group("Other formats", others, setting(options, "dpi")),
    group("For two-sided printing", offer("Printer test sheet", "calibration", () => ({}))),
    group("For a cutting machine", cutters),
    shops.buttons.length > 0 && group("For a print shop", shops.buttons, shops.preview),
  );
  const parts = lessonParts();
  const lesson = h(
    "details",
    { class: "lesson", hidden: !takesItems },
    h("summary", {}, "A whole lesson from this list"),
    h(
      "section",
      {},
      setting(schema.lesson, "pupils"),
      parts.element,
      h(
        "div",
        { class: "buttons" },
        offer("Download the lesson", "lesson", () => ({ ...kept("pupils"), ...parts.choices() }), { class: "primary" }),
      ),
    ),
  );
  return {
    main,
    changes,
    lesson,
    inputs: offer("Download the files that it names", "inputs", () => ({}), { class: "quiet" }),
    project: offer("Download the project that it names", "project", () => ({}), { class: "quiet" }),
    status,
    worksheets,
    more,
    nameFor(cutter) {
      main.textContent = cutter ? `Download for ${CUTTERS[cutter]}` : "Download PDF";
    },
    // Cards that fit on no sheet can still be had in the other formats.
    lock({ sheets, cards }) {
      for (const offer of ofCards) offer.disabled = cards;
      for (const offer of ofSheets) offer.disabled = sheets;
    },
  };
}

// A box to tick for each part of a lesson, with a menu where there is a choice of games.
function lessonParts() {
  const lesson = (tab.downloads.lesson ??= { leftOut: {}, games: {} });
  const { leftOut, games } = lesson;
  const keep = (table, part, value) => {
    table[part] = value;
    keepTab();
  };
  const menu = (part, choices) =>
    select({ "aria-label": `The game for ${part}` }, [["", "Whichever suits"], ...choices], games[part], (game) => keep(games, part, game));
  const line = ({ name: part, label, choices }) => {
    const box = checkbox(label, !leftOut[part], (isOn) => keep(leftOut, part, !isOn));
    return h("div", { class: "inline" }, box, choices.length > 0 && menu(part, choices));
  };
  const ink = checkbox("In colour, not for a photocopier", lesson.inColour, (isOn) => keep(lesson, "inColour", isOn));
  const parts = schema.lessonParts.map(({ name }) => name);
  return {
    element: h("div", { class: "lesson-parts" }, schema.lessonParts.map(line), ink),
    choices: () => ({
      ink: lesson.inColour && "colour",
      without: parts.filter((part) => leftOut[part]),
      with_: parts.filter((part) => games[part] && !leftOut[part]).map((part) => games[part]),
    }),
  };
}

// `what` is "shared" for only what prints, or "project" for everything.
export const exportDeck = (status, saved, what) =>
  download(status, what, {}, { ...saved, name: nameOf(saved) });

// Returns the error, if there was one, which it has shown.
async function download(status, what, choices, made = deck) {
  const request = JSON.stringify([what, choices, made]);
  if (underWay.has(request)) return;
  underWay.add(request);
  const isSameDeck = watchDeck();
  const bar = h("progress", { "aria-label": "Progress" });
  const task = h("span", {}, "Starting…");
  const line = h("div", { class: "inline" }, bar, task);
  for (const finished of status.querySelectorAll(".finished")) finished.remove();
  status.append(line);
  line.scrollIntoView({ block: "nearest" });
  try {
    const project = await withEveryMask(made, (done) => {
      bar.value = done;
      task.textContent = "Making stickers…";
    });
    const { token } = await post("downloads", { project, what, choices });
    let progress;
    while (!(progress = await get(`downloads/${token}`)).isReady) {
      if (progress.done > 0 && progress.done < 1) bar.value = progress.done;
      else bar.removeAttribute("value");
      task.textContent = progress.done > 0 && progress.done < 1 ? `${progress.task}…` : "Working…";
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
    const isSameDeal = JSON.stringify(deck.deal) === JSON.stringify(made.deal);
    if (progress.cards && isSameDeck() && isSameDeal) await savePrinted(progress.cards);
    if (progress.looks && isSameDeck()) await keepDownload(progress.looks);
    const { file, notes } = progress;
    const link = file && h("a", { href: `/api/downloads/${token}/file`, download: file }, file);
    show(line, link && h("p", {}, "Downloaded ", link, "."), notes.map((note) => h(link ? "small" : "p", {}, note)));
    link?.click();
  } catch (error) {
    const insist = () => download(status, what, { ...choices, force: true }, made);
    const wayOn = error.option === "force" ? [button("Download anyway", oncePerClick(insist))] : [];
    show(line, h("p", { class: "error" }, error.message), wayOn);
    return error;
  } finally {
    line.className = "finished";
    underWay.delete(request);
  }
}
