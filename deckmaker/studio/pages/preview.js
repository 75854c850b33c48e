// The deck as it will print, with all that there is to say about it.

import { newest, post, schema } from "./api.js";
import { showBacks } from "./backs.js";
import { button, h, show } from "./dom.js";
import { downloadPanel } from "./downloads.js";
import { clearErrors, showError } from "./fields.js";
import { setMarks } from "./findings.js";
import { keepLooks, showLastLooks } from "./library/looks.js";
import { SOURCE_OPTIONS } from "./options.js";
import { deck, subscribe, tab, values } from "./store.js";
import { goToField, waysOn, wayToItems } from "./ways-on.js";

const TYPING_PAUSE_MS = 200;

export function previewPanel(form, parts) {
  let page = 0;
  let timer = null;
  let isEditing = false;
  const summary = h("h2", { "aria-live": "polite" }, "Drawing the cards…");
  const trouble = h("div", { class: "trouble" });
  const warnings = h("div", { class: "warnings", role: "status" });
  const pictures = h("div", { class: "pictures" });
  const remarks = h("div", { class: "remarks" });
  const notes = h("ul", { class: "messages" });
  const routineNotes = h("ul", { class: "messages" });
  const fold = h("details", {}, h("summary", {}, "More about this deck"), routineNotes);
  const downloads = downloadPanel();
  const preview = h(
    "section",
    { class: "preview", "aria-label": "Preview" },
    h("div", { class: "headline" }, summary, downloads.main),
    downloads.changes,
    trouble,
    downloads.lesson,
    downloads.more,
    downloads.status,
    warnings,
    pictures,
    remarks,
  );

  // A problem is said here as well as beside its field, which may be scrolled out of sight.
  function settle(problem, remedy, isAboutSheets = false) {
    show(trouble, problem && [h("p", {}, problem), remedy]);
    if (problem) summary.textContent = isAboutSheets ? "No sheets yet" : "No deck yet";
    preview.classList.toggle("stale", Boolean(problem));
    preview.setAttribute("aria-busy", String(timer !== null));
    downloads.lock({ sheets: Boolean(problem), cards: Boolean(problem) && !isAboutSheets });
    pictures.inert = Boolean(problem);
    if (problem) for (const said of [warnings, remarks]) show(said);
  }

  function answered(answer) {
    if (!preview.isConnected) return;
    clearErrors(form);
    settle("");
    setMarks(answer.marks);
    keepLooks(answer);
    if (timer === null) showBacks(answer);
    page = answer.page;
    downloads.nameFor(answer.cutter);
    for (const offer of downloads.worksheets) offer.disabled = !answer.suitsLessons;
    summary.textContent = answer.summary + (answer.leftOut ? `; ${answer.leftOut} left out` : "");
    const said = (text) => [text, wayToItems(answer.about[text])];
    const warning = (text) => h("p", {}, h("b", {}, "Warning: "), said(text));
    show(warnings, answer.warnings.map(warning));
    show(pictures, sheet(answer, turnTo), samples(answer, parts.editCards && edit));
    const item = (note) => h("li", {}, said(note));
    show(notes, answer.notes.map(item));
    show(routineNotes, answer.routineNotes.map(item));
    fold.hidden = answer.routineNotes.length === 0;
    show(
      remarks,
      notes,
      fold,
      commandLine(answer.command, answer.buildsProject ? downloads.project : answer.namesFiles && downloads.inputs),
    );
  }

  function failed(error) {
    if (!preview.isConnected) return;
    clearErrors(form);
    setMarks(error.marks ?? {});
    // A list that is still short is no mistake.
    if (parts.dealing?.isUnfinished(error) || error.isUnanswered) return settle(error.message);
    const place = showError(form, [...fieldsAtFault(error), "form"], error.message);
    const hasField = place.dataset.error !== "form";
    const wayToField = hasField && !error.items?.length && button("Show me where", () => goToField(place));
    const isAboutSheets = error.options?.some((name) => schema.sheetOptions.includes(name));
    settle(error.message, h("div", { class: "buttons" }, waysOn(error, form), wayToField), isAboutSheets);
  }

  const refresh = newest(() => post("preview", { project: deck, page }), answered, failed);

  function changed(pause) {
    preview.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      // Drawing every deck on the way would only slow the photos that are still to come.
      if (tab.uploading?.length) return changed(TYPING_PAUSE_MS);
      if (preview.isConnected && !isEditing) refresh();
    }, pause);
  }

  function turnTo(number) {
    page = number;
    changed(0);
  }

  // The preview waits while the editor covers it, so that dragging has the computer to itself.
  async function edit(number) {
    isEditing = true;
    await parts.editCards(number);
    isEditing = false;
    changed(0);
  }

  subscribe(() => changed(TYPING_PAUSE_MS), preview);
  showLastLooks(pictures);
  changed(0);
  return { element: preview, focus: () => downloads.main.focus() };
}

// The likeliest first: the option that is blamed, then any that is mentioned and has been set.
function fieldsAtFault({ option, options = [] }) {
  const suspects = option ? [option] : options.filter((name) => name in values());
  const fields = suspects.map((name) => (SOURCE_OPTIONS.includes(name) ? "source" : name));
  return option ? fields : [...fields, "source", ...options];
}

function samples({ cards, numbers }, edit) {
  const sample = (src, n) =>
    h("img", {
      src,
      alt: `Sample card ${n + 1}`,
      ...(edit && n in numbers && { title: `Edit card ${numbers[n]}`, onclick: () => edit(numbers[n]) }),
    });
  return h(
    "div",
    { class: "beside-sheet" },
    edit && button("Edit a card", () => edit(null), { "data-key": "edit a card" }),
    h("div", { class: "samples" }, cards.map(sample)),
  );
}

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
