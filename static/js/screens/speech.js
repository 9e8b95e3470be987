// Says each [data-say] aloud when it is new, if this phone's switch is on.
import { keep, recall } from "../page/memory.js";

// An iPhone stays silent until each page has spoken inside a tap.
let hasVoice = false;

const isOn = () => Boolean(recall("speech")) && "speechSynthesis" in window;
const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
const showAsking = () =>
  all("#sound").forEach((button) => button.toggleAttribute("hidden", hasVoice || !isOn()));

function foundVoice() {
  hasVoice = true;
  showAsking();
}

/** @param {string | null} words */
function say(words) {
  const utterance = new SpeechSynthesisUtterance(words ?? "");
  const { lang } = document.documentElement;
  speechSynthesis.speak(Object.assign(utterance, { lang, onstart: foundVoice }));
}

export function speak() {
  all("[data-speech]").forEach((button) => button.setAttribute("aria-pressed", `${isOn()}`));
  showAsking();
  const lines = all("[data-say]").map((part) => part.getAttribute("data-say"));
  if (!isOn() || !lines.length) return;
  const said = recall("said") ?? [];
  lines.filter((line) => !said.includes(line)).forEach(say);
  keep("said", lines);
}

document.addEventListener("click", ({ target, isTrusted }) => {
  const button = /** @type {Element} */ (target).closest("[data-speech], #sound");
  if (button) {
    keep("speech", button.id === "sound" || !recall("speech"));
    keep("said", null);
    speak();
  }
  if (hasVoice || !isTrusted || !isOn() || !all("[data-say]").length) return;
  if (!button) say("");
  foundVoice();
});
