// The pure steps of sending. An entry stays in the outbox until the server has accepted it.
import { FRESH_KEYPAD, keepPick, opened, withKeypad } from "./picking.js";
import { entryOf, hasTyped, respelled } from "./scores.js";

/** @type {Outbox} */
export const EMPTY_OUTBOX = {
  entries: [],
  save: null,
  changed: false,
  batch: null,
  refusal: "",
  offer: "",
};

/** @type {(state: State, changes: Partial<Outbox>) => State} */
export const withOutbox = (state, changes) => ({
  ...state,
  outbox: { ...state.outbox, ...changes },
});

/** @type {(kept: Kept) => boolean} */
export const isWaiting = ({ outbox }) => outbox.changed || outbox.batch !== null;

/** @type {(kept: Kept) => boolean} */
export const holdsAnything = (kept) =>
  isWaiting(kept) || kept.outbox.entries.length > 0 || kept.outbox.refusal !== "";

/** A correction that is being tried out, and that nobody has asked to save. @type {(kept: Kept) => boolean} */
export const isTrial = ({ round, outbox }) =>
  round.correcting && !(outbox.wasSaved || outbox.offer);

/** @type {(state: State, seat: Seat, entry?: Entry) => State} */
export function replaceEntry(state, seat, entry) {
  const others = state.outbox.entries.filter((each) => each.seat !== seat);
  const entries = entry ? [...others, entry] : others;
  return withOutbox(withoutSave(state), { entries, changed: true, refusal: "" });
}

/** A Save was for the scores as they were, so one that still waits is called back. @type {Step} */
function withoutSave(state) {
  const { save, batch } = state.outbox;
  if (!save) return state;
  const held = batch && { ...batch, save: null };
  return withOutbox(state, { save: null, batch: held, mustSaveAgain: true });
}

/** @type {(state: State, seat: Seat, score: Partial<Entry>, seen: Token) => State} */
export function enter(state, seat, score, seen) {
  const { replaces = seen, down } = entryOf(state, seat) ?? {};
  const entry = { points: "", cards: "", call: /** @type {Call} */ (""), shown: "", ...score };
  const { redeals, keys } = state.round;
  return replaceEntry(state, seat, { down, ...entry, seat, replaces, redeals, faces: keys.faces });
}

/** Has entries judged again, since the reason for a refusal may have passed. @type {Step} */
export const askAgain = (state) =>
  state.outbox.entries.length && !isWaiting(state) ? withOutbox(state, { changed: true }) : state;

/** @type {(state: State, submission: string) => State} */
export function batched(state, submission) {
  const { entries, save, batch, changed } = state.outbox;
  if (batch || !changed) return state;
  return withOutbox(state, { changed: false, batch: { submission, entries, save } });
}

/** "I am" stays with its seat through a rename. @type {(state: State, round: Round) => State} */
export function withRound(state, round) {
  const seat = state.round.seats.find((each) => state.round.players[each]?.name === state.me);
  const { faces } = state.round.keys;
  const hands = Object.fromEntries(
    Object.entries(state.keypad.hands).map(([each, text]) => [each, respelled(round, text, faces)]),
  );
  const me = round.players[seat ?? -1]?.name ?? state.me;
  const reading = faces === round.keys.faces ? state.reading : null;
  const next = withKeypad({ ...state, round, me, reading }, { hands });
  const [was, now] = [state.round.redeals, round.redeals];
  if (typeof was !== "number" || now === null || was === now) return next;
  // The keys hold cards and calls of a deal that is gone. The server asks about waiting entries.
  const afresh = { ...next, keypad: { ...FRESH_KEYPAD, wasRedealt: true } };
  return opened(withOutbox(withoutSave(afresh), { mustSaveAgain: false }));
}

/** The round has changed, by another phone's doing. @type {(state: State, round: Round) => State} */
export const heard = (state, round) =>
  keepPick(askAgain(withOutbox(withRound(state, round), { refusal: "" })));

/** @type {(state: State, batch: Batch, round: Round) => State} */
export function answered(state, batch, round) {
  const { outbox } = state;
  // Another tab may have had this answer already.
  if (outbox.batch?.submission !== batch.submission) return heard(state, round);
  const { accepted, errors } = round;
  // A refused entry may since have been given up, and be accepted only because another phone has
  // entered the same. That score is not this phone's to replace unasked.
  const own = { ...accepted };
  for (const sent of batch.entries) if (sent.refusal) delete own[sent.seat];
  const entries = outbox.entries.flatMap((entry) => {
    const token = accepted[entry.seat];
    const wasSent = batch.entries.some((sent) => JSON.stringify(sent) === JSON.stringify(entry));
    if (!wasSent) return { ...entry, replaces: own[entry.seat] ?? entry.replaces };
    return token === undefined ? { ...entry, refusal: errors[entry.seat] } : [];
  });
  const shown = Object.entries(accepted).map(([seat, token]) => [`shown-${seat}`, token]);
  const save = outbox.save && { ...outbox.save, ...Object.fromEntries(shown) };
  const saving = batch.save && !outbox.changed ? { save: null, refusal: round.refusal } : { save };
  const settled = withRound(withOutbox(state, { entries, batch: null, ...saving }), round);
  const { keypad } = settled;
  const replaces = own[keypad.picked ?? -1] ?? keypad.replaces;
  const asking = keypad.asking && { ...keypad.asking, ...own };
  return keepPick(withKeypad(settled, { replaces, asking }));
}

/** Whether the screen has nothing more to do. @type {(state: State) => boolean} */
export const isFinished = (state) =>
  state.round.closed &&
  !isWaiting(state) &&
  !hasTyped(state) &&
  !(state.keypad.isSaying && state.keypad.said) &&
  !Object.values(state.keypad.hands).some(Boolean);
