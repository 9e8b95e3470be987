// Whether Baashek answers. A link is followed or a form sent only when it does, since the browser's
// own error page would take the page away. Only a failed probe raises the banner, so a request that
// the page itself cancelled raises none.
import { guardAgain } from "./double-tap.js";
import { _ } from "./language.js";
import { trouble } from "./trouble.js";

export const WHAT_TO_CHECK =
  "alone" in document.body.dataset
    ? _("It may be busy. If this stays, close it and open it again.")
    : _("Check the Wi-Fi, and that Baashek's computer is awake.");
const PROBE_MS = 4000;
const RETRY_MS = 1000;
// A download leaves the page where it is, so leaving ends by itself.
const LEAVING_MS = 1500;

let isDown = false;
let isProbing = false;
let leftAt = -Infinity;
let deafTimer = 0;
let latestTap = new AbortController();
/** What the player last tried in vain. @type {"" | "tap" | "link"} */
let failed = "";
/** The server's own words, when it answers with an error. */
let complaint = "";

/** @type {(ms: number, address: string, options?: RequestInit) => Promise<Response>} */
export function fetchWithin(ms, address, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), ms);
  return fetch(address, { ...options, signal: patience.signal });
}

function report() {
  const reason = isDown ? `${_("Baashek cannot be reached.")} ${WHAT_TO_CHECK}` : complaint;
  const lost = failed === "tap" ? _("That was not saved.") : _("That page cannot open now.");
  const tapAgain = failed === "tap" ? _("Your last tap was not saved. Tap again.") : "";
  // Any other banner says more than this one.
  trouble("unreachable", failed ? "" : reason);
  trouble("connection", reason ? failed && `${lost} ${reason}` : tapAgain);
}

async function probe() {
  const answer = await fetchWithin(PROBE_MS, document.body.dataset.health ?? "").catch(() => null);
  // A proxy answers in the place of a server that is gone.
  const isUp = answer !== null && ![502, 504].includes(answer.status);
  if (!isUp && isLeaving()) return false;
  if (isUp && isDown) document.dispatchEvent(new Event("reachable"));
  isDown = !isUp;
  if (isUp && failed === "link") failed = "";
  report();
  if (isDown) watch();
  return isUp;
}

function watch() {
  if (isProbing) return;
  isProbing = true;
  setTimeout(
    async () => {
      if (!document.hidden) await probe();
      isProbing = false;
      if (isDown) watch();
    },
    isDown ? RETRY_MS : 0,
  );
}

export const isLeaving = () => performance.now() - leftAt < LEAVING_MS;
const noteLeaving = () => (leftAt = performance.now());

/** @param {number} ms */
function ignoreTaps(ms) {
  document.body.classList.add("leaving");
  clearTimeout(deafTimer);
  deafTimer = setTimeout(() => document.body.classList.remove("leaving"), ms);
}

/** The page is about to go, so it takes no taps and asks for no news. */
export function pause() {
  noteLeaving();
  ignoreTaps(LEAVING_MS);
}

/** A form's answer is showing, and the second half of a double tap must not confirm it. */
export function stay() {
  leftAt = -Infinity;
  ignoreTaps(0);
  guardAgain();
}

/**
 * Null if Baashek does not answer. The signal tells when a later tap has taken this one's place.
 * @param {"tap" | "link"} what
 */
export async function mayLeave(what) {
  latestTap.abort();
  const { signal } = (latestTap = new AbortController());
  failed = complaint = "";
  ignoreTaps(PROBE_MS);
  // A phone alone has no computer to lose, and a form must not wait for it to be less busy.
  const isUp = (what === "tap" && "alone" in document.body.dataset) || (await probe());
  if (isUp) pause();
  else {
    ignoreTaps(0);
    failed = what;
  }
  report();
  return isUp ? signal : null;
}

/** @param {string} reason The server's own words, if it gave any. */
export function notSaved(reason = "") {
  leftAt = -Infinity;
  ignoreTaps(0);
  failed = "tap";
  complaint = reason;
  report();
  watch();
  document.dispatchEvent(new Event("unsent"));
}

/** False if the page stays. @type {(address: string, replace?: boolean) => Promise<boolean>} */
export async function goTo(address, replace = false) {
  const isUp = (await mayLeave("link")) !== null;
  if (isUp) location[replace ? "replace" : "assign"](address);
  return isUp;
}

addEventListener("beforeunload", noteLeaving);

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.download || link.getAttribute("href")?.startsWith("#")) return;
  event.preventDefault();
  goTo(link.href);
});

document.addEventListener("htmx:error", (event) => {
  if (/** @type {HtmxEvent} */ (event).detail.ctx?.request.method === "POST") failed = "tap";
  watch();
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, text, request, hx } = /** @type {HtmxEvent} */ (event).detail.ctx;
  if (hx?.redirect || hx?.refresh) return void noteLeaving();
  if ([502, 504].includes(response.status)) return watch();
  complaint = response.status >= 400 ? text : "";
  if (request.method === "POST") failed = complaint ? "tap" : "";
  // Once the game has moved on, tapping again would do something else.
  else if (text && failed === "tap") failed = "";
  report();
});
