// The shell's end of the worker that runs Python.
import { language } from "./language.js";

/** Only while this tab holds the lock. @type {Worker | null} */
let worker = null;
/** The worker answers in turn. A channel for each would end with WebKit's network process. @type {((answer: any) => void)[]} */
const waiting = [];

/** @type {(fail: (failure: Failure) => void) => Promise<unknown>} */
export const startPython = (fail) =>
  new Promise((resolve) => {
    worker = new Worker("worker.js", { type: "module", name: language });
    waiting.push(resolve);
    worker.onerror = ({ message }) => fail({ fault: message });
    worker.onmessage = ({ data }) =>
      "answer" in data ? waiting.shift()?.(data.answer) : fail(data);
  });

export function stopPython() {
  worker?.terminate();
  worker = null;
  for (const answer of waiting.splice(0)) answer(null);
}

export const isRunning = () => worker !== null;

/** @type {(message: Asked | "keep stored") => Promise<any>} */
const tell = (message) =>
  new Promise((resolve) => {
    if (!worker) return resolve(null);
    waiting.push(resolve);
    worker.postMessage({ asked: message, language });
  });

/** Null if Python does not run in this tab. @type {(asked: Asked) => Promise<Answer | null>} */
export function ask(asked) {
  // A browser adds this header only to what goes out to a host.
  return tell({
    ...asked,
    headers: [...asked.headers, ["Accept-Language", `${navigator.languages}`]],
  });
}

/** Stores the games again if they were erased, or says why it cannot. @type {() => Promise<string | null>} */
export const keepStored = () => tell("keep stored");
