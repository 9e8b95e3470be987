// Sends the entries that a score screen left behind, and says what became of them.
import { Draft, notSavedYet, PREFIX } from "./draft.js";
import { recall, remembered } from "./memory.js";
import { trouble } from "./trouble.js";

const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

function report(draft, state) {
  const { address } = draft;
  const forget = (label) => [label, () => (draft.discard(), trouble(address, ""))];
  if (draft.isGone) {
    const scores = Object.values(draft.mine).map((entry) => `${entry.name} ${entry.shown}`);
    trouble(address, `Not saved: that game's link no longer works. This phone had ${scores.join(", ") || "a round to save"}.`, [forget("Forget them")]);
  } else if (!state) {
    trouble(address, notSavedYet(draft.held));
  } else if (state.late) {
    const offer = state.correction ? [["Review as a correction", () => offerCorrection(draft, state)]] : [];
    trouble(address, state.late, [...offer, forget(state.correction ? "Keep what was saved" : "Forget them")]);
  } else if (state.closed) {
    draft.discard();
    trouble(address, "");
  } else {
    const reason = Object.values(state.errors)[0]?.message ?? draft.data.refusal;
    trouble(address, reason && `Not saved yet. ${reason}`, [["Open the scores", address]]);
  }
}

function offerCorrection(draft, state) {
  const correction = new Draft(state.correction);
  for (const [seat, entry] of Object.entries(draft.mine)) {
    correction.mine[seat] = { ...entry, seen: state.scores[seat]?.token ?? "" };
  }
  correction.keep();
  draft.discard();
  location.assign(state.correction);
}

for (const key of remembered(PREFIX)) {
  const draft = new Draft(key.slice(PREFIX.length), (state) => report(draft, state));
  const { screen, save, parcel, refusal } = draft.data;
  // A correction that was only being tried out is not for sending.
  const isTrial = screen.correcting && !save && !parcel?.save && !refusal;
  if (!isTrial && (draft.isWaiting || refusal)) {
    draft.data.changed ||= !parcel;
    draft.send();
  } else if (Date.now() - recall(key).at > MONTH_MS) {
    draft.discard();
  }
}
