// The shell's language: the app's when it last showed a page, or else the browser's.
// The worker has a copy of this module, with no page, and is told the language.

const KEY = `language:${new URL(".", import.meta.url).pathname}`;
const OFFERED = ["en", ...Object.keys(SENTENCES)];

const ofTheBrowser = () =>
  navigator.languages
    .flatMap((tag) => [tag, tag.replace(/-.*/, "")])
    .find((tag) => OFFERED.includes(tag)) || "en";

export let language = "en";

/** @type {(message: string) => string} */
const translated = (message) => (SENTENCES[language] || {})[message] || message;

/** @type {(message: string, blanks?: Record<string, string>) => string} */
export const _ = (message, blanks = {}) =>
  translated(message).replace(/%\((\w+)\)s/g, (all, name) => `${blanks[name]}`);

/** @param {string | null} code */
export function speak(code) {
  language = code && OFFERED.includes(code) ? code : ofTheBrowser();
  if (!self.document) return;
  document.documentElement.lang = language;
  for (const words of document.querySelectorAll("[data-says]"))
    words.innerHTML = translated(words.getAttribute("data-says") || "");
}

/** Only a choice that differs is kept, so that the browser's language can still change. @param {string} code */
export function followTheApp(code) {
  if (code !== language) speak(code);
  withStorage((kept) => (code === ofTheBrowser() ? kept.removeItem(KEY) : kept.setItem(KEY, code)));
}

/** It may be full or switched off. @type {<Result>(work: (kept: Storage) => Result) => Result | null} */
function withStorage(work) {
  try {
    return work(localStorage);
  } catch {
    return null;
  }
}

speak(withStorage((kept) => kept.getItem(KEY)));
