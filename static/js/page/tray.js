// What every screen with the card picker does alike.
import { make } from "./trouble.js";

/** A card for the tray is drawn from its own key. @param {Element} key */
export function faceOf(key) {
  const face = make("span", { className: `card ${key.className}` });
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", key.getAttribute("aria-label") ?? "");
  key.querySelectorAll("b, svg").forEach((part) => face.append(part.cloneNode(true)));
  return face;
}

/** A one-line box would join pasted lines with nothing between them. @type {(box: HTMLInputElement, changed: (event: Event) => void) => void} */
export function onTyping(box, changed) {
  box.addEventListener("input", changed);
  box.addEventListener("paste", (event) => {
    event.preventDefault();
    const lines = event.clipboardData?.getData("text").trim() ?? "";
    const text = lines.replace(/\s*[\r\n]+\s*/g, "; ");
    box.setRangeText(text, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    changed(event);
  });
}
