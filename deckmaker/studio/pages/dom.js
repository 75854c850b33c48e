// Builds elements, in which strings always become text, never markup; and what every view needs.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

// A click handler that takes a double click as one.
export const oncePerClick = (act) => (event) => event.detail > 1 || act();

// Replaces an element's contents. Keyboard focus returns to the control with the same data-key,
// or else to the one marked data-next.
export function show(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  const key = document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  if (!hadFocus) return;
  const same = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  (same || parent.querySelector("[data-next]"))?.focus({ preventScroll: true });
}

// It is on the page until it closes.
export function openDialog(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

// A row of buttons, one of which is pressed. Each choice is [value, label].
export const choices = (label, options, current, choose, className = "pills") =>
  h(
    "div",
    { class: className, role: "group", "aria-label": label },
    options.map(([value, text], place) =>
      button(text, () => choose(value), {
        "aria-pressed": value === current,
        "data-key": `${label}-${place}`,
      }),
    ),
  );

export const checkbox = (label, checked, change) =>
  h(
    "label",
    { class: "check" },
    h("input", {
      type: "checkbox",
      checked,
      "data-key": label,
      onchange: (e) => change(e.target.checked),
    }),
    label,
  );

// Each option is [value, text].
export const select = (attributes, options, current, choose) =>
  h(
    "select",
    { ...attributes, onchange: (event) => choose(event.target.value) },
    options.map(([value, text]) => h("option", { value, selected: value === current }, text)),
  );

export const menu = (label, options, current, choose) =>
  h("label", { class: "field" }, label, select({ "aria-label": label, "data-key": label }, options, current, choose));

export const failure = (error) => h("p", { class: "error", role: "alert" }, error.message);

// Listens for one of the document's events for as long as `element` is on the page.
export function listenWhile(element, name, listener) {
  const heard = (event) => (element.isConnected ? listener(event) : document.removeEventListener(name, heard));
  document.addEventListener(name, heard);
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const sentence = (name) => name[0].toUpperCase() + name.slice(1).replace(/[_-]/g, " ");

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
