// The words above the keys. They follow from the state, so none outlasts its reason.
import { _ } from "../page/language.js";
import { figureOf, movedUp, sinceRepeat } from "./doubled.js";
import { GONE } from "./exchange.js";
import { isWaiting } from "./outbox.js";
import * as scores from "./scores.js";

/** @type {(text: string, choices?: Choice[]) => Note} */
const bad = (text, choices = []) => ({ text, isBad: true, choices });
/** @type {(text: string) => Note} */
const plain = (text) => ({ text, isBad: false, choices: [] });
/** @type {(label: string, step: string, value: string | number) => Choice} */
const choice = (label, step, value) => ({ label, step, value: String(value) });
/** @type {(count: Count) => string} */
const countLabel = ({ points, words }) => `${points}: ${words}`;

/** @type {(state: State) => boolean} */
const isCancelled = ({ round, lastTap }) => round.correcting && lastTap?.step === "leave";

/** A correction brings someone back, who may have been dealt in. @type {(state: State) => boolean} */
const asksWhen = ({ round, keypad }) =>
  round.correcting && Boolean(round.preview.brings_back) && keypad.picked === null;

/** @type {(state: State) => string} */
export function saveLabel(state) {
  const { correcting, isUnderWay } = state.round;
  const left = scores.stillToScore(state).length;
  if (!correcting) return left ? _("Save round · %(left)s to score", { left }) : _("Save round");
  if (!asksWhen(state) || state.round.preview.only_moves_deal) return _("Save correction");
  return isUnderWay ? _("Save correction: they wait a round") : _("Save correction: not dealt yet");
}

const SAVE_AGAIN = _("A score was changed after Save, so tap Save again.");

/** @type {(state: State) => string} */
export function heading(state) {
  const { round, keypad, outbox } = state;
  const name = round.players[keypad.picked ?? -1]?.short;
  if (name && scores.isCounting(state)) return _("%(name)s holds…", { name });
  if (name) return _("%(name)s scored…", { name });
  if (outbox.save) return state.failure ? _("Waiting to save") : _("Saving…");
  if (round.closed) return _("Saved");
  if (isCancelled(state)) return _("Cancelled");
  if (movedUp(state).length || outbox.entries.some((entry) => entry.refusal))
    return _("Check the scores");
  if (scores.missing(state).length) {
    if (!isWaiting(state)) return _("Your score is in");
    return state.failure ? _("Waiting to send") : _("Sending…");
  }
  if (scores.seatsToAsk(state).length) return _("Who went down?");
  return scores.isReady(state) ? _("Ready to save") : _("Check the scores");
}

/** @type {(state: State) => string} */
export function whyNotSent({ failure, isKept, round, outbox }) {
  if (failure?.isGone) return GONE.elsewhere;
  if (outbox.mustSaveAgain) return `${SAVE_AGAIN} ${failure?.reason}`;
  if (round.correcting && !outbox.save)
    return `${_("Nothing changes until you tap Save correction.")} ${failure?.reason}`;
  const promise = isKept
    ? _("This phone keeps the scores and sends them by itself.")
    : _("Keep this page open.");
  return `${failure?.reason} ${promise}`;
}

/** The most pressing first. @type {(state: State) => Note[]} */
export function notes(state) {
  if (scores.asksToKeep(state)) return [keepOrClear(state)];
  if (isCancelled(state) && state.failure)
    return [plain(_("The correction is cancelled. This screen closes when Baashek answers."))];
  const pressing = [...whyTheTapFailed(state), ...aboutTheHand(state), ...refusals(state)];
  const found = [...pressing, ...aboutSending(state)];
  // These must not hide what saving would do, or what stands in its way.
  const asides = [...aboutTheSpareKey(state), ...aboutSavingAgain(state)];
  if (movedUp(state).length) return asides.slice(0, 1);
  const rest = found.length ? found : aboutTheRound(state).filter(({ text }) => text);
  const href = found.length ? "" : state.round.cardValues;
  const offer = href ? [{ ...plain(_("Change the card values")), href }] : [];
  return [...asides, ...rest.slice(0, 2), ...offer];
}

/** @type {(state: State) => Note[]} */
function aboutTheSpareKey(state) {
  const { round, keypad, lastTap } = state;
  const name = (/** @type {Seat | undefined} */ seat) => round.players[seat ?? -1]?.short;
  const moved = movedUp(state).map(([seat, { shown }]) => `${name(seat)} ${shown ?? "–"}`);
  if (moved.length) {
    const [first, second] = sinceRepeat(state);
    const question = _("One key too many. Was %(key)s tapped twice, for %(one)s and %(other)s?", {
      key: scores.scoreOf(state, first ?? -1)?.points,
      one: name(first),
      other: name(second),
    });
    return [
      bad(question, [
        choice(_("Yes: %(scores)s", { scores: moved.join(", ") }), "moveUp", ""),
        choice(_("No, the scores are right"), "noRepeat", ""),
      ]),
    ];
  }
  if (!keypad.spare || lastTap?.step === "save") return [];
  if (scores.missing(state).length) return [bad(_("That key scored nobody. Tap a name first."))];
  const points = figureOf(keypad.spare)?.points;
  const said = points
    ? _("Everyone has a score, so %(points)s was not entered.", { points })
    : _("Everyone has a score, so that key did nothing.");
  return [bad(`${said} ${_("Tap a name to change its score.")}`)];
}

/** @type {(state: State) => Note} */
function keepOrClear(state) {
  const seat = state.keypad.picked ?? -1;
  const [name, points] = [state.round.players[seat]?.short, state.keypad.typed];
  const text = scores.isCounting(state)
    ? _("A hand is counted for %(name)s. Keep or clear it first.", { name })
    : _("%(points)s is typed for %(name)s. Keep or clear it first.", { points, name });
  const choices = [choice(_("Keep it"), "keep", seat), choice(_("Clear it"), "clear", "")];
  return bad(text, choices);
}

/** @type {(state: State) => Note[]} */
function whyTheTapFailed(state) {
  const { lastTap, keypad } = state;
  const step = lastTap?.step;
  const isTyping = keypad.mode === "other" && step === "enter";
  const isDone = step === "done" || step === "keep";
  const isUndone = isDone && scores.isCounting(state) && !scores.readingOf(state)?.refusal;
  // After a Done that was obeyed, the next hand is empty too.
  const isSameHand = lastTap?.value === String(keypad.picked);
  const reason =
    ((step === "save" || step === "saveSaid") && scores.whyNotSave(state)) ||
    (isTyping && scores.whyNotEnter(state)) ||
    (isUndone && isSameHand && scores.whyNotDone(state));
  const choices = [choice(_("Keep it"), "anyway", ""), choice(_("Clear it"), "clear", "")];
  return reason ? [bad(reason, reason === scores.whyUnlikely(state) ? choices : [])] : [];
}

/** @type {(state: State) => Note[]} */
function aboutTheHand(state) {
  const reading = scores.readingOf(state);
  const sum = state.keypad.typed.includes("+") ? scores.typedSum(state) : NaN;
  if (sum) return [plain(_("That makes %(points)s.", { points: sum }))];
  const counts = reading?.refusal?.counts?.map((each, at) => choice(countLabel(each), "count", at));
  if (counts) return [bad(_("That can be read in more than one way. Which is it?"), counts)];
  if (reading) return [reading.refusal ? bad(reading.refusal.message) : plain(reading.words)];
  const isUnread = state.failure && scores.pointsOf(state) === "?";
  return isUnread ? [plain(_("These cards will be counted when Baashek answers."))] : [];
}

/** @type {(state: State) => Note[]} */
function refusals({ outbox, round, keypad }) {
  return outbox.entries.flatMap(({ seat, refusal, shown }) => {
    if (!refusal || keypad.hands[seat]) return [];
    const [{ message, dispute }, name] = [refusal, round.players[seat]?.short];
    const drop = choice(_("Drop that entry"), "drop", seat);
    const mine = dispute?.mine ?? (shown || _("blank"));
    const use = choice(_("Use %(score)s", { score: mine }), "insist", seat);
    if (dispute) {
      const keep = choice(_("Keep %(score)s", { score: dispute.theirs }), "drop", seat);
      return bad(message, [keep, use]);
    }
    if (refusal.isOfOldDeal) return bad(`${name}: ${message}`, [drop, use]);
    const isHere = round.seats.includes(seat);
    if (refusal.mayKeep && isHere) {
      const change = keypad.picked === seat ? [] : [choice(_("Change it"), "name", seat)];
      return bad(`${name}: ${message}`, [choice(_("Keep it"), "anyway", seat), ...change]);
    }
    return bad(`${name}: ${message}`, isHere ? [] : [drop]);
  });
}

/** While nothing can be sent, `whyNotSent` says it. @type {(state: State) => Note[]} */
const aboutSavingAgain = (state) =>
  state.outbox.mustSaveAgain && !state.round.closed && !(state.failure && isWaiting(state))
    ? [bad(SAVE_AGAIN)]
    : [];

/** @type {(state: State) => Note[]} */
function aboutSending(state) {
  const { round, failure, keypad } = state;
  const theirs = round.scores[keypad.picked ?? -1];
  if (failure && isWaiting(state)) {
    const notSaved = failure.isGone ? _("Scores not saved.") : _("Not saved yet.");
    return [bad(`${notSaved} ${whyNotSent(state)}`)];
  }
  if (failure?.isGone) return [bad(GONE.here)];
  if (failure && round.correcting) return [plain(whyNotSent(state))];
  if (failure)
    return [plain(_("Baashek cannot be reached. You can score, and the phone sends it later."))];
  if (round.closed && keypad.picked !== null) {
    return [bad(_("Another phone has saved this round. Finish this score to compare it."))];
  }
  const isNew =
    theirs && theirs.token !== keypad.replaces && !scores.entryOf(state, keypad.picked ?? -1);
  if (!isNew) return [];
  return [bad(_("Another phone has just entered “%(score)s”.", { score: theirs.points }))];
}

/** Gin and Rumino are scored by one tap, which may have been a slip. @type {(state: State) => string} */
function aboutTheCall(state) {
  const { seat = -1, call = "" } = scores.caller(state) ?? {};
  if (state.lastTap?.step !== "call" || !state.round.keys.calls[call]) return "";
  const name = state.round.players[seat]?.short;
  return call === "gin"
    ? _("%(name)s went gin. If not, tap Who ended?", { name })
    : _("%(name)s has a Rumino. If not, tap Who ended?", { name });
}

/** The other ways to save a correction that bears on the open round. @type {(round: Round) => Choice[]} */
function timings({ preview, isUnderWay }) {
  if (preview.only_moves_deal)
    return [choice(_("Save: the cards are already dealt"), "save", "next_round")];
  const plays = choice(_("Save: dealt in, so they play this round"), "save", "this_round");
  const waits = choice(_("Save: left out of the deal, so they wait"), "save", "next_round");
  return isUnderWay ? [plays] : [plays, waits];
}

/** @type {(state: State) => Note[]} */
function aboutTheRound(state) {
  const { round, keypad, outbox } = state;
  const player = round.players[keypad.picked ?? -1];
  const toChange = aboutTheSpareKey(state).length ? "" : _("Tap a name to change its score.");
  const afresh = _("The round was dealt again, so its scores start afresh.");
  const news = aboutTheCall(state) || (keypad.wasRedealt ? afresh : "");
  const toMark = scores.seatsToAsk(state).length ? _("Tap each who did, and then save.") : "";
  const hint = news || toMark || (player?.hint ?? toChange);
  const hints = [plain(hint), ...(player?.warning && !news ? [bad(player.warning)] : [])];
  if (isWaiting(state) || round.closed) return hints;
  const { ready, fates, ending, doubt, problem, several_ended } = round.preview;
  const isAgreed = keypad.stalled && !scores.caller(state);
  const outcome = fates ? [bad(fates, asksWhen(state) ? timings(round) : [])] : [];
  if (doubt && !isAgreed) {
    const asItLies = round.keys.calls.gin ? _("Score it as it lies") : _("Yes, nobody went out");
    const yes = several_ended ? _("Keep it and save") : asItLies;
    const choices = ready && keypad.picked === null ? [choice(yes, "save", "as_it_lies")] : [];
    return [bad(outbox.refusal ? `${_("Not saved.")} ${doubt}` : doubt, choices), ...outcome];
  }
  if (outbox.refusal) return [bad(`${_("Not saved.")} ${outbox.refusal}`)];
  if (problem) return [bad(problem)];
  return keypad.picked === null
    ? [...outcome, plain((toMark ? `${hint} ${ending}` : `${ending} ${hint}`).trim())]
    : [...hints, ...outcome].slice(-2);
}
