// The score screen: taps go to the round, and the round is drawn.
import { follow } from "./follow.js";
import { Picker } from "./picker.js";
import { Round } from "./round.js";
import { drawNotes } from "./score-notes.js";

const WHOLE_HAND = 7;
const LONG_NAME = 12;
const CALLED = { knock: "knocked", gin: "went gin", rumino: "has a Rumino" };

const root = document.getElementById("scoring");
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const other = one("#other");

const round = new Round(root, answered);
const pickers = Object.fromEntries(all("[data-picker]").map((form) => [form.dataset.pane, new Picker(form, counted)]));
const picker = () => pickers[round.screen.mode];
const called = ({ seat, call }) => `${round.names[seat]} ${CALLED[call]}`;

// Wraps whatever a tap does.
const act = (does) => (event) => {
  const before = `${round.seat} ${round.screen.mode}`;
  Object.assign(round, { nudge: "", typed: null, typing: null });
  does(event);
  round.keep();
  if (before !== `${round.seat} ${round.screen.mode}`) showHand();
  draw();
};
const onTap = (selector, does) =>
  all(selector).forEach((button) => button.addEventListener("click", act(() => does(button.dataset))));

function counted({ text }) {
  if (text) round.screen.counting[round.seat] = text;
  else delete round.screen.counting[round.seat];
  round.nudge = "";
  round.keep();
  // The card is painted first; the rest of the screen can follow a frame later.
  requestAnimationFrame(() => setTimeout(draw));
}

function showHand() {
  other.hidden = true;
  if (!picker()) return;
  picker().form.elements.seat.value = round.seat;
  picker().text = round.screen.counting[round.seat] ?? round.score(round.seat)?.cards ?? "";
}

function done() {
  const { text, cards, points, verdict } = picker();
  if (verdict && "refused" in verdict) round.nudge = "Mend the cards first.";
  else if (!text.trim()) round.nudge = "No cards are tapped yet.";
  else if (round.screen.mode === "whole" && cards?.length < WHOLE_HAND) round.nudge = `Tap all ${WHOLE_HAND} cards first.`;
  else round.enter({ cards: text, shown: points });
}

function showOther(text = "") {
  other.hidden = false;
  other.elements.points.value = text;
  other.elements.points.focus();
}

function enterOther(event) {
  event.preventDefault();
  if (!takeTyped()) round.nudge = "Type the points first. Blank is never zero.";
}

// A figure in the box is meant, whichever button is tapped next.
function takeTyped() {
  const [points, { seat }] = [other.elements.points.value.trim(), round];
  if (other.hidden || !points) return false;
  other.hidden = true;
  round.enter({ points, shown: points });
  round.typed = { seat, points };
  return true;
}

function save() {
  takeTyped();
  const named = (seats) => seats.map((seat) => round.names[seat]).join(", ");
  const counting = Object.keys(round.screen.counting).filter((seat) => round.score(seat));
  if (round.missing.length) round.nudge = `Still to score: ${named(round.missing)}.`;
  else if (counting.length) round.nudge = `Still being counted again: ${named(counting)}. Tap the name, then Done or Clear.`;
  else round.save(false);
}

function answered(state) {
  const isBusy = round.draft.isWaiting || Object.keys(round.screen.counting).length;
  if (state?.closed && (!isBusy || round.saving) && !round.draft.isWaiting) {
    if (!state.late) round.draft.discard();
    return location.replace(state.wayOut);
  }
  // Someone has joined or left, and the draft outlives the reload.
  if (state && !state.closed && String(state.seats) !== String(round.seats) && !isBusy) return location.reload();
  // A typed figure that is refused comes back to its box, unless the scorer has moved on.
  const { seat, points } = round.typed ?? {};
  if (state && round.errors[seat] && !round.errors[seat].dispute) {
    Object.assign(round, { typed: null, typing: seat });
    round.pick(seat);
    showOther(points);
  }
  draw();
}

function draw() {
  const { screen, seat, names, caller } = round;
  const asking = Boolean(screen.asking && one("#ask"));
  all("[data-seat]").forEach(drawSeat);
  all("[data-mode]").forEach((button) => button.setAttribute("aria-pressed", button.dataset.mode === screen.mode));
  all("[data-pane]").forEach((pane) => (pane.hidden = pane.dataset.pane !== screen.mode));
  all("#seats, #modes, #pad").forEach((part) => (part.hidden = asking));
  all("#ask").forEach((part) => (part.hidden = !asking));
  all("#ender").forEach((button) => {
    button.hidden = asking;
    write(button.firstChild, caller ? called(caller) : "Nobody ended it");
  });
  all("#skip").forEach((button) => write(button, caller ? `${called(caller)}: go to the scores` : "Go to the scores"));
  root.classList.toggle("arranging", screen.mode === "whole");
  all("#whose bdi, #done bdi").forEach((name) => write(name, names[seat]));
  one("#whose").classList.toggle("long", names[seat].length > LONG_NAME);
  write(one("#whose span"), picker() ? "holds…" : "scored…");
  const theirs = round.enteredElsewhere;
  const { hint } = one(`[data-seat="${seat}"]`).dataset;
  write(one("#whose p"), theirs ? `Another phone has just entered ${theirs.points}.` : hint);
  one("#whose p").classList.toggle("error", Boolean(theirs));
  write(one("#other-error"), round.errors[round.typing]?.message ?? "");
  const isCounting = Boolean(picker()) && (seat in screen.counting || round.missing.includes(seat));
  one("#done").hidden = !isCounting;
  one("#save").hidden = isCounting;
  one("#save").classList.toggle("waiting", round.missing.length > 0);
  drawNotes(one("#notes"), round, act);
}

function drawSeat(button) {
  const seat = Number(button.dataset.seat);
  const score = round.score(seat);
  write(button.querySelector("b"), `${score?.points ?? ""}${seat in round.screen.counting ? "…" : ""}` || "–");
  button.setAttribute("aria-pressed", seat === round.seat);
  button.classList.toggle("bad", seat in round.errors);
  button.classList.toggle("unsent", Boolean(score?.unsent));
}

// Only real changes, or a screen reader would repeat itself.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showAsCounted() {
  const cards = round.screen.counting[round.seat] ?? (round.correcting && round.score(round.seat)?.cards);
  if (!cards) return;
  const hasCourts = cards.split(" ").some((card) => pickers.whole?.keys.has(card) && !pickers.count.keys.has(card));
  round.screen.mode = hasCourts ? "whole" : "count";
}

onTap("[data-seat]", ({ seat }) => {
  takeTyped();
  round.typed = null;
  round.screen.queue = [];
  round.pick(Number(seat));
  showAsCounted();
});
onTap("[data-mode]", ({ mode }) => (round.screen.mode = mode));
onTap("[data-total]", ({ total }) => {
  other.hidden = true;
  round.enter({ points: total, shown: total });
  showHand();
});
onTap("[data-call]", ({ caller, call }) => round.call(Number(caller), call));
onTap("#stalled", () => round.call());
onTap("#skip", () => (round.screen.asking = false));
onTap("#ender", () => round.ask());
onTap("#show-other", () => (other.hidden ? showOther() : (other.hidden = true)));
onTap("#done", done);
onTap("#save", save);
other.addEventListener("submit", act(enterOther));
one("#leave").addEventListener("click", () => round.correcting && round.draft.discard());

// On a keyboard, typing a figure is enough.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (/^\d$/.test(key) && !ctrlKey && !metaKey && !target.matches("input") && !picker()) showOther();
});

if (round.correcting) showAsCounted();
showHand();
draw();
root.hidden = false;
round.draft.resume();
follow(() => round.poll());
