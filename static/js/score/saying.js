// What the screen says of a round in one sentence. The server reads it, and steps.js enters it.
import { _ } from "../page/language.js";
import { CALL_WORDS, scoreOf } from "./scores.js";

/** @type {(state: State) => string} */
export const saidText = ({ keypad }) => (keypad.isSaying && keypad.said?.trim()) || "";

/** The last reading stays in sight while more text arrives. @type {(state: State) => SaidRound | undefined} */
const lastRead = (state) => (saidText(state) ? state.saidRound : undefined);

/** The reading, if it is of this very text and these scores. @type {(state: State) => SaidRound | undefined} */
export function saidNow(state) {
  const read = lastRead(state);
  return read?.text === saidText(state) && read.moment === state.round.moment ? read : undefined;
}

/** One line a player. @param {State} state */
export function saidLines(state) {
  const read = lastRead(state);
  return state.round.seats.map((seat) => {
    const [said, entered] = [read?.scores[seat], scoreOf(state, seat)];
    const faults = (read?.faults ?? []).filter((fault) => fault.seat === seat);
    const warnings = faults.map(({ message }) => message);
    if (said?.doubt) warnings.push(said.doubt);
    if (said && entered && (said.points !== entered.points || said.call !== entered.call)) {
      const { points, call } = entered;
      const score = call ? `${points} (${CALL_WORDS[call]})` : points;
      warnings.push(_("This replaces %(score)s, which is already entered.", { score }));
    }
    const player = state.round.players[seat];
    return { player, picture: said?.picture ?? "", points: (said ?? entered)?.points, warnings };
  });
}

/** @type {(state: State) => Pick<Note, "text" | "isBad">[]} */
export function saidNotes(state) {
  const bad = (/** @type {string} */ text) => ({ text, isBad: true });
  const [read, isSaveTapped] = [lastRead(state), state.lastTap?.step === "saveSaid"];
  if (!saidText(state)) return isSaveTapped ? [bad(_("Say or type the scores first."))] : [];
  if (state.failure && !saidNow(state))
    return [bad(_("Baashek cannot be reached, so this is not read yet. The text is kept."))];
  const unused = (read?.faults ?? []).filter(({ seat }) => seat === null);
  const notes = unused.map(({ message }) => bad(message));
  if (isSaveTapped) notes.unshift(bad(_("Not saved yet. Check the scores, and tap Save round.")));
  if (state.round.closed)
    return [
      ...notes,
      bad(_("Another phone has saved this round. Save round compares the scores.")),
    ];
  const { problem = "", doubt = "", fates = "", ending = "" } = read?.preview ?? {};
  const preview = [...[problem, doubt, fates].map(bad), { text: ending, isBad: false }];
  return [...notes, ...preview].filter(({ text }) => text);
}
