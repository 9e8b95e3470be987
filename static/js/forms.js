// Sends every form. The browser would keep a POST in its history, and send it again on Back or
// reload. Sent from here it leaves no trace, and a page that answers it takes this page's place.
import { goTo, mayLeave, notSaved, pause, stay } from "./connection.js";

// Too large, too fast, or Baashek's own fault: the form is still good, so it stays as it was typed.
const WORTH_ANOTHER_TRY = [413, 429, 500];

const main = () => /** @type {HTMLElement} */ (document.getElementById("main"));
/** The first iOS 15 does not say which button sent a form. @type {HTMLButtonElement | null} */
let pressed = null;

/** @type {(form: HTMLFormElement, fields: FormData) => Promise<void>} */
async function send(form, fields) {
  const { action, enctype } = form;
  const body = enctype === "multipart/form-data" ? fields : asQuery(fields);
  const signal = await mayLeave("tap");
  if (!signal) return notSaved();
  try {
    const headers = { "Sent-By-Script": "yes" };
    await receive(await fetch(action, { method: "POST", headers, body, signal }));
  } catch {
    if (!signal.aborted) notSaved();
  }
}

/** @param {Response} answer */
async function receive(answer) {
  const onward = answer.headers.get("HX-Redirect");
  if (onward) {
    pause();
    // A form that has done its work must not come back half filled in, to be sent a second time.
    return location["stays" in document.body.dataset ? "assign" : "replace"](onward);
  }
  const page = await read(answer);
  if (WORTH_ANOTHER_TRY.includes(answer.status) || !page.getElementById("main"))
    return notSaved(page.querySelector("[role=alert]")?.textContent ?? "");
  await show(page);
  stay();
  scrollTo(0, 0);
  // What is to be mended may be screens away from the top.
  main().querySelector("form .error")?.scrollIntoView({ block: "nearest" });
}

/** A page that is sent piece by piece shows as it comes. @param {Response} answer */
async function read({ body }) {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  for (;;) {
    const piece = (await reader?.read())?.value;
    text += decoder.decode(piece, { stream: true });
    const page = new DOMParser().parseFromString(text, "text/html");
    if (!piece) return page;
    if (page.querySelector("[data-streamed]")) await show(page);
  }
}

/** @param {Document} page */
async function show(page) {
  const text = page.getElementById("main")?.outerHTML ?? "";
  // The same screen keeps its elements, since its scripts hold on to them.
  const swap = page.title === document.title ? "outerMorph" : "outerHTML";
  document.title = page.title;
  // What a live update must leave alone, the answer to a form must not.
  main().querySelector("[hx-morph-skip]")?.removeAttribute("hx-morph-skip");
  if ("htmx" in window) await htmx.swap({ text, swap, target: main(), sourceElement: main() });
  else main().outerHTML = text;
  // The answer holds what was typed, and may have moved it, as a name into the line-up.
  for (const form of main().querySelectorAll("form")) form.reset();
}

/** @param {FormData} fields */
const asQuery = (fields) => new URLSearchParams([...fields].map(([name, it]) => [name, `${it}`]));

addEventListener("click", ({ target }) => {
  pressed = target instanceof Element ? target.closest("button") : null;
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  // The form as it was tapped, since a live page may change it meanwhile.
  const fields = new FormData(form);
  const { submitter = pressed } = event;
  if (submitter instanceof HTMLButtonElement && submitter.name)
    fields.append(submitter.name, submitter.value);
  if (form.method === "post") send(form, fields);
  else goTo(Object.assign(new URL(form.action), { search: `${asQuery(fields)}` }).href);
});
