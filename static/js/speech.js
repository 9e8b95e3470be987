// Says each [data-say] aloud when it is new, if this phone's switch is on.
import { keep, recall } from "./memory.js";

const say = (words) => {
  const utterance = Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" });
  speechSynthesis.speak(utterance);
};

export function speak() {
  const on = Boolean(recall("speech")) && "speechSynthesis" in window;
  for (const button of document.querySelectorAll("[data-speech]")) button.setAttribute("aria-pressed", on);
  const lines = [...document.querySelectorAll("[data-say]")].map((part) => part.dataset.say);
  if (!on || !lines.length) return;
  const said = recall("said") ?? [];
  lines.filter((line) => !said.includes(line)).forEach(say);
  keep("said", lines);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-speech]")) return;
  keep("speech", !recall("speech"));
  keep("said", null);
  speak();
});
