// Python. It lives in a worker of the shell's, since a browser stops an idle service worker.
import { language, speak } from "./language.js";
import { takeOver, whyNotStored } from "./storage.js";

const PYTHON = new URL("python/", import.meta.url).href;
const UNPACKED = ["app.zip", "babel.zip", "pydantic_core.zip"];
const IMPORTED = ["libraries.zip", "templates.zip"];
const START = `
import gc, sys
gc.disable()
sys.path[:0] = ["/app", "/libraries.zip"]
from pocket.starting import start
start`;

/** @type {(name: string) => Promise<Uint8Array>} */
const read = async (name) => new Uint8Array(await (await fetch(PYTHON + name)).arrayBuffer());

async function load() {
  const files = new Map([...UNPACKED, ...IMPORTED].map((name) => [name, read(name)]));
  const { loadPyodide } = await import(`${PYTHON}pyodide.mjs`);
  const pyodide = await loadPyodide({
    indexURL: PYTHON,
    env: { PYDANTIC_DISABLE_PLUGINS: "1" },
  });
  for (const [name, file] of files) {
    if (UNPACKED.includes(name)) pyodide.unpackArchive(await file, "zip", { extractDir: "/app" });
    else pyodide.FS.writeFile(`/${name}`, await file, { canOwn: true });
  }
  return pyodide.runPython(START);
}

/** The functions that Python offers, or a sentence on why there are none. */
async function start() {
  const [startApp, stored] = await Promise.all([load(), takeOver().catch(whyNotStored)]);
  if (typeof stored === "string") return stored;
  return startApp(...stored, new URL("app/", import.meta.url).href, language);
}

/** @param {unknown} error */
const fail = (error) => postMessage({ fault: `${error}` });

speak(self.name);
// Requests take turns, so that none reads what storage does not have yet.
const starting = start();
let turn = starting.then(
  (app) => postMessage(typeof app === "string" ? { refusal: app } : { answer: null }),
  fail,
);

/** @param {{asked: Asked | "keep stored", language: string}} message */
async function work({ asked, language }) {
  speak(language);
  const [answer, keepStored] = await starting;
  if (asked === "keep stored") return keepStored();
  return answer(asked.method, asked.address, asked.headers, asked.body ?? new ArrayBuffer(0));
}

// Pyodide fails in this way when a browser cannot compile it.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));

addEventListener("message", ({ data }) => {
  turn = turn.then(async () => postMessage({ answer: await work(data) })).catch(fail);
});
