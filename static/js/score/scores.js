// What a state says: the server's scores, with this phone's own entries on top.
import { _ } from "../page/language.js";

/** Beside a score. @type {Record<Call, string>} */
export const CALL_WORDS = { "": "", knock: _("knock"), gin: "gin", rumino: "rumino" };

/** @type {(state: State, seat: Seat) => Entry | undefined} */
export const entryOf = ({ outbox }, seat) => outbox.entries.find((entry) => entry.seat === seat);

/** Cards keep their points when the faces change. @type {(round: Round, cards: string, faces?: string) => string} */
export function respelled({ keys }, cards, faces = keys.faces) {
  if (faces === keys.faces) return cards;
  const spellings = new Map(Object.entries(keys.respelled ?? {}));
  return cards.replace(/[^\s,]+/g, (card) => spellings.get(card) ?? card);
}

/** @type {(state: State, seat: Seat) => Score | undefined} */
export function scoreOf(state, seat) {
  const entry = entryOf(state, seat);
  if (!entry) return state.round.scores[seat];
  const cards = respelled(state.round, entry.cards, entry.faces);
  return entry.shown ? { ...entry, cards, points: entry.shown, token: "" } : undefined;
}

/** @type {(state: State) => {seat: Seat, call: Call} | null} */
export function caller(state) {
  const seat = state.round.seats.find((each) => scoreOf(state, each)?.call) ?? state.keypad.knocker;
  return seat === null ? null : { seat, call: scoreOf(state, seat)?.call || "knock" };
}

/** @type {(state: State) => Seat[]} */
export function missing(state) {
  if (caller(state)?.call === "rumino") return [];
  return state.round.seats.filter((seat) => !scoreOf(state, seat));
}

/** @type {(state: State) => BySeat<Token>} */
export const tokens = ({ round }) =>
  Object.fromEntries(Object.entries(round.scores).map(([seat, { token }]) => [seat, token]));

/** @type {(state: State) => boolean} */
export const isCounting = ({ keypad }) =>
  keypad.picked !== null && (keypad.mode === "count" || keypad.mode === "whole");

/** The picked player's cards, as text. @type {(state: State) => string} */
export function hand(state) {
  const { picked, hands } = state.keypad;
  if (picked === null || !isCounting(state)) return "";
  return hands[picked] ?? scoreOf(state, picked)?.cards ?? "";
}

/** The cards that nobody typed. @type {(state: State) => string} */
export function written(state) {
  const { picked, hands, written } = state.keypad;
  return (picked !== null && hands[picked] ? written?.[picked] : null) ?? hand(state);
}

/** The server's reading, if it is of these very cards. @type {(state: State) => Reading | null} */
export function readingOf(state) {
  const { reading, keypad } = state;
  return reading?.text === hand(state) && reading.whole === (keypad.mode === "whole")
    ? reading
    : null;
}

/** @type {(state: State) => string[]} */
export function cardsOf(state) {
  const reading = readingOf(state);
  return reading && !reading.refusal ? reading.cards : hand(state).split(", ").filter(Boolean);
}

/** Whether the hand is text that cannot be shown as cards. @type {(state: State) => boolean} */
export function isUnread(state) {
  const { respelled, cardPoints } = state.round.keys;
  const known = respelled ? Object.values(respelled) : Object.keys(cardPoints);
  const isSure = (/** @type {string} */ card) =>
    card in cardPoints || readingOf(state)?.points || written(state).includes(card);
  return cardsOf(state).some((card) => !known.includes(card) || !isSure(card));
}

/** The cards on the screen, in their order there. @type {(state: State) => string[]} */
export function tray(state) {
  const reading = readingOf(state);
  if (reading && !reading.refusal) return reading.pictured;
  return isUnread(state) ? [] : cardsOf(state);
}

/** The hand's points, or "?" until the server has read it. @type {(state: State) => string} */
export function pointsOf(state) {
  const { cardPoints } = state.round.keys;
  const sum = cardsOf(state).reduce((total, card) => total + (cardPoints[card] ?? NaN), 0);
  return readingOf(state)?.points || (Number.isInteger(sum) ? String(sum) : "?");
}

/** `10 + 10 + 5`, where the keys know every card's points. @type {(state: State) => string} */
export function adding(state) {
  const each = tray(state).map((card) => state.round.keys.cardPoints[card] ?? NaN);
  const isSum = each.length > 1 && !each.includes(NaN) && !readingOf(state);
  return isSum ? each.join(" + ") : "";
}

/** The sum of text such as `45+25`, or NaN. @type {(state: State) => number} */
export function typedSum({ keypad }) {
  const terms = keypad.typed
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/\+\s*$/, "")
    .split("+");
  return terms.reduce((sum, term) => sum + (/^\s*-?\d+\s*$/.test(term) ? Number(term) : NaN), 0);
}

/** @type {(state: State) => boolean} */
export const hasTyped = ({ keypad }) => /[^\s+-]/.test(keypad.typed.normalize("NFKC"));

/** Whether a key comes with Enter or Done forgotten. @type {(state: State, tap: Tap) => boolean} */
export function comesTooSoon(state, { step }) {
  const isScore = step === "total" || step === "sitsOut";
  if (isCounting(state)) return isScore && Boolean(state.keypad.hands[state.keypad.picked ?? -1]);
  return hasTyped(state) && (isScore || step === "mode");
}

/** That key may be meant for this player or for the next. @type {(state: State) => boolean} */
export const asksToKeep = (state) =>
  Boolean(state.lastTap?.wasTooSoon && comesTooSoon(state, state.lastTap));

/** Who has no score, and none typed that Save would take. @type {(state: State) => Seat[]} */
export const stillToScore = (state) =>
  missing(state).filter((seat) => seat !== state.keypad.picked || !hasTyped(state));

/** @type {(state: State, seat: Seat) => boolean | undefined} */
export const wentDown = (state, seat) =>
  entryOf(state, seat)?.down ?? state.round.scores[seat]?.down ?? undefined;

/** At their own pace, once all have a score: who may or may not have gone down. @type {(state: State) => Seat[]} */
export function seatsToAsk(state) {
  const { seats, seenDown } = state.round;
  if (!seenDown || state.keypad.picked !== null || missing(state).length) return [];
  if (state.outbox.entries.some((entry) => entry.refusal)) return [];
  return seats.filter((seat) => {
    const { points, cards, sitsOut } = scoreOf(state, seat) ?? {};
    return !seenDown.includes(seat) && !sitsOut && (points !== "0" || cards);
  });
}

/** Why the typed figure is asked about before it is kept. @type {(state: State) => string} */
export function whyUnlikely(state) {
  const [sum, { step, most, asksBelowZero }] = [typedSum(state), state.round.keys];
  if (Math.abs(sum) > most) return "";
  const points = String(sum).replace("-", "−");
  if (sum < 0 && asksBelowZero)
    return _("No hand is worth less than 0, so %(score)s is not a usual score.", { score: points });
  if (!(sum % step)) return "";
  return _("Every card counts in fives, so %(score)s is not a usual score.", { score: points });
}

// Each of these gives the reason why a button cannot be obeyed, or "".

/** @type {(state: State) => string} */
export function whyNotEnter(state) {
  const [sum, { most }] = [typedSum(state), state.round.keys];
  if (!hasTyped(state)) return _("Type the points first. Blank is never zero.");
  return Math.abs(sum) > most ? _("A score is at most %(most)s.", { most }) : whyUnlikely(state);
}

/** @type {(state: State) => string} */
export function whyNotDone(state) {
  const { handSize } = state.round.keys;
  if (readingOf(state)?.refusal) return _("Mend the cards first.");
  if (isUnread(state)) return _("Wait until the cards show, and then tap Done.");
  if (!cardsOf(state).length) return _("No cards are tapped yet.");
  const isShort = state.keypad.mode === "whole" && cardsOf(state).length < (handSize ?? 0);
  return isShort ? _("Tap all %(number)s cards first.", { number: handSize }) : "";
}

/** @type {(state: State) => string} */
export function whyNotSave(state) {
  const { round, keypad, outbox } = state;
  const named = (/** @type {Seat[]} */ seats) => ({
    names: seats.map((seat) => round.players[seat]?.short).join(", "),
  });
  const recounted = round.seats.filter((seat) => keypad.hands[seat] && scoreOf(state, seat));
  const refused = outbox.entries.filter((entry) => entry.refusal).map((entry) => entry.seat);
  if (hasTyped(state) && whyNotEnter(state)) return whyNotEnter(state);
  const blank = stillToScore(state);
  if (blank.length) return _("Still to score: %(names)s.", named(blank));
  if (refused.length) return _("Settle the score of %(names)s first.", named(refused));
  if (!recounted.length) return "";
  return _(
    "Still being counted again: %(names)s. Tap the name, then Done or Clear.",
    named(recounted),
  );
}

/** Whether Save would save, as far as this phone knows. @type {(state: State) => boolean} */
export function isReady(state) {
  const { round, keypad, outbox } = state;
  const isAgreed = keypad.stalled && !caller(state);
  const isQuestioned = round.preview.problem || (round.preview.doubt && !isAgreed);
  return !whyNotSave(state) && !(isQuestioned && !outbox.changed && !outbox.batch);
}
