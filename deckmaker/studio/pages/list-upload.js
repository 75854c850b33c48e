// Adds a list file to the typed list, and reads it again as its sheet, columns or header change.

import { upload } from "./api.js";
import { h, show } from "./dom.js";
import { values } from "./store.js";

const COLUMN_LABELS = { words: ["Column"], pairs: ["First column", "Second column"] };
const HEADERS = ["auto", "yes", "no"].map((name) => [name, name]);

export function listUpload(source, area, say) {
  const chooser = h("div", { class: "list-choices" });
  const labels = COLUMN_LABELS[source] ?? [];
  let added = "";
  let headerSetHere = false;

  const put = (list) => {
    const typed = area.value.replace(added, "").trimEnd();
    added = list.text;
    area.value = [typed, added].filter(Boolean).join("\n");
    // The file's header is gone now, so the form's choice must not take another row.
    values().header = list.header;
    headerSetHere = true;
    const control = document.getElementById("field-header");
    if (control) control.value = list.header || "auto";
    area.dispatchEvent(new Event("input", { bubbles: true }));
  };

  const read = async (file, choice) => {
    const query = { ...choice, encoding: values().encoding ?? "" };
    try {
      const table = await upload("tables", file, query);
      draw(file, choice, table);
      const list = await upload(`lists/${source}`, file, query);
      put(list);
      say(list.notes);
    } catch (error) {
      say([error.message]);
    }
  };

  const draw = (file, choice, { sheets, sheet, columns }) => {
    const change = (more) => read(file, { ...choice, ...more });
    const picked = choice.columns ? choice.columns.split(",") : [];
    const titles = columns.map(([number, title]) => [`${number}`, `${number}: ${title}`]);
    const pick = (place) => (number) => {
      const free = titles.map(([value]) => value).filter((value) => value !== number);
      const other = (at) => (free.includes(picked[at]) ? picked[at] : free[0]);
      const numbers = labels.map((_, at) => (at === place ? number : other(at)));
      change({ columns: number ? numbers.join(",") : "" });
    };
    const names = sheets.map((name) => [name, name]);
    show(
      chooser,
      names.length > 1 && menu("Sheet", names, sheet, (sheet) => change({ sheet, columns: "" })),
      titles.length > 1 &&
        labels.map((label, at) => menu(label, [["", "auto"], ...titles], picked[at], pick(at))),
      menu("The file's header", HEADERS, choice.header, (header) => change({ header })),
    );
  };

  const load = ([file]) => {
    added = "";
    return read(file, { header: (!headerSetHere && values().header) || "auto" });
  };
  return { load, chooser };
}

const menu = (label, options, current, choose) =>
  h(
    "label",
    { class: "field" },
    label,
    h(
      "select",
      { "data-key": label, onchange: (event) => choose(event.target.value) },
      options.map(([value, text]) => h("option", { value, selected: value === current }, text)),
    ),
  );
