// What each control and gesture does to a picture's adjustment.

import { newest } from "../api.js";
import { fitsAnAddress } from "./addresses.js";
import { boxOf, frameOf, isSameFrame, moved, onPicture, rounded, WHOLE } from "./geometry.js";
import { trials } from "./history.js";
import { asksForSticker } from "./masks.js";

const INSIDE_THE_EDGE = [0.02, 0.02, 0.98, 0.98];
const TOO_MANY = "That is all the brushing that one picture can take. Undo some, or draw a new outline.";

// `ask` gets the server's account of an adjustment. `changed` is called whenever there is news.
export function editorOf(first, ask, changed) {
  const history = trials(first);
  const refused = new Set(); // Adjustments that cannot be printed.
  const isAutomatic = () => Object.keys(history.now()).every((key) => key === "turns");
  const isSticker = () => asksForSticker(history.now()) || (isAutomatic() && Boolean(editor.printed?.isSticker));
  const editor = {
    history,
    frame: frameOf(WHOLE),
    view: frameOf(WHOLE), // What is in sight while cutting. It changes nothing that prints.
    printed: null,
    problem: "",
    isBusy: true,
    tool: "outline",
    brush: 24, // In the screen's pixels, so that a closer look gives a finer brush.
    isCutting: () => Boolean(history.now().outline) || isSticker(),
    turns: () => history.now().turns ?? 0,
    shape: () => (isSticker() ? "sticker" : editor.isCutting() ? "cut" : (history.now().shape ?? editor.printed?.shape)),
    zoom: () => (editor.isCutting() ? editor.view : editor.frame).zoom,
    undo: () => travel(history.undo),
    redo: () => travel(history.redo),
    turn: (by) => adjust({ ...history.now(), turns: (editor.turns() + by + 4) % 4 }),
    reset: () => adjust({}),
    isRefused: () => refused.has(history.now()),
    result: () => history.latest((step) => !refused.has(step)) ?? first,
    chooseShape,
    move,
    settle,
    mark,
  };
  let isMoving = false;

  function answered(printed) {
    if (!isMoving && !printed.subject) editor.frame = frameOf(printed.window);
    const isFirst = !editor.printed;
    Object.assign(editor, { printed, problem: "", isBusy: false });
    if (isFirst && isSticker()) editor.tool = "remove";
    changed();
  }

  function failed(error) {
    if (error.status === 400) refused.add(history.now());
    Object.assign(editor, { problem: error.message, isBusy: false });
    changed();
  }

  const askAgain = newest(() => ask(history.now()), answered, failed);

  function travel(step) {
    step();
    refresh();
  }

  function refresh() {
    editor.isBusy = true;
    askAgain();
    changed();
  }

  function adjust(next, runName = null) {
    if (!fitsAnAddress(next)) return failed(new Error(TOO_MANY));
    history.add(Object.fromEntries(Object.entries(next).filter(([, value]) => value)), runName);
    refresh();
  }

  function chooseShape(shape) {
    const { turns, centre, zoom } = history.now();
    if (shape === "whole") return adjust({ turns, shape });
    if (shape === "sticker") {
      editor.tool = "remove";
      const { strokes = null } = history.latest(asksForSticker) ?? {};
      return adjust(strokes ? { turns, strokes } : { turns, shape });
    }
    if (shape !== "cut") return adjust({ turns, centre, zoom, shape });
    if (isSticker()) editor.tool = "outline";
    // A cut-out that was tried before comes back. A first one starts from the frame.
    const box = editor.printed?.shape && editor.frame.zoom > 1 ? boxOf(editor.frame) : INSIDE_THE_EDGE;
    const corners = [box.slice(0, 2), box.slice(2)].map(onPicture);
    const { outline = corners, strokes = null } = history.latest((step) => step.outline) ?? {};
    adjust({ turns, outline, strokes });
  }

  function move(shift, factor, fixed = undefined) {
    const name = editor.isCutting() ? "view" : "frame";
    const next = moved(editor[name], shift, factor, fixed);
    if (isSameFrame(next, editor[name])) return;
    isMoving = name === "frame";
    editor[name] = next;
    changed();
  }

  function settle(runName = null) {
    if (!isMoving) return;
    isMoving = false;
    const [centre, zoom] = [onPicture(editor.frame.centre), rounded(editor.frame.zoom)];
    adjust({ turns: editor.turns(), centre, zoom, shape: editor.shape() ?? "whole" }, runName);
  }

  // Strokes belong to their outline, so a new one starts afresh and hands over to the brush.
  function mark({ outline = null, strokes = [] }) {
    const now = history.now();
    if (!outline) return adjust({ ...now, shape: null, strokes: [...(now.strokes ?? []), ...strokes] });
    editor.tool = "remove";
    adjust({ turns: now.turns, outline });
  }

  askAgain();
  return editor;
}
