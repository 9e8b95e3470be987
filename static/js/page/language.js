// Sentences in this phone's language. Unless that is English, the page carries them.
/** @type {Record<string, string | undefined>} */
const sentences = JSON.parse(document.getElementById("sentences")?.textContent ?? "{}");

export const language = document.documentElement.lang;

/** @type {(message: string, blanks?: Record<string, unknown>) => string} */
export const _ = (message, blanks = {}) =>
  (sentences[message] || message).replace(/%\((\w+)\)s/g, (all, name) => `${blanks[name]}`);
