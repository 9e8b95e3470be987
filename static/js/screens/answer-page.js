// Shows the page that answers a form, such as a refusal or a preview, in the place of the form's own.

// Too large, too fast, or Baashek's own fault: the form is still good, so it stays as it was typed.
const WORTH_ANOTHER_TRY = [413, 429, 500];

const main = () => /** @type {HTMLElement} */ (document.getElementById("main"));

/**
 * Null once the page shows. If the form is to stay, then Baashek's reason, which may be empty.
 * @param {Response} answer
 */
export async function showAnswer(answer) {
  const page = await read(answer);
  if (WORTH_ANOTHER_TRY.includes(answer.status) || !page.getElementById("main"))
    return page.querySelector("[role=alert]")?.textContent ?? "";
  await show(page);
  scrollTo(0, 0);
  // What is to be mended may be screens away from the top.
  main().querySelector("form .error")?.scrollIntoView({ block: "nearest" });
  return null;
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
