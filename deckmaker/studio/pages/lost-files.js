// Uploads end with the studio, but a tab can outlive it. What was typed there is still good.

import { post } from "./api.js";
import { button, counted, h } from "./dom.js";
import { save, state } from "./store.js";

// Takes out of the work the uploads that the studio no longer has, and says if there were any.
export async function forgetLostFiles() {
  const { photos } = state.sources;
  const decks = state.opened ? [state.opened] : [];
  const forms = [...Object.values(state.values), ...decks.map(({ values }) => values)];
  const fields = forms.flatMap((values) =>
    Object.entries(values)
      .filter(([, token]) => Object.hasOwn(state.fileNames, token))
      .map(([name, token]) => ({ values, name, token })),
  );
  const tokens = [...photos, ...fields, ...decks].map(({ token }) => token);
  const lost = tokens.length ? await post("files/lost", { tokens }).catch(() => []) : [];
  if (!lost.length) return false;
  state.sources.photos = photos.filter(({ token }) => !lost.includes(token));
  for (const { values, name, token } of fields) if (lost.includes(token)) delete values[name];
  if (lost.includes(state.opened?.token)) state.opened = null;
  Object.assign(state, { lostFiles: lost.length, view: "make" });
  save();
  return true;
}

export function lostFilesNotice() {
  if (!state.lostFiles) return null;
  const dismiss = () => {
    state.lostFiles = 0;
    save();
    notice.remove();
  };
  const message =
    `When the studio stopped, it removed its copy of ${counted(state.lostFiles, "file")} ` +
    "of yours, which you can add again. Everything else is as you left it.";
  const notice = h(
    "div",
    { class: "trouble", role: "alert" },
    h("p", {}, message),
    button("OK", dismiss),
  );
  return notice;
}
