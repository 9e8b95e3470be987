// "I am Bo". It lasts an evening, and so carries over to the next game.
import { keep, recall } from "./memory.js";

const EVENING_MS = 12 * 60 * 60 * 1000;

export function me() {
  const said = recall("me");
  return said && Date.now() - said.at < EVENING_MS ? said.name : null;
}

export function showMe() {
  const name = me();
  const each = (selector, change) => document.querySelectorAll(selector).forEach(change);
  each("[data-if-me]", (part) => (part.hidden = part.dataset.ifMe !== name));
  each("[data-if-not-me]", (part) => (part.hidden = part.dataset.ifNotMe === name));
  each("[data-if-nobody]", (part) => (part.hidden = name !== null));
  each("[data-i-am]", (button) => button.setAttribute("aria-pressed", button.dataset.iAm === name));
}

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-i-am]")?.dataset.iAm;
  if (name === undefined) return;
  keep("me", name === me() ? null : { name, at: Date.now() });
  showMe();
});
