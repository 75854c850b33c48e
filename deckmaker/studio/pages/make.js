// The Make view: the form on the left, and the deck as it will print on the right.

import { newest, post, schema } from "./api.js";
import { button, h, show } from "./dom.js";
import { downloadPanel } from "./downloads.js";
import { clearErrors, errorPlace, field, showError } from "./fields.js";
import { forgetLostFiles, lostFilesNotice } from "./lost-files.js";
import { openingPanel } from "./opening.js";
import { sourcePanel } from "./sources.js";
import { design, game, lacksSymbols, opened, state, values } from "./store.js";

const TYPING_PAUSE_MS = 200;
const UP_FRONT = ["shape", "size", "ink", "paper", "title", "backs", "rules", "box"];
const SOURCE_OPTIONS = ["icons", "emoji", "words", "pairs", "forms"];
const BESIDE_SOURCES = ["use_all", "fill", "crop", "ring", "background"];
// These have controls of their own, among the symbols or the downloads.
const ELSEWHERE = [...SOURCE_OPTIONS, ...BESIDE_SOURCES, "format", "preset", "dpi"];
const UPLOAD_OPTIONS = ["columns", "sheet"];
const LIST_OPTIONS = ["header", "encoding"];

export function make(root, parts, go) {
  // A game's own step for choosing the deal.
  const dealing = opened() ? null : parts.dealing;
  let page = 0;
  let timer = null;
  const form = h("form", { class: "controls", onsubmit: (event) => event.preventDefault() });
  const capacity = h("p", { class: "capacity", role: "status" });
  const summary = h("h2", { "aria-live": "polite" }, "Drawing the cards…");
  const trouble = h("div", { class: "trouble" });
  const warnings = h("div", { class: "warnings", role: "status" });
  const pictures = h("div", { class: "pictures" });
  const remarks = h("div", { class: "remarks" });
  const downloads = downloadPanel();
  const preview = h(
    "section",
    { class: "preview", "aria-label": "Preview" },
    h("div", { class: "headline" }, summary, downloads.main),
    trouble,
    downloads.more,
    downloads.status,
    warnings,
    pictures,
    remarks,
  );

  // A problem is said here as well as beside its field, which may be scrolled out of sight.
  function settle(problem, remedy) {
    show(trouble, problem && [h("p", {}, problem), remedy]);
    if (problem && !pictures.hasChildNodes()) summary.textContent = "No deck yet";
    preview.classList.toggle("stale", Boolean(problem));
    preview.setAttribute("aria-busy", timer !== null);
    downloads.main.disabled = Boolean(problem);
    downloads.more.inert = remarks.inert = Boolean(problem);
  }

  function answered(answer) {
    clearErrors(form);
    if (!answer) return settle(`Add some ${state.source} to see your deck.`);
    settle("");
    page = answer.page;
    for (const offer of downloads.worksheets) offer.disabled = !answer.suitsLessons;
    summary.textContent = answer.summary;
    show(warnings, answer.warnings.map(warning));
    show(pictures, sheet(answer, turnTo), samples(answer));
    show(
      remarks,
      notes(answer),
      commandLine(answer.command, answer.namesFiles && downloads.inputs),
    );
  }

  async function failed(error) {
    clearErrors(form);
    // A list that is still short is no mistake: the live line says how far there is to go.
    if (dealing?.isUnfinished(error) || error.isUnanswered) return settle(error.message);
    const isAboutItems = !error.option || SOURCE_OPTIONS.includes(error.option);
    const place = showError(form, [isAboutItems ? "source" : error.option, "form"], error.message);
    settle(
      error.message,
      button("Show me where", () => goToField(place)),
    );
    if ((await forgetLostFiles()) && root.isConnected) go({});
  }

  const count = newest(
    () => post("capacity", { design: design() }),
    ({ line }) => show(capacity, line || dealing?.firstLine()),
    () => show(capacity, "These cannot be counted until the mistake is mended."),
  );

  const refresh = newest(
    async () => !lacksSymbols() && post("preview", { design: design(), page }),
    answered,
    failed,
  );

  function changed(pause = TYPING_PAUSE_MS) {
    preview.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      if (!root.isConnected) return;
      if (game().takesItems && !opened()) count();
      refresh();
    }, pause);
  }

  function turnTo(number) {
    page = number;
    changed(0);
  }

  show(
    form,
    controls(() => changed(), !opened() && capacity, dealing, go),
  );
  const skip = button("Skip to the download", () => downloads.main.focus(), { class: "skip" });
  show(root, skip, form, preview);
  changed(0);
}

function goToField(place) {
  place.scrollIntoView({ block: "center" });
  const control = ":is(textarea, input, select, [aria-pressed=true])";
  const field = place.parentElement;
  (field.querySelector("textarea") ?? field.querySelector(control))?.focus({ preventScroll: true });
}

function controls(changed, capacity, dealing, go) {
  const { options, about, label, upFront, takesItems, hasRules } = game();
  const first = [...upFront, ...UP_FRONT];
  const hidden = [ELSEWHERE, UPLOAD_OPTIONS, dealing?.options ?? [], opened() ? LIST_OPTIONS : []].flat();
  const shown = options.filter(({ name }) => hasRules || name !== "rules");
  const control = (option) => field(option, values(), changed);
  const named = (name) => shown.filter((option) => option.name === name);
  const folded = shown.filter(({ name }) => !first.includes(name) && !hidden.includes(name));
  const fold = (group) => {
    const members = folded.filter((option) => option.group === group);
    const open = members.some(({ name, isRecorded }) => isRecorded || name in values());
    return h(
      "details",
      { open },
      h("summary", {}, group),
      h("div", { class: "fields" }, members.map(control)),
    );
  };
  const step = (title, ...contents) =>
    h("section", { class: "panel" }, h("h2", {}, title), contents);
  return [
    h("p", { class: "about" }, h("b", {}, `${label}: `), about),
    lostFilesNotice(),
    openingPanel(go),
    errorPlace("form"),
    takesItems &&
      step(
        "Symbols",
        sourcePanel(changed, capacity),
        BESIDE_SOURCES.map((name) => h("div", { class: name }, named(name).map(control))),
      ),
    dealing && step(dealing.title, dealing.panel(changed)),
    step("Cards and paper", h("div", { class: "fields" }, first.flatMap(named).map(control))),
    step(
      "More options",
      schema.groups.filter((group) => folded.some((option) => option.group === group)).map(fold),
    ),
  ];
}

const samples = ({ cards }) =>
  h(
    "div",
    { class: "samples" },
    cards.map((src, n) => h("img", { src, alt: `Sample card ${n + 1}` })),
  );

function sheet({ sheet: src, page, pages }, turnTo) {
  const turn = (label, sign, to) =>
    button(sign, () => turnTo(to), {
      "aria-label": label,
      "data-key": label,
      "data-next": to >= 0 && to < pages,
      disabled: to < 0 || to >= pages,
    });
  return h(
    "figure",
    { class: "sheet" },
    h("img", { src, alt: `Page ${page + 1} as it will print` }),
    h(
      "figcaption",
      {},
      turn("Previous page", "‹", page - 1),
      `Page ${page + 1} of ${pages}`,
      turn("Next page", "›", page + 1),
    ),
  );
}

const warning = (text) => h("p", {}, h("b", {}, "Warning: "), text);

const notes = (answer) =>
  h(
    "ul",
    { class: "messages" },
    answer.notes.map((note) => h("li", {}, note)),
  );

function commandLine(command, inputs) {
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(command);
    target.textContent = "Copied";
  };
  return h(
    "div",
    { class: "command" },
    h("h3", {}, "The same deck from the command line"),
    h("div", { class: "inline" }, h("code", {}, command), button("Copy", copy)),
    inputs,
  );
}
