// The adjustments that have been tried in the dialog. The deck gets only the last, as one step.

const RUN_MS = 700;

export function trials(first) {
  const steps = [first];
  let at = 0;
  let run = { name: null, time: 0 };

  function go(to) {
    at = Math.min(Math.max(to, 0), steps.length - 1);
    run = { name: null, time: 0 };
  }

  // Quick changes with one `runName`, as from a wheel or a held key, are one step.
  function add(next, runName = null) {
    if (JSON.stringify(next) === JSON.stringify(steps[at])) return;
    const goesOn = runName && runName === run.name && Date.now() - run.time < RUN_MS;
    if (!goesOn) at += 1;
    steps.splice(at, Infinity, next);
    run = { name: runName, time: Date.now() };
  }

  return {
    add,
    now: () => steps[at],
    latest: (test) => steps.slice(0, at + 1).findLast(test),
    undo: () => go(at - 1),
    redo: () => go(at + 1),
    canUndo: () => at > 0,
    canRedo: () => at < steps.length - 1,
  };
}
