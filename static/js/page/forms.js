// Sends every form. The browser would keep a POST in its history, and send it again on Back or
// reload. Sent from here it leaves no trace, and a page that answers it takes this page's place.
import { goTo, mayLeave, notSaved, pause, stay } from "./connection.js";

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
  // Most forms lead on, so a first visit need not fetch this.
  const { showAnswer } = await import("../screens/answer-page.js");
  const reason = await showAnswer(answer);
  if (reason === null) stay();
  else notSaved(reason);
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
