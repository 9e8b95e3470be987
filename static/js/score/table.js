// Score round opens the screen inside the table's own page, so that it needs no request.
import { onTap } from "../page/tap.js";
import { holdsAnything, isFinished, isWaiting } from "./outbox.js";
import { hide, prepare, show, shown } from "./screen.js";
import { eventsOf, listeners, Sender, senderFor, senders } from "./sending.js";

// After the table's own first paint.
const PREPARE_MS = 200;
// A computer that is asleep must not keep the screen shut.
const PATIENCE_MS = 1500;

/** A tap such as Undo that is not answered yet, and may change whose score is next. @type {Promise<void> | null} */
let unanswered = null;
let settle = () => {};

/** @param {Event} event */
const isWrite = (event) => /** @type {HtmxEvent} */ (event).detail.ctx.request.method === "POST";

function awaitAnswer() {
  unanswered ??= new Promise((resolve) => {
    const timer = setTimeout(() => settle(), PATIENCE_MS);
    settle = () => {
      clearTimeout(timer);
      unanswered = null;
      resolve();
    };
  });
}

const button = () => document.getElementById("score-round");
/** @type {() => Round} */
const tablesRound = () => JSON.parse(button()?.dataset.round ?? "");
const hash = () => `#score-${tablesRound().number}`;
const refresh = () => htmx.trigger("#main", "refresh");

function hasFinished() {
  const sender = shown();
  return sender !== null && isFinished(sender.state);
}

// A round that is saved gives way to the new totals, so they are fetched first.
const open = () => show(senderFor(tablesRound()), () => (hasFinished() ? refresh() : close()));

function close() {
  const state = shown()?.state;
  if (!state) return;
  hide();
  if (isFinished(state) && !holdsAnything(state)) senders.delete(state.round.address);
  if (history.state?.scoring) history.back();
  else history.replaceState(null, "", location.pathname);
  button()?.focus({ preventScroll: true });
  if (catchUp()) refresh();
}

// Until the table shows this phone's last score, its Undo would take back an earlier one.
// Returns whether there is a newer table to fetch.
function catchUp() {
  if (shown()) return false;
  const round = tablesRound();
  const state = senders.get(round.address)?.state;
  const isHeld = state !== undefined && isWaiting(state);
  const isBehind = state !== undefined && eventsOf(state.round) > eventsOf(round);
  document
    .querySelectorAll("#undo button, #redo button")
    .forEach((each) => each.toggleAttribute("disabled", isHeld || isBehind));
  return isBehind && !isHeld;
}

function followAddress() {
  if (location.hash !== hash()) close();
  else if (!shown()) open();
}

/** @type {(key: HTMLElement, event: Event) => Promise<void>} */
async function tapped(key, event) {
  // As a click, so that the guard against double taps sees it.
  if (event.type !== "click") return key.click();
  if (unanswered) await unanswered;
  if (shown() || !button()) return;
  history.pushState({ scoring: true }, "", hash());
  open();
}

/** @param {Event} event */
function refreshed(event) {
  const { hx, response, text } = /** @type {HtmxEvent} */ (event).detail.ctx;
  if (hx?.redirect || hx?.refresh) return;
  if (hasFinished()) close();
  if (shown() || response?.status !== 200 || !text) return;
  // The keys were drawn with the page, so new card faces, values or words need a new page.
  if (tablesRound().keys.drawnFor !== document.getElementById("score-screen")?.dataset.drawnFor)
    location.reload();
  // A new table that is still behind may be right, after a restore. The server settles it.
  if (catchUp()) senders.get(tablesRound().address)?.poll();
}

export function startOnTheTable() {
  onTap(document.body, "#score-round", tapped, "*");
  setTimeout(() => shown() || prepare(new Sender(tablesRound()).state), PREPARE_MS);
  document.addEventListener("htmx:finally:request", refreshed);
  document.addEventListener("htmx:before:request", (event) => isWrite(event) && awaitAnswer());
  document.addEventListener("htmx:finally:request", (event) => isWrite(event) && settle());
  addEventListener("popstate", followAddress);
  listeners.add(() => catchUp() && refresh());
  catchUp();
  followAddress();
}
