// Sends the entries that a score screen left behind, and says what became of them.
import { Draft, notSavedYet, PREFIX } from "./draft.js";
import { remembered } from "./memory.js";
import { trouble } from "./trouble.js";

const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

function forget(draft, label) {
  const discard = () => {
    draft.discard();
    trouble(draft.address, "");
  };
  return [label, discard];
}

function report(draft, state) {
  const { address } = draft;
  if (draft.isGone) {
    const scores = Object.values(draft.mine).map((entry) => `${entry.name} ${entry.shown}`);
    const had = scores.join(", ") || "a round to save";
    trouble(address, `Not saved: that game's link no longer works. This phone had ${had}.`, [forget(draft, "Forget them")]);
  } else if (!state) {
    trouble(address, notSavedYet(draft.held));
  } else if (state.late) {
    const offer = state.correction ? [["Review as a correction", () => offerCorrection(draft, state)]] : [];
    trouble(address, state.late, [...offer, forget(draft, state.correction ? "Keep what was saved" : "Forget them")]);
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
  correction.keep({ offer: state.late });
  draft.discard();
  location.assign(state.correction);
}

for (const key of remembered(PREFIX)) {
  const draft = new Draft(key.slice(PREFIX.length), (state) => report(draft, state));
  const { at, mine, offer, refusal, save } = draft.data;
  if (offer && !save) {
    trouble(draft.address, offer, [["Review as a correction", draft.address], forget(draft, "Keep what was saved")]);
  } else if (!draft.isTrial && (draft.isWaiting || refusal || Object.keys(mine).length)) {
    if (!draft.isWaiting) draft.keep({ changed: true });
    draft.send();
  } else if (Date.now() - at > MONTH_MS) {
    draft.discard();
  }
}
