// The app's frame: where it opens, what is remembered of it, its downloads and its printing.
import { EXPORT, offerCopy, saveCopy } from "./copies.js";
import { forgetHousehold } from "./erasing.js";
import { saveFile } from "./files.js";
import { followTheApp } from "./language.js";
import { likenessOf, next, part, showLikeness } from "./screens.js";
import { keep } from "./storage.js";

const APP = new URL("app/", import.meta.url).href;
// After the page has been painted.
const REMEMBER_AFTER_MS = 100;

const frame = /** @type {HTMLIFrameElement} */ (part("app"));
const inside = () => /** @type {Window} */ (frame.contentWindow);
/** Not an error's page, and not one of a household that has just been erased. */
let canBeReopened = true;

/** @param {string} address */
export async function open(address = APP) {
  frame.addEventListener("load", arrived);
  inside().location.replace(address);
  await next(frame, "load");
}

function arrived() {
  const page = inside().document;
  const soon = () => setTimeout(remember, REMEMBER_AFTER_MS);
  document.title = page.title;
  if (page.documentElement.lang) followTheApp(page.documentElement.lang);
  for (const name of ["htmx:after:swap", "click"]) page.addEventListener(name, soon);
  page.addEventListener("save-file", takeFile);
  soon();
  offerCopy();
}

function remember() {
  const { document: page, location } = inside();
  const wouldPrint = page.querySelector("[data-print='at once']");
  if (!canBeReopened || wouldPrint || page.readyState !== "complete") return;
  const address = location.href.replace(/#.*/, "");
  if (page.getElementById("main")) keep("last", { address, ...likenessOf(page) });
}

/** A file that the page drew itself. The shell's policy lets no frame download it. @param {Event} event */
function takeFile(event) {
  event.preventDefault();
  saveFile(/** @type {CustomEvent<File>} */ (event).detail);
}

/** What the frame gets for Python's answer. @type {(asked: Asked, answer: Answer) => Answer} */
export function passOn(asked, answer) {
  const [status, headers, body] = answer;
  const sent = new Headers(headers);
  if (sent.has("Household-Erased")) {
    canBeReopened = false;
    forgetHousehold();
    // Until it is left, the page may store its waiting scores again.
    inside().addEventListener("pagehide", forgetHousehold, { once: true });
  }
  const name = sent.get("Content-Disposition")?.match(/^attachment; filename="?([^"]+)/)?.[1];
  if (!name || !body) {
    if (asked.isPage) canBeReopened = status === 200;
    return answer;
  }
  // Not every browser saves a file that a service worker made up. Chrome shares no type that
  // names its charset.
  const file = new File([body], name, { type: sent.get("Content-Type")?.split(";")[0] });
  (asked.address === EXPORT ? saveCopy : saveFile)(file);
  return [204, [], null];
}

// For Print in the browser's own menu. The app's buttons print the frame.
addEventListener("beforeprint", () => {
  if (frame.hidden) return;
  // The browser tells the frame too late, and a summary must first fit itself to the paper.
  inside().dispatchEvent(new Event("beforeprint"));
  showLikeness(likenessOf(inside().document));
  inside().dispatchEvent(new Event("afterprint"));
});
addEventListener("afterprint", () => frame.hidden || showLikeness(null));
