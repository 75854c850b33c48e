// The dialog in which one picture is edited.

import { post } from "../api.js";
import { button, h, openDialog, show } from "../dom.js";
import { editItem, itemOf, shownName } from "../items/editing.js";
import { deck, photosOf } from "../store.js";
import { stepAskedFor } from "../undoing.js";
import { originalOf } from "./addresses.js";
import { controlsFor } from "./controls.js";
import { editorOf } from "./editor.js";
import { followKeys, followPointers } from "./gestures.js";
import { printsAsSticker } from "./looks.js";
import { asksForSticker, cropOf, lacksMask, maskFor } from "./masks.js";
import { stageFor } from "./stage.js";
import { toolFor } from "./tool.js";

const PEN_KEYS = "Arrow keys move the pen, and Space puts it down or lifts it.";
const PAN_KEYS = "Arrow keys move it, and + and − zoom.";
const HINTS = {
  frame: ["Drag the picture. Pinch or scroll to zoom.", PAN_KEYS],
  outline: ["Draw a loose loop around what you want to keep.", PEN_KEYS],
  keep: ["Brush over anything that is missing.", PEN_KEYS],
  remove: ["Brush over anything that should go.", PEN_KEYS],
  move: ["Zoom in for a closer look, and drag. This does not change the print.", PAN_KEYS],
};

function printer(form) {
  const photos = photosOf({ items: deck.items.filter((item) => !item.left_out) });
  const place = Math.max(0, photos.indexOf(form));
  // With this crop, a framed photo has an edge only if another photo is a sticker.
  const others = cropOf(deck) === "face" ? photos.filter((other) => other !== form) : [];
  const looks = Promise.all(others.map(printsAsSticker));
  const needsMask = (adjust) => asksForSticker(adjust) || lacksMask({ ...form, adjust }, deck);
  return async (adjust) => {
    const mask = form.mask || (needsMask(adjust) && (await maskFor({ file: form.file, adjust }))) || false;
    const items = [{ id: "edited", forms: [{ ...form, adjust, mask }] }];
    const project = { ...deck, items, piles: false, deal: undefined, layouts: [], edits: [] };
    return post("pictures/printed", { project, place, hasStickers: (await looks).includes(true) });
  };
}

export function editPicture(itemId, formIndex) {
  const form = itemOf(itemId).forms[formIndex];
  const editor = editorOf(form.adjust ?? {}, printer(form), update);
  const controls = controlsFor(editor, update);
  const [hint, keys] = [h("span"), h("span", { class: "keys" })];
  const surface = h("div", {
    class: "surface",
    tabindex: 0,
    autofocus: true,
    role: "application",
    "aria-label": "The picture",
    "aria-describedby": "stage-hint",
  });
  const [large, small] = [h("img", { alt: "As it prints" }), h("img", { alt: "", class: "small" })];
  const proof = h("figure", {}, large, small, h("figcaption", {}, "As it prints, large and small"));
  const remarks = h("p", { class: "remark", role: "status" });
  const problem = h("p", { class: "error", role: "alert" });
  const [undo, redo] = [button("Undo", editor.undo), button("Redo", editor.redo)];
  const done = button("Done", () => dialog.close(), { class: "primary" });
  const cancel = button("Cancel", () => dialog.close("cancel"));
  const dialog = h(
    "dialog",
    { class: "picture-editor", "aria-label": "Edit a picture", onclose: closed },
    h("h2", { dir: "auto" }, shownName(form) || form.name),
    h("div", { class: "buttons history" }, undo, redo, button("Reset", editor.reset)),
    surface,
    h("p", { id: "stage-hint" }, hint, " ", keys),
    h("aside", {}, controls.element, h("div", { class: "outcome" }, proof, remarks, problem)),
    h("div", { class: "buttons leaving" }, cancel, done),
  );
  let [original, stage, shown] = [null, null, null];

  function update() {
    const { printed, history } = editor;
    const mode = editor.isCutting() ? editor.tool : "frame";
    surface.dataset.mode = mode;
    [hint.textContent, keys.textContent] = HINTS[mode];
    [undo.disabled, redo.disabled] = [!history.canUndo(), !history.canRedo()];
    proof.ariaBusy = String(editor.isBusy);
    problem.textContent = editor.problem;
    done.disabled = editor.isRefused();
    controls.update();
    if (!printed) return;
    if (large.src !== printed.symbol) large.src = small.src = printed.symbol;
    remarks.textContent = printed.remarks.join(" ");
    // A drawing in SVG has no pixels, so it can only be turned.
    dialog.classList.toggle("only-turns", !printed.hasPixels);
    if (printed.hasPixels) original ??= h("img", { src: originalOf(form), onload: loaded });
    if (!stage) return;
    if (editor.isCutting()) {
      stage.showView(editor.view, editor.turns());
      stage.showMarks(history.now());
      if (shown !== printed) stage.showSubject(printed);
    } else stage.showFrame(editor.frame, editor.shape(), editor.turns());
    shown = editor.isCutting() && printed;
  }

  // The deck's own undo waits until the dialog has closed.
  function undoKeys(event) {
    const step = stepAskedFor(event);
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    editor[step]();
  }

  // Escape keeps the work too: one undo takes it back, while nothing would bring it back.
  function closed() {
    removeEventListener("keydown", undoKeys, true);
    if (dialog.returnValue === "cancel") return;
    const adjust = editor.result();
    editItem(itemId, ({ forms }) => {
      const edited = forms.find(({ file }, at) => file === form.file && at === formIndex) ?? {};
      if (Object.keys(adjust).length) edited.adjust = adjust;
      else delete edited.adjust;
      if (edited.mask === false && asksForSticker(adjust)) delete edited.mask;
    });
  }

  function loaded({ target }) {
    stage = stageFor(target);
    const tool = toolFor(editor, stage);
    followPointers(surface, tool);
    followKeys(surface, tool);
    show(surface, stage.element);
    update();
  }

  addEventListener("keydown", undoKeys, true);
  update();
  openDialog(dialog);
}
