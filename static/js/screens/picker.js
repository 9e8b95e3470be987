// A page that is one card picker: Go down, Check a hand, or entering a meld again.
// A tap is drawn at once, from the key itself; the server's verdict follows.
import { _ } from "../page/language.js";
import { BOUNCE_MS, isBounce, onTap, REPEAT_MS, whenAndWhere } from "../page/tap.js";
import { faceOf, onTyping } from "../page/tray.js";
import { make } from "../page/trouble.js";

// The tap is painted before the server is asked, and a run of quick taps asks once.
const PAUSE_MS = 250;
const SECRETS = ["csrf_token", "submission"];

const form = /** @type {HTMLFormElement} */ (document.querySelector("[data-picker]"));
const box = /** @type {HTMLInputElement} */ (form.elements.namedItem("cards"));
// The box's words that were not typed. A tapped 7c is a club, but a typed c may be cuori.
const written = /** @type {HTMLInputElement} */ (form.elements.namedItem("written"));
const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (form.querySelector(selector));
const words = (text = "") => text.split(" ").filter(Boolean);
const judge = () => htmx.trigger(form, "hand");

/** @type {import("../page/tap.js").Touched | null} */
let lastTap = null;
/** The request whose answer is wanted. @type {unknown} */
let asking = null;
let pause = 0;

/** One word a card. Typed text is held as the server has read it. */
function held() {
  const { judged, cards } = part(".verdict").dataset;
  if (judged !== box.value || cards === undefined) return words(box.value);
  written.value = cards;
  return words(cards);
}

function asked() {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form))
    if (!SECRETS.includes(name)) fields.append(name, String(value));
  if (form.querySelector(".house-rules[open]")) fields.set("open", "yes");
  return fields;
}

/** So that a reload or Back finds the cards again. */
function keepInAddress() {
  try {
    history.replaceState(null, "", `?${asked()}`);
  } catch {
    // Safari rations this; the next tap catches up.
  }
}

/** The tray's `data-shown` names its cards in the order that they lie. @param {string[]} cards */
function addToTray(cards) {
  const { dataset } = part(".verdict");
  for (const card of cards) {
    const key = form.querySelector(`[data-step=card][value="${CSS.escape(card)}"]`);
    if (!key) continue;
    part("#held > :last-child").append(faceOf(key));
    dataset.shown += ` ${card}`;
  }
}

/** @param {string} text */
function hold(text, { isDrawn = false } = {}) {
  if (box.value !== text) box.value = text;
  written.value = words(written.value)
    .filter((word) => text.includes(word))
    .join(" ");
  const { dataset } = part(".verdict");
  if (!isDrawn) {
    part("#held").replaceChildren(make("span", { className: "meld" }));
    dataset.shown = "";
    addToTray(words(text));
  }
  // What was said was about other cards, and an answer on its way must not land on this tap.
  dataset.stale = "";
  part(".message").replaceChildren();
  asking = null;
  htmx.trigger(form, "htmx:abort");
  keepInAddress();
  clearTimeout(pause);
  pause = setTimeout(judge, PAUSE_MS);
}

/** @type {(key: string, event: Event, ms: number) => boolean} */
function bounces(key, event, ms) {
  const previous = lastTap;
  lastTap = { key, ...whenAndWhere(event) };
  return isBounce(previous, lastTap, ms);
}

onTap(form, "[name=tap], [name=reading]", (key, event) => {
  const { name, value } = /** @type {HTMLButtonElement} */ (key);
  if (bounces(value, event, REPEAT_MS)) return;
  if (name === "reading") hold((written.value = value));
  else if (value === "clear") hold("");
  else if (value === "back") hold(held().slice(0, -1).join(" "));
  else if (value === "type") part(".typed").classList.toggle("open") && box.focus();
  else {
    // One more card joins the melds that are showing, so that the others stay put.
    addToTray([value]);
    const cards = held();
    written.value += ` ${value}`;
    hold([...cards, value].join(" "), { isDrawn: "cards" in part(".verdict").dataset });
  }
});

onTap(form, "#held .card", (face, event) => {
  const { dataset } = part(".verdict");
  const [cards, shown] = [held(), words(dataset.shown)];
  const [card = ""] = shown.splice([...form.querySelectorAll("#held .card")].indexOf(face), 1);
  if (bounces("tray", event, BOUNCE_MS) || !cards.includes(card)) return;
  cards.splice(cards.lastIndexOf(card), 1);
  dataset.shown = shown.join(" ");
  face.replaceWith(make("i", { className: "gap" }));
  hold(cards.join(" "), { isDrawn: true });
});

onTyping(box, () => hold(box.value));
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  box.blur();
});

form.addEventListener("htmx:config:request", (event) => {
  const { ctx } = /** @type {CustomEvent} */ (event).detail;
  asking = ctx;
  for (const secret of SECRETS) ctx.request.body.delete(secret);
});
form.addEventListener("htmx:error", (event) => {
  // A request that a later tap called off says nothing about the connection.
  if (/** @type {CustomEvent} */ (event).detail.ctx !== asking) return;
  const textContent = _("The verdict waits for the connection. Your cards are kept.");
  part(".message").replaceChildren(make("p", { className: "quiet unjudged", textContent }));
});
document.addEventListener("reachable", () => form.querySelector(".unjudged") && judge());

// Otherwise a reload would offer whoever is the Head by then.
if (form.elements.namedItem("seat")) keepInAddress();
form.querySelector(".house-rules")?.addEventListener("toggle", keepInAddress);

// The choice of game belongs to the form, but stands outside it.
document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field === box) return;
  // Some choices change the keys themselves. The new page opens at the rule that was changed.
  if (field.closest("[data-reloads]")) return location.replace(`?${asked()}#rule-${field.name}`);
  keepInAddress();
  judge();
});

// A long verdict or a banner would push the verdict under the keypad, so the title gives way.
const watcher = new ResizeObserver(() =>
  (document.activeElement === box ? box : part(".verdict")).scrollIntoView({ block: "nearest" }),
);
for (const each of document.querySelectorAll("[data-picker], #trouble")) watcher.observe(each);

// Only the banner says that a tap failed, so it comes into sight once the watcher has had its turn.
document.addEventListener("unsent", () =>
  requestAnimationFrame(() => requestAnimationFrame(() => scrollTo(0, 0))),
);
