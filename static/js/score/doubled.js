// A key after everyone has a score is one too many. Most likely an earlier key was tapped twice,
// and every score since then has gone to the next player.
import { _ } from "../page/language.js";
import { withKeypad } from "./picking.js";
import { missing, scoreOf } from "./scores.js";

/** The score that a single key gives. @type {(tap: Tap) => Partial<Entry> | undefined} */
export function figureOf({ step, value }) {
  if (step === "total") return { points: value, shown: value };
  return step === "sitsOut" ? { sitsOut: true, shown: _("sits out") } : undefined;
}

/** Remembers whom the quickest repeat of a key scored. @type {(state: State, tap: Tap, seat: Seat) => State} */
export function noteRepeat(state, tap, seat) {
  const { lastTap, keypad } = state;
  if (!figureOf(tap) || lastTap?.step !== tap.step || lastTap.value !== tap.value) return state;
  const ms = tap.at - lastTap.at;
  const isQuickest = ms < (keypad.repeat?.ms ?? Infinity);
  return isQuickest ? withKeypad(state, { repeat: { seat, ms } }) : state;
}

/** Whom the repeated key scored first, and then everyone since. @type {(state: State) => Seat[]} */
export function sinceRepeat(state) {
  const { scored, repeat } = state.keypad;
  const at = scored.indexOf(repeat?.seat ?? -1);
  const seats = at > 0 && !missing(state).length ? scored.slice(at - 1) : [];
  const [first, second] = seats.map((seat) => scoreOf(state, seat)?.points);
  return first && first === second ? seats : [];
}

/** The scores with the repeat taken out, and the spare key last. @type {(state: State) => [Seat, Partial<Entry>][]} */
export function movedUp(state) {
  const { spare } = state.keypad;
  const seats = spare ? sinceRepeat(state).slice(1) : [];
  return seats.map((seat, at) => {
    const next = scoreOf(state, seats[at + 1] ?? -1);
    if (!next) return [seat, (spare && figureOf(spare)) ?? {}];
    const { points: shown, cards, sitsOut } = next;
    return [seat, { points: cards || sitsOut ? "" : shown, cards, sitsOut, shown }];
  });
}
