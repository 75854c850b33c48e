// The card, with symbols to take hold of. Its units are millimetres from the card's centre.

import { svg } from "../dom.js";
import { watchGestures } from "./gestures.js";
import { afterKey, withinReach } from "./moves.js";

const BORDER = 0.05; // Around the card, as a share of its longer side.
const ICON_UNITS = 600; // Handles and pins are drawn in these parts of the card's longer side.
const HANDLE_REACH = 26;

const square = (width, height = width) => ({ x: -width / 2, y: -height / 2, width, height });

// `placed(position, place, runName)` hears of each finished move, and `chose()` of each choice.
export function stage(pictures, { placed, chose }) {
  const { width, height } = pictures;
  const longer = Math.max(width, height);
  const [border, icon] = [BORDER * longer, longer / ICON_UNITS];
  let places = [];
  let chosen = null;
  let dragged = null;

  const symbols = pictures.symbols.map(({ label, image, hull }, position) =>
    svg(
      "g",
      {
        class: "symbol",
        role: "button",
        tabindex: 0,
        "aria-label": label,
        "data-next": position === 0,
        onfocus: () => choose(position),
        onkeydown: (event) => pressed(event, position),
      },
      svg("image", { href: image, ...square(pictures.pictureSide) }),
      svg("polygon", { points: hull.join(" ") }),
    ),
  );
  // These lie above every symbol, so that one which is wholly covered can still be found.
  const faults = pictures.symbols.map(({ hull }) =>
    svg("polygon", { class: "fault", points: hull.join(" ") }),
  );
  const pins = symbols.map(pinIcon);
  const handle = handleIcon();
  const element = svg(
    "svg",
    { class: "card-stage", viewBox: Object.values(square(width + 2 * border, height + 2 * border)).join(" ") },
    svg("image", { href: pictures.blank, ...square(width, height) }),
    svg("path", { class: "margin-line", d: pictures.margin }),
    symbols,
    faults,
    pins,
    handle,
  );

  function put(position, place) {
    const { x, y, size, angle, pinned } = place;
    const pose = `translate(${x} ${y}) rotate(${angle}) scale(${size})`;
    symbols[position].setAttribute("transform", pose);
    faults[position].setAttribute("transform", pose);
    symbols[position].setAttribute("aria-description", pinned ? "pinned" : "");
    pins[position].setAttribute("transform", `translate(${x} ${y}) scale(${icon})`);
    pins[position].classList.toggle("shown", pinned);
    if (position === chosen) putHandle(place);
  }

  // The handle sits beyond the symbol's top, or on the first other side that is in view.
  function putHandle({ x, y, size, angle }) {
    const { hull } = pictures.symbols[chosen];
    const spots = [-90, 0, 90, 180].map((side) => {
      const [across, down] = direction(side);
      const reach = size * Math.max(...hull.map(([u, v]) => u * across + v * down));
      const [dx, dy] = direction(side + angle).map((d) => d * (reach + HANDLE_REACH * icon));
      return { side, x: x + dx, y: y + dy };
    });
    const isInView = (spot) =>
      Math.abs(spot.x) < (width + border) / 2 && Math.abs(spot.y) < (height + border) / 2;
    const held = dragged && spots.find(({ side }) => side === Number(handle.dataset.side));
    const spot = held || (spots.find(isInView) ?? spots[0]);
    handle.dataset.side = spot.side;
    handle.setAttribute("transform", `translate(${spot.x} ${spot.y}) scale(${icon})`);
  }

  function draw(next) {
    places = next;
    places.forEach((place, position) => put(position, (position === chosen && dragged) || place));
  }

  function choose(position) {
    chosen = position;
    symbols.forEach((symbol, n) => symbol.setAttribute("aria-pressed", n === position));
    handle.classList.add("shown");
    draw(places);
    chose();
  }

  function pressed(event, position) {
    const place = afterKey(places[position], event);
    if (!place) return;
    event.preventDefault();
    placed(position, place, "keys");
  }

  watchGestures(element, {
    grasp({ target }) {
      const byHandle = handle.contains(target);
      const position = byHandle ? chosen : symbols.findIndex((symbol) => symbol.contains(target));
      if (position < 0) return null;
      symbols[position].focus({ preventScroll: true });
      return { place: places[position], byHandle };
    },
    follow: (place) => put(chosen, (dragged = withinReach(place, pictures))),
    release(place) {
      dragged = null;
      if (place) placed(chosen, place);
      else draw(places);
    },
  });

  const mark = (positions) =>
    faults.forEach((fault, n) => fault.classList.toggle("shown", positions.includes(n)));

  return { element, draw, mark, chosen: () => chosen };
}

const direction = (degrees) => [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));

const pinIcon = () =>
  svg(
    "g",
    { class: "pin" },
    svg("circle", { r: 12 }),
    svg("path", { d: "M-4-7h8l-1 2v4l3 3H1l-1 7-1-7h-5l3-3v-4z", transform: "rotate(30)" }),
  );

const handleIcon = () =>
  svg(
    "g",
    { class: "handle" },
    svg("circle", { class: "reach", r: HANDLE_REACH }),
    svg("circle", { r: 14 }),
    svg("path", { d: "M6.5 2.5A7 7 0 1 1 5.5-4.5M6-9v5H1" }),
  );
