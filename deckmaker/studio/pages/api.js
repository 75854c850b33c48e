// Talks to the server. A refusal becomes an Error that knows which options it is about.

import { h, show } from "./dom.js";
import { afterAnyPress } from "./pressing.js";

async function ask(path, request) {
  const response = await fetch(`/api/${path}`, request).catch(() => {
    dispatchEvent(new Event("unanswered"));
    const message = "The studio has stopped. Start deckmaker again, and reload.";
    throw Object.assign(new Error(message), { isUnanswered: true });
  });
  const answer = await response.json();
  await afterAnyPress();
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error), answer, { status: response.status });
}

export const get = (path) => ask(path);

export const post = (path, body) =>
  ask(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

// Nothing else can start without it, as when the address lacks its token.
export const schema = await get("schema").catch((error) => {
  document.body.classList.add("stopped");
  show(document.getElementById("view"), h("p", { class: "empty", role: "alert" }, error.message));
  throw error;
});

export async function upload(path, file, query = {}) {
  if (file.size > schema.upload.mostBytes)
    throw new Error(`${file.name}: ${schema.upload.tooLarge}`);
  return ask(`${path}?${new URLSearchParams({ ...(file.name && { name: file.name }), ...query })}`, {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body: file,
  });
}

// Wraps a question so that one is asked at a time, and only the newest one's answer is heard.
export function newest(question, answered, failed) {
  let wanted = 0;
  let busy = false;
  return async () => {
    wanted += 1;
    if (busy) return;
    busy = true;
    for (let asked = 0; asked !== wanted;) {
      asked = wanted;
      const outcome = await question().then(
        (answer) => () => answered(answer),
        (error) => () => failed(error),
      );
      if (asked === wanted) {
        busy = false;
        return outcome();
      }
    }
  };
}

// A record names an upload as TOKEN/NAME.
export const tokenOf = (file) => file.split("/")[0];
export const fileName = (file) => file.slice(file.indexOf("/") + 1);
