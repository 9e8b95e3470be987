// Scores only puts the Head, Za ne and Go down away on this phone.
import { keep, recall } from "./memory.js";

export function showScoresOnly() {
  const isOn = Boolean(recall("scores-only"));
  document.documentElement.classList.toggle("scores-only", isOn);
  document.querySelector("[data-scores-only]")?.setAttribute("aria-pressed", `${isOn}`);
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest("[data-scores-only]")) return;
  keep("scores-only", recall("scores-only") ? null : true);
  showScoresOnly();
});
