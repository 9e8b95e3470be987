// Puts the files on the phone at the first visit, and lets a new version take over at a start.
import { next, part, show } from "./screens.js";

const { serviceWorker } = navigator;
const SCRIPT = new URL("service-worker.js", import.meta.url).href;
const NUDGE_MS = 1000;

/** The service worker of a folder above this one may have the page instead. */
const isServed = () => serviceWorker.controller?.scriptURL === SCRIPT;

/** @param {unknown} error */
function unlessUnreachable(error) {
  if (!(error instanceof TypeError)) throw error;
}

/** Firefox stops a service worker that has had no event for a minute. @param {ServiceWorkerRegistration} registration */
function keepInstalling(registration) {
  if (!registration.installing) return;
  registration.installing.postMessage("keep going");
  setTimeout(keepInstalling, NUDGE_MS, registration);
}

/** False if the files could not all be fetched and stored. */
export async function install() {
  const registration =
    (isServed() && (await serviceWorker.getRegistration())) ||
    (await serviceWorker.register(SCRIPT).catch(unlessUnreachable));
  if (!registration) return false;
  keepInstalling(registration);
  registration.onupdatefound = () => keepInstalling(registration);
  const first = registration.active ? null : (registration.installing ?? registration.waiting);
  if (first) {
    show("installing");
    new BroadcastChannel(`baashek ${registration.scope}`).onmessage = ({ data }) =>
      part("progress").setAttribute("value", data);
    while (!["activated", "redundant"].includes(first.state)) await next(first, "statechange");
    part("progress").removeAttribute("value");
  }
  if (!registration.active) return false;
  if (!isServed()) {
    registration.active.postMessage("serve this page");
    await next(serviceWorker, "controllerchange");
    // After a hard reload this shell is the host's, and that may be of another version.
    if (!first) {
      location.reload();
      await next(window, "pagehide");
    }
  }
  return true;
}

/** Only for the tab that holds the lock. If a new version waits, the page starts again in it. */
export async function useNewestVersion() {
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  // A browser keeps the old version for as long as that owes an answer to a page, even a closed one.
  serviceWorker.controller?.postMessage("give up");
  waiting.postMessage("take over");
  await next(window, "pagehide");
}
