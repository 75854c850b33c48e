// A grid of buttons that the arrow keys move through, and that Tab leaves in one step.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function withArrowKeys(grid) {
  const buttons = () => [...grid.querySelectorAll("button")];
  grid.addEventListener("focusin", ({ target }) => {
    for (const button of buttons()) button.tabIndex = button === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    if (!DIRECTIONS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [across, down] = DIRECTIONS[event.key];
    const all = buttons();
    const next = down ? nearest(all, event.target, down) : all[all.indexOf(event.target) + across];
    next?.focus();
  });
  return grid;
}

function nearest(buttons, from, down) {
  const here = from.getBoundingClientRect();
  const beyond = buttons
    .map((button) => [button, button.getBoundingClientRect()])
    .filter(([, { y }]) => (y - here.y) * down > here.height / 2)
    .map(([button, { x, y }]) => [button, Math.hypot(x - here.x, y - here.y)]);
  return beyond.sort(([, a], [, b]) => a - b)[0]?.[0];
}
