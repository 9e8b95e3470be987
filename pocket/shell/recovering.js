// Mends what a browser does to an open page: it may erase the storage and the service worker, and
// WebKit cuts the page off from both for good when its network process ends.
import { EXPORT } from "./copies.js";
import { passOn } from "./frame.js";
import { _ } from "./language.js";
import { ask, isRunning, keepStored } from "./python.js";
import { part, show, showFailure } from "./screens.js";
import { hasGames, keep, keepNotesAgain, storage } from "./storage.js";

const notStored = () =>
  _(
    "This browser has erased the games, and will not store them again. Save a copy now, before " +
      "you start again, and import it afterwards.",
  );
const noFiles = () =>
  _(
    "This browser has erased Baashek's files. Your games are still stored. Start again when you " +
      "have a signal.",
  );
// A browser erases one kind of storage after another.
const ERASING_MS = 1000;

const { serviceWorker } = navigator;

/** A new frame still reaches storage when this page no longer does. */
async function areGamesStored() {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  const { indexedDB } = /** @type {Window} */ (document.body.appendChild(frame).contentWindow);
  return hasGames(indexedDB)
    .catch(() => false)
    .finally(() => frame.remove());
}

async function offerLastCopy() {
  const asked = { method: "GET", address: EXPORT, headers: [], isPage: false };
  const onclick = () => ask(asked).then((answer) => answer && passOn(asked, answer));
  const button = { className: "dark", textContent: _("Save a copy"), onclick };
  await showFailure(notStored());
  part("files").replaceChildren(Object.assign(document.createElement("button"), button));
}

async function startAgain() {
  const canOpen =
    (await serviceWorker.getRegistration().catch(() => true)) ||
    (await fetch("./", { method: "HEAD", cache: "no-store" }).catch(() => null));
  if (canOpen) location.reload();
  else await showFailure(noFiles());
}

/** A shell and the files that it starts must be of one version. @param {ServiceWorker | null} own */
async function isServedBy(own) {
  const registration = await serviceWorker.getRegistration().catch(() => null);
  return registration?.active === own && serviceWorker.controller === own;
}

/** Python's memory may have the only copy, so it never ends before storage has the games. @param {ServiceWorker | null} own */
async function recover(own) {
  const isCutOff = !(await isServedBy(own));
  if (isCutOff) show("starting");
  if (!(await keepStored()) && !isCutOff) return;
  if (!isRunning()) return startAgain();
  await new Promise((resolve) => setTimeout(resolve, ERASING_MS));
  const refusal = await keepStored();
  if (refusal && !(await areGamesStored())) return offerLastCopy();
  await Promise.all([keep("welcomed", true), keepNotesAgain()]);
  if (refusal || isCutOff || !(await isServedBy(own))) await startAgain();
}

export function recoverFromNowOn() {
  const own = serviceWorker.controller;
  let turn = Promise.resolve();
  const check = () => (turn = turn.then(() => recover(own)).catch(console.error));
  storage.addEventListener("cut", check);
  serviceWorker.addEventListener("controllerchange", check);
  // A page that sleeps may hear of neither.
  document.addEventListener("visibilitychange", check);
  part("app").addEventListener("load", check);
}
