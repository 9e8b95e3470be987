// Puts the score screen in the page's place, and turns what the player does into steps.
import { guard } from "../page/double-tap.js";
import { follow } from "../page/follow.js";
import { me } from "../page/me.js";
import { onTap, whenAndWhere } from "../page/tap.js";
import { onTyping } from "../page/tray.js";
import { afterPaint, drawer, revealPick } from "./drawing.js";
import { askForReading, askForSaidRound } from "./exchange.js";
import { isFinished } from "./outbox.js";
import { opened } from "./picking.js";
import { saidNow, saidText } from "./saying.js";
import { hand, pointsOf, readingOf, written } from "./scores.js";
import { listeners } from "./sending.js";
import { meaningOf, tapped } from "./steps.js";

/** @typedef {import("./sending.js").Sender} Sender */

// Typing that goes on is read once, when it pauses.
const PAUSE_MS = 250;
// These stay where they are, and may be meant twice running.
const STAYING = ["total", "sitsOut", "digit", "card", "minus", "erase", "name", "down"];

/** @type {{sender: Sender, close: () => void} | null} */
let showing = null;
/** @type {ReturnType<typeof build> | null} */
let prepared = null;

export const shown = () => showing?.sender ?? null;
export const hide = () => showing?.close();

/** @type {Tap | null | undefined} */
let tapAtLastPoll;
// A poll would hold up the next card, so news waits for a pause in the counting.
follow(() => {
  const tap = showing?.sender.state.lastTap;
  const isMidHand = tap?.step === "card" && tap !== tapAtLastPoll;
  tapAtLastPoll = tap;
  if (!isMidHand && !("alone" in document.body.dataset)) showing?.sender.poll();
});

/**
 * `leave` is called for the way out, and once more when the round has closed.
 * @type {(sender: Sender, leave: () => void, start?: Step) => void}
 */
export function show(sender, leave, start = opened) {
  const { root, draw } = prepared ?? build();
  prepared = null;
  const read = reader(sender);
  const { drawnFor } = sender.state.round.keys;
  let hasFinished = false;

  /** @param {Sender} changed */
  function update(changed) {
    if (changed !== sender) return;
    // The keys were drawn with the page, so new card faces, values or words need a new page.
    if (sender.state.round.keys.drawnFor !== drawnFor) return location.reload();
    draw(sender.state);
    read();
    if (hasFinished || !isFinished(sender.state)) return;
    hasFinished = true;
    leave();
  }

  function close() {
    listeners.delete(update);
    document.removeEventListener("keydown", typed);
    root.remove();
    document.body.classList.remove("scoring");
    showing = null;
  }

  showing = { sender, close };
  const typed = listen(root, sender, leave);
  // On the document, since a button that is hidden or replaced drops the focus.
  document.addEventListener("keydown", typed);
  listeners.add(update);
  document.body.classList.add("scoring");
  document.body.append(root);
  sender.change((state) => start({ ...state, me: me(), lastTap: null }));
  afterPaint(() => settle(root));
}

/** Both need the screen laid out, so they wait until it has been. @param {HTMLElement} root */
function settle(root) {
  if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
  revealPick(root.querySelector("#seats"));
}

function build() {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("score-screen"));
  const root = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
  return { root, draw: drawer(root) };
}

/** Draws the screen before the tap, and lays it out once to load its letters. @param {State} state */
export function prepare(state) {
  prepared = build();
  const { root, draw } = prepared;
  draw(opened(state));
  document.body.append(root);
  root.getBoundingClientRect();
  root.remove();
}

/** Asks the server about a sentence, or a hand that the keys cannot add up. @type {(sender: Sender) => () => void} */
function reader(sender) {
  let timer = 0;
  async function read() {
    const { state } = sender;
    try {
      if (saidText(state)) {
        const saidRound = await askForSaidRound(state.round, saidText(state));
        if (saidRound.text === saidText(sender.state))
          sender.change((now) => ({ ...now, saidRound }));
        return;
      }
      const whole = state.keypad.mode === "whole";
      const reading = await askForReading(state.round, hand(state), written(state), whole);
      if (reading.text === hand(sender.state)) sender.change((now) => ({ ...now, reading }));
    } catch {
      // The poll reports the failure, and its next change asks again.
      if (showing?.sender === sender) timer = setTimeout(readSoon, PAUSE_MS * 3);
    }
  }
  function readSoon() {
    const { state } = sender;
    clearTimeout(timer);
    const isBeyondKeys = state.keypad.isTypingCards || pointsOf(state) === "?";
    const isDue = saidText(state)
      ? !saidNow(state)
      : hand(state).trim() && isBeyondKeys && !readingOf(state);
    if (isDue) timer = setTimeout(read, PAUSE_MS);
  }
  return readSoon;
}

/** Returns the listener for a keyboard. @type {(root: HTMLElement, sender: Sender, leave: () => void) => (event: KeyboardEvent) => void} */
function listen(root, sender, leave) {
  /** @type {(step: string, value: string, event: Event) => void} */
  const tap = (step, value, event) =>
    sender.change((state) => tapped(state, { step, value, ...whenAndWhere(event) }));
  const box = (/** @type {string} */ id) =>
    /** @type {HTMLInputElement} */ (root.querySelector(id));
  const [points, cards, said] = [box("#points"), box("#cards"), box("#said")];

  onTap(root, "button", (key, event) => {
    const { step = "" } = key.dataset;
    if (!STAYING.includes(step)) guard(key);
    tap(step, key.getAttribute("value") ?? "", event);
    // Enter must not press a clicked key once more.
    if (event.type === "click" && /** @type {MouseEvent} */ (event).detail)
      root.focus({ preventScroll: true });
    if (step === "leave") leave();
    else if (step === "type") cards.focus();
    else if (step === "say") said.focus();
    else if (step === "mode") points.focus({ preventScroll: true });
  });
  onTap(root, "#held .card", (card, event) =>
    tap("takeBack", String([...root.querySelectorAll("#held .card")].indexOf(card)), event),
  );
  said.addEventListener("input", (event) => tap("said", said.value, event));
  points.addEventListener("input", (event) => tap("points", points.value, event));
  if (cards) onTyping(cards, (event) => tap("cards", cards.value, event));
  return (event) => {
    const { key, target, ctrlKey, metaKey, repeat } = event;
    if (sender.state.keypad.isSaying) return;
    if (metaKey || (ctrlKey && !event.getModifierState("AltGraph"))) return;
    if (key === "Enter") {
      if (target instanceof HTMLButtonElement) return;
      if (target !== cards && !repeat) tap(...meaningOf(sender.state, key), event);
      if (sender.state.keypad.mode !== "other") root.focus({ preventScroll: true });
      return;
    }
    const isInBox = sender.state.keypad.picked !== null && (target === points || target === cards);
    if (isInBox || !/^(\S|Backspace)$/u.test(key)) return;
    event.preventDefault();
    const [step, value] = meaningOf(sender.state, key);
    tap(step, value, event);
    if (step !== "erase") (step === "cards" ? cards : points).focus({ preventScroll: true });
  };
}
