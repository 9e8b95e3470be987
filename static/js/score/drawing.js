// Draws a state. It only reads it, and touches only what has changed, so that a key answers at once.
import { _ } from "../page/language.js";
import { faceOf } from "../page/tray.js";
import { make } from "../page/trouble.js";
import { movedUp } from "./doubled.js";
import { heading, notes, saveLabel } from "./notes.js";
import { saidLines, saidNotes, saidNow } from "./saying.js";
import * as scores from "./scores.js";

const FULL_SIZE_CARDS = 7;
const CALL_KEYS = { knock: _("Knock"), gin: "Gin", rumino: "Rumino" };

/** @type {(then: () => void) => void} */
export const afterPaint = (then) => void requestAnimationFrame(() => requestAnimationFrame(then));

/** @type {(root: HTMLElement) => (state: State) => void} */
export function drawer(root) {
  const part = partsOf(root);
  const sum = /** @type {Text} */ (root.querySelector(".sum b")?.firstChild);
  /** @type {State | undefined} */
  let latest;
  function drawTheRest() {
    if (!latest) return;
    drawHand(part, latest, root);
    drawNames(part, latest);
    drawWords(part, latest);
    drawKeys(part, latest);
    drawDowns(part, latest);
    drawSaying(part, latest);
  }
  return (state) => {
    const isNewCard = state.lastTap?.step === "card" && state.lastTap !== latest?.lastTap;
    const points = scores.pointsOf(state);
    latest = state;
    if (sum.data !== points) sum.data = points;
    // Cards come in quick succession, so the sum is painted first and the rest a frame later.
    if (isNewCard) afterPaint(drawTheRest);
    else drawTheRest();
  };
}

/** A part is drawn only when the value that it shows has changed. @type {(root: HTMLElement) => Part} */
function partsOf(root) {
  /** @type {Map<string, string>} */
  const drawn = new Map();
  return (selector, value, draw) => {
    const text = JSON.stringify(value);
    if (drawn.get(selector) === text) return;
    drawn.set(selector, text);
    root
      .querySelectorAll(selector)
      .forEach((element) => draw(/** @type {HTMLInputElement} */ (element)));
  };
}

/** @typedef {(selector: string, value: unknown, draw: (element: HTMLInputElement) => void) => void} Part */

/** @type {(choice: Choice, ...inside: Node[]) => HTMLButtonElement} */
function button({ label, step, value }, ...inside) {
  const made = make("button", { type: "button", value, textContent: label });
  made.dataset.step = step;
  made.append(...inside);
  return made;
}

/** @type {(words: string, choice: Choice) => HTMLButtonElement} */
function spokenAs(words, choice) {
  const made = button(choice);
  made.setAttribute("aria-label", words);
  return made;
}

/** @type {(player?: Partial<Player>, mark?: HTMLElement) => HTMLElement} */
function badge({ colour, initials = "" } = {}, mark = make("span", { ariaHidden: "true" })) {
  mark.className = `badge colour-${colour}`;
  mark.dataset.initials = initials;
  return mark;
}

/** A key that opens other keys has two faces. @type {(key: HTMLElement, isOpen: boolean) => void} */
const flip = (key, isOpen) =>
  key.querySelectorAll("span").forEach((face, at) => (face.hidden = isOpen === (at === 0)));

/** @type {(part: Part, state: State) => void} */
function drawNames(part, state) {
  const { round, keypad } = state;
  const players = round.seats.map((seat) => ({ seat, ...round.players[seat] }));
  const line = players.map(({ seat, short, colour }) => [seat, short, colour]);
  part("#seats", line, (seats) => {
    seats.parentElement?.setAttribute("data-players", String(players.length));
    const name = (/** @type {string | undefined} */ textContent) => make("bdi", { textContent });
    seats.replaceChildren(
      ...players.map(({ seat, short }) =>
        button({ label: "", step: "name", value: String(seat) }, name(short), make("b")),
      ),
    );
  });
  for (const { seat, name, colour } of players) {
    const [score, entry, caller] = [
      scores.scoreOf(state, seat),
      scores.entryOf(state, seat),
      scores.caller(state),
    ];
    const figure = `${score?.points ?? ""}${keypad.hands[seat] ? "…" : ""}` || "–";
    const call = caller?.seat === seat ? scores.CALL_WORDS[caller.call] : "";
    const [look, isPicked] = [
      entry?.refusal ? "bad" : entry ? "unsent" : "",
      seat === keypad.picked,
    ];
    part(`#seats [value="${seat}"]`, [line, figure, call, look, isPicked], (key) => {
      const shown = /** @type {HTMLElement} */ (key.lastChild);
      shown.textContent = figure;
      shown.dataset.call = call;
      key.className = `${look} colour-${colour}`;
      key.setAttribute("aria-label", `${name} ${figure} ${call}`.trim());
      key.setAttribute("aria-pressed", String(isPicked));
      if (isPicked) requestAnimationFrame(() => revealPick(key.parentElement));
    });
  }
  part("#callers", [line], (callers) => callers.replaceChildren(...players.map(callsOf)));
  const { seat, call } = scores.caller(state) ?? {};
  part("#callers button", [line, seat, call], (key) =>
    key.setAttribute("aria-pressed", String(key.value === `${call} ${seat}`)),
  );
}

/** Scrolls the names alone, since the page would move the keys. @param {Element | null} seats */
export function revealPick(seats) {
  const key = /** @type {HTMLElement | null} */ (seats?.querySelector("[aria-pressed=true]"));
  if (!seats?.isConnected || !key) return;
  const lowest = key.offsetTop + key.offsetHeight - seats.clientHeight;
  seats.scrollTop = Math.min(Math.max(seats.scrollTop, lowest), key.offsetTop);
}

/** @type {(player: {seat: Seat} & Partial<Player>) => HTMLElement} */
function callsOf({ seat, name, short, ...look }) {
  const row = make("div");
  row.append(badge(look), make("bdi", { textContent: short }));
  for (const [call, label] of Object.entries(CALL_KEYS)) {
    const spoken = _("%(call)s by %(name)s", { call: label, name });
    row.append(spokenAs(spoken, { label, step: "call", value: `${call} ${seat}` }));
  }
  return row;
}

/** @type {(note: Omit<Note, "choices">) => HTMLElement} */
const paragraph = ({ text: textContent, isBad, href }) =>
  href
    ? make("a", { textContent, href })
    : make("p", { textContent, className: isBad ? "error" : "" });

/** @type {(part: Part, state: State) => void} */
function drawSaying(part, state) {
  const { isSaying, said = "" } = state.keypad;
  part("[data-step=say]", Boolean(isSaying), (key) => flip(key, Boolean(isSaying)));
  if (!isSaying) return;
  const [lines, remarks] = [saidLines(state), saidNotes(state)];
  part("#said", said, (box) => box.value === said || (box.value = said));
  part("#said-scores", lines, (list) => list.replaceChildren(...lines.map(saidLine)));
  part("#said-notes", remarks, (box) => box.replaceChildren(...remarks.map(paragraph)));
  const read = saidNow(state);
  const look = read?.preview.ready && !read.faults.length ? "primary" : "primary waiting";
  part("#save-said", look, (save) => (save.className = look));
}

/** @type {(line: ReturnType<typeof saidLines>[number]) => HTMLElement} */
function saidLine({ player, picture, points, warnings }) {
  const line = make("li");
  line.append(
    badge(player),
    make("bdi", { textContent: player?.short }),
    make("span", { className: "hand", innerHTML: picture }),
    make("b", { className: "figure", textContent: points ?? "–" }),
    ...warnings.map((text) => paragraph({ text, isBad: true })),
  );
  return line;
}

/** @type {(part: Part, state: State) => void} */
function drawWords(part, state) {
  const { round, keypad } = state;
  const [title, said] = [heading(state), notes(state)];
  const choices = said.find((note) => note.choices.length)?.choices ?? [];
  const { number, correcting } = round;
  part("#title", number, (heading) => {
    heading.textContent = correcting
      ? _("Correct round %(number)s", { number })
      : _("Score round %(number)s", { number });
  });
  const penalty = `${round.penalty}&seat=${keypad.picked ?? ""}`;
  part("#penalty", penalty, (link) => link.setAttribute("href", penalty));
  part("#whose", title, (whose) => (whose.textContent = title));
  const picked = round.players[keypad.picked ?? -1];
  part("#prompt .badge", picked ?? null, (mark) => (badge(picked, mark).hidden = !picked));
  part("#notes", said, (box) => box.replaceChildren(...said.map(paragraph)));
  part("#choices", choices, (box) =>
    box.replaceChildren(...choices.map((choice) => button(choice))),
  );
  const needsDone =
    scores.isCounting(state) &&
    (keypad.hands[keypad.picked ?? -1] || !scores.scoreOf(state, keypad.picked ?? -1));
  const name = needsDone ? picked?.short : "";
  part("#done", [name, keypad.picked], (done) =>
    Object.assign(done, {
      hidden: !name,
      value: keypad.picked,
      textContent: _("Done with %(name)s", { name }),
    }),
  );
  const isReady = scores.isReady(state) && !movedUp(state).length;
  part("#save", [name, isReady, saveLabel(state)], (save) =>
    Object.assign(save, {
      hidden: Boolean(name),
      textContent: saveLabel(state),
      className: isReady ? "primary" : "primary waiting",
    }),
  );
}

/** @type {(part: Part, state: State) => void} */
function drawKeys(part, { keypad: { mode, picked, asking, typed, isSaying } }) {
  const isResting = picked === null;
  const inSight = isSaying ? ["saying"] : asking ? ["ask"] : ["scores", "pad"];
  part(
    "#saying, #ask, #scores, #pad",
    inSight,
    (each) => (each.hidden = !inSight.includes(each.id)),
  );
  part("[data-modes]", mode, (pane) => (pane.hidden = !pane.dataset.modes?.includes(mode)));
  part("[data-step=mode]", mode, (key) => flip(key, key.value === mode));
  part(":is(.tools, .panes) button:not([data-step=ask])", isResting, (key) =>
    key.setAttribute("aria-disabled", String(isResting)),
  );
  part("#points", [typed, isResting], (box) => {
    box.readOnly = isResting;
    if (box.value !== typed) box.value = typed;
  });
}

/** They lie over the resting keys, and any other question then lies over Save. @type {(part: Part, state: State) => void} */
function drawDowns(part, state) {
  const asked = scores.seatsToAsk(state);
  const isFree = state.keypad.picked === null && !asked.length;
  part("#pad", isFree, (pad) => pad.classList.toggle("resting", isFree));
  const names = asked.map((seat) => ({
    label: state.round.players[seat]?.short ?? "",
    step: "down",
    value: String(seat),
  }));
  const keyOf = (/** @type {Choice} */ each) =>
    spokenAs(_("%(name)s went down", { name: each.label }), each);
  part("#downs", names, (box) => box.replaceChildren(...names.map(keyOf)));
  const down = asked.map((seat) => scores.wentDown(state, seat));
  part("#downs button", [names, down], (key) =>
    key.setAttribute("aria-pressed", String(scores.wentDown(state, Number(key.value)) ?? false)),
  );
}

/** @type {(part: Part, state: State, root: HTMLElement) => void} */
function drawHand(part, state, root) {
  const [text, cards, reading] = [scores.hand(state), scores.tray(state), scores.readingOf(state)];
  const { isTypingCards, mode } = state.keypad;
  part("#cards", [text, isTypingCards, mode], (box) => {
    box.placeholder = box.dataset[mode] ?? "";
    box.hidden = !isTypingCards;
    if (box.value !== text) box.value = text;
  });
  part("#held", [cards, reading?.picture], (held) => {
    held.classList.toggle("many", cards.length > FULL_SIZE_CARDS);
    if (reading?.picture) held.innerHTML = reading.picture;
    else if (cards.length && held.dataset.cards === String(cards.slice(0, -1)))
      held.append(...picture(root, cards[cards.length - 1] ?? ""));
    else held.replaceChildren(...cards.flatMap((card) => picture(root, card)));
    held.dataset.cards = reading?.picture ? "read" : String(cards);
  });
  const isRead = !scores.isUnread(state) && !reading?.refusal;
  const number = isRead ? `${_("Cards: %(number)s", { number: cards.length })} · ` : "";
  part(".sum span", number, (span) => (span.textContent = number));
  const [adding, isCounting] = [scores.adding(state), scores.isCounting(state)];
  part("#adding", adding, (line) => (line.textContent = adding));
  root.classList.toggle("whole", isCounting && mode === "whole");
  part("#prompt", isCounting, (prompt) => (prompt.className = isCounting ? "counted panel" : ""));
}

/** A card is drawn from its own key. @type {(root: HTMLElement, card: string) => HTMLElement[]} */
function picture(root, card) {
  const keyOf = (/** @type {string} */ value) =>
    root.querySelector(`[data-step=card][value="${CSS.escape(value)}"]`);
  // Where suits do not score, only the ranks have keys.
  const key = keyOf(card) ?? keyOf(card.replace(/[a-z]+$/, ""));
  return key ? [faceOf(key)] : [];
}
