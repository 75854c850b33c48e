// Runs in the studio's page during a test. It tells when the page has nothing left to do.

(() => {
  const [realFetch, realTimeout] = [window.fetch.bind(window), window.setTimeout];
  const PATIENCE_IN_LOOKS = 18_000;
  const LONGEST_PAUSE_MS = 300;
  const gates = [];
  const asked = [];
  let unanswered = 0;
  let isStopped = false;

  // The pauses after typing and between polls take a tenth of their time. A paused clock replaces this.
  const hurried = (work, ms, ...more) => realTimeout(work, ms <= LONGEST_PAUSE_MS ? ms / 10 : ms, ...more);
  window.setTimeout = hurried;

  window.fetch = async (address, request) => {
    if (isStopped) return new Promise(() => {});
    asked.push(address);
    const gate = gates.find(({ part, isReached }) => !isReached && address.includes(part));
    if (gate) await new Promise((open, fail) => Object.assign(gate, { open, fail, isReached: true }));
    unanswered += 1;
    try {
      const response = await realFetch(address, request);
      const answer = await response.json();
      return Object.assign(response, { json: async () => answer });
    } finally {
      unanswered -= 1;
    }
  };

  async function until(isDone, what) {
    for (let looks = 0; !isDone(); looks++) {
      if (looks > PATIENCE_IN_LOOKS) throw new Error(`Waited in vain for ${what}`);
      await new Promise((resume) => realTimeout(resume, 5));
    }
  }

  // What is busy stays so under a paused clock, and the preview behind a dialog or a held request.
  function isBusy() {
    const waits = document.querySelector("dialog[open]") || gates.some(({ open }) => open);
    const busy = `[aria-busy=true]${waits ? ":not(.preview)" : ""}`;
    return window.setTimeout === hurried && document.querySelector(busy);
  }

  const hasStarted = () => document.querySelector(".view");

  // A dialog that has closed does its work, and leaves the page, a frame later.
  const isSettled = () => hasStarted() && !document.querySelector("dialog:not([open])") && !unanswered && !isBusy();

  window.probe = {
    asked,
    started: () => until(hasStarted, "the page to start"),
    settled: () => until(isSettled, "the page to settle"),
    // Nothing that this page asks may reach the next test's studio, or run beside that test.
    stop() {
      isStopped = true;
      return until(() => !unanswered, "the last answers");
    },
    hold: (part) => gates.push({ part }) - 1,
    async release(number, fails) {
      await until(() => gates[number].open, `a request for ${gates[number].part}`);
      if (fails) gates[number].fail(new TypeError());
      else gates[number].open();
      delete gates[number].open;
    },
  };

  // Every run shuffles alike, so a game that once passed always does.
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;

  addEventListener("securitypolicyviolation", ({ blockedURI }) =>
    reportError(new Error(`The page asked for ${blockedURI}`)),
  );
})();
