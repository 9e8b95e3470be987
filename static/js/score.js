// The score screen: taps go to the round, and the round is drawn.
import { follow } from "./follow.js";
import { Picker } from "./picker.js";
import { Round } from "./round.js";
import { drawNotes } from "./score-notes.js";

const WHOLE_HAND = 7;
const LONG_NAME = 12;
const CALLED = { knock: "knocked", gin: "went gin", rumino: "has a Rumino" };

const root = document.getElementById("scoring");
const one = (selector) => root.querySelector(selector);
const all = (selector) => [...root.querySelectorAll(selector)];
const other = one("#other");

const round = new Round(root, answered);
const pickers = Object.fromEntries(all("[data-picker]").map((form) => [form.dataset.pane, new Picker(form, counted)]));
const picker = () => pickers[round.screen.mode];

// Wraps whatever a tap does.
const act = (does) => (event) => {
  const before = `${round.seat} ${round.screen.mode}`;
  Object.assign(round, { nudge: "", typed: null, typing: null });
  does(event);
  round.draft.keep();
  if (before !== `${round.seat} ${round.screen.mode}`) showHand();
  draw();
};
const onTap = (selector, does) =>
  all(selector).forEach((button) => button.addEventListener("click", act(() => does(button.dataset))));

function counted({ text }) {
  if (text) round.screen.counting[round.seat] = text;
  else delete round.screen.counting[round.seat];
  round.nudge = "";
  round.draft.keep();
  draw();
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
  const [points, { seat }] = [other.elements.points.value.trim(), round];
  if (!points) return void (round.nudge = "Type the points first. Blank is never zero.");
  other.hidden = true;
  round.enter({ points, shown: points });
  round.typed = { seat, points };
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
    write(button, `${caller ? `${names[caller.seat]} ${CALLED[caller.call]}` : "Nobody ended the round"} · change`);
  });
  root.classList.toggle("arranging", screen.mode === "whole");
  all("#whose bdi, #done bdi").forEach((name) => write(name, names[seat]));
  one("#whose").classList.toggle("long", names[seat].length > LONG_NAME);
  write(one("#whose span"), picker() ? "holds…" : "scored…");
  write(one("#whose p"), one(`[data-seat="${seat}"]`).dataset.hint);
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
  write(button.querySelector("b"), String(score?.points ?? (seat in round.screen.counting ? "…" : "–")));
  button.setAttribute("aria-pressed", seat === round.seat);
  button.classList.toggle("bad", seat in round.errors);
  button.classList.toggle("unsent", Boolean(score?.unsent));
}

// Only real changes, or a screen reader would repeat itself.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showAsCounted() {
  const cards = round.correcting && round.score(round.seat)?.cards;
  if (cards) round.screen.mode = pickers.whole && cards.split(" ").length === WHOLE_HAND ? "whole" : "count";
}

onTap("[data-seat]", ({ seat }) => {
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
onTap("#ender", () => (round.screen.asking = true));
onTap("#show-other", () => (other.hidden ? showOther() : (other.hidden = true)));
onTap("#done", done);
onTap("#save", () => {
  const missing = round.missing.map((seat) => round.names[seat]);
  if (missing.length) round.nudge = `Still to score: ${missing.join(", ")}.`;
  else round.save(false);
});
other.addEventListener("submit", act(enterOther));
document.getElementById("leave").addEventListener("click", () => round.correcting && round.draft.discard());

// On a keyboard, typing a figure is enough.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (/^\d$/.test(key) && !ctrlKey && !metaKey && !target.matches("input") && !picker()) showOther();
});

showAsCounted();
showHand();
draw();
round.draft.send();
follow(() => round.poll());
