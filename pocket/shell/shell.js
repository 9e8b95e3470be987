// Starts Baashek: the files, the lock that keeps other tabs out, Python, and then the app's frame.
import { open, passOn } from "./frame.js";
import { install, useNewestVersion } from "./installing.js";
import { _, language } from "./language.js";
import { ask, isRunning, startPython, stopPython } from "./python.js";
import { recoverFromNowOn } from "./recovering.js";
import { next, part, show, showFailure, showFiles, showLikeness, welcome } from "./screens.js";
import { keep, NAME, recall, whyNotStored } from "./storage.js";

const notInstalled = () =>
  _("Baashek could not be put on this phone. It needs a connection this once, and 50 MB of space.");
const pythonFailed = () =>
  _(
    "Python failed in this browser, and your stored games are as they were. If it happens again, " +
      "close other tabs, or use a current Chrome, Edge, Firefox or Safari.",
  );

/** @type {Shell["askPython"]} */
async function askPython(asked) {
  const answer = await ask(asked);
  return answer && passOn(asked, answer);
}

/** Waits until no other tab runs Baashek, or the player wants it here. */
async function lock() {
  /** Whether the lock was given. @type {(options: LockOptions) => Promise<boolean>} */
  const request = (options) =>
    new Promise((resolve) => {
      const hold = (/** @type {Lock | null} */ held) => {
        resolve(held !== null);
        return held && new Promise(() => {});
      };
      // When another tab takes the lock, this one starts again, and waits in its turn.
      const lost = () => options.signal?.aborted || (stopPython(), location.reload());
      navigator.locks.request(NAME, options, hold).catch(lost);
    });
  if (await request({ ifAvailable: true })) return;
  show("elsewhere");
  const waiting = new AbortController();
  const tapped = next(part("here"), "click").then(() => {
    waiting.abort();
    return request({ steal: true });
  });
  await Promise.race([request({ signal: waiting.signal }), tapped]);
  show("starting");
}

/** @param {Failure} failure */
function fail({ refusal, fault }) {
  console.error(fault ?? refusal);
  stopPython();
  showFailure(refusal ?? pythonFailed());
}

async function start() {
  // The frame's pages come by way of the service worker, and what they send by way of sending.js.
  navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) =>
    port?.postMessage(await askPython(data));
  Object.assign(window, { askPython });
  const [last, isWelcomed] = await Promise.all([recall("last"), recall("welcomed")]);
  if (location.search === "?files") return showFiles();
  showLikeness(last && (last.language ?? "en") === language ? last : null);
  show("starting");
  if (!(await install())) return showFailure(notInstalled());
  recoverFromNowOn();
  await lock();
  await useNewestVersion();
  // Firefox asks the player, so the answer may be long in coming. WebKitGTK cannot be asked.
  navigator.storage?.persist();
  const started = startPython(fail);
  if (!isWelcomed) {
    await started;
    if (!isRunning()) return;
    await welcome();
    await keep("welcomed", true);
  }
  // Another tab may have moved on while this one waited.
  await Promise.all([started, recall("last").then((page) => open(page?.address))]);
  if (isRunning()) show("app");
}

/** @param {unknown} error */
function failed(error) {
  console.error(error);
  if (error instanceof DOMException) showFailure(whyNotStored(error));
  else show("unfit");
}

if (part("unfit").hidden) start().catch(failed);
