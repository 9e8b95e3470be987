// Whose score a key is. It scores the picked player, and the pick then moves left to the next
// player with no score. With nobody left, the keys rest. Only a tap on a name picks a player who
// has a score. A phone that has said "I am" moves on to no other hand.
import { caller, missing, scoreOf, tokens } from "./scores.js";

/** @type {Keypad} */
export const FRESH_KEYPAD = {
  picked: null,
  replaces: "",
  scored: [],
  mode: "total",
  hands: {},
  isTypingCards: false,
  typed: "",
  asking: null,
  knocker: null,
  stalled: false,
  repeat: null,
  spare: null,
  wasRedealt: false,
};

/** @type {(state: State, changes: Partial<Keypad>) => State} */
export const withKeypad = (state, changes) => ({
  ...state,
  keypad: { ...state.keypad, ...changes },
});

/** @type {(state: State, picked: Seat | null) => State} */
export function pick(state, picked) {
  const replaces = picked === null ? "" : (state.round.scores[picked]?.token ?? "");
  const mode = state.keypad.mode === "other" ? "total" : state.keypad.mode;
  const spare = picked === null ? state.keypad.spare : null;
  return withKeypad(state, { picked, replaces, mode, typed: "", spare });
}

/** Picks the first player with no score, from this seat on. @type {(state: State, from?: Seat | null) => State} */
export function moveOn(state, from) {
  const { seats, players, correcting } = state.round;
  const start = Math.max(seats.indexOf(from ?? -1), 0);
  const own = seats.filter((seat) => !correcting && players[seat]?.name === state.me);
  const order = own.length ? own : [...seats.slice(start), ...seats.slice(0, start)];
  const open = missing(state);
  return pick(state, order.find((seat) => open.includes(seat)) ?? null);
}

/** After news from the server. A pick never moves from under a thumb. @type {Step} */
export function keepPick(state) {
  const { picked } = state.keypad;
  return picked !== null && state.round.seats.includes(picked) ? state : moveOn(state);
}

/** The screen opens, for the first time or again. @type {Step} */
export function opened(state) {
  const { round, keypad } = state;
  const { picked, hands, typed, scored, stalled } = keypad;
  if (picked !== null && round.seats.includes(picked) && (hands[picked] || typed)) return state;
  const mustAsk = round.keys.calls.gin && !round.correcting && !caller(state) && !stalled;
  const undone = scored.find((seat) => !scoreOf(state, seat));
  const asking = mustAsk ? tokens(state) : null;
  return moveOn(withKeypad(state, { asking }), undone ?? picked);
}
