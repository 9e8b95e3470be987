// The messages above the keys: what is wrong, what is not saved, and what saving will do.
import { notSavedYet } from "./draft.js";
import { control, make } from "./trouble.js";

let drawn = "";

export function drawNotes(element, round, act) {
  const notes = notesFor(round, act);
  // Drawing the same notes again would take a button from under a thumb.
  const words = JSON.stringify(notes);
  if (words === drawn) return;
  drawn = words;
  element.replaceChildren(...notes.map(note));
}

function notesFor(round, act) {
  const { draft, state, errors } = round;
  const bad = (text, choices) => ({ kind: "bad", text, choices });
  if (round.nudge) return [bad(round.nudge)];
  if (draft.held) return [bad(notSavedYet(draft.held))];
  if (state.closed) return [bad("Another phone has saved this round. Finish this hand to compare it.")];
  const refused = Object.entries(errors).filter(([seat]) => Number(seat) !== round.typing);
  if (refused.length) {
    return refused.map(([seat, { message, dispute }]) => {
      const [drop, insist] = [act(() => round.drop(Number(seat))), act(() => round.insist(seat))];
      if (!dispute) return bad(`${draft.mine[seat]?.name}: ${message}`, [["Drop that entry", drop]]);
      return bad(message, [[`Keep ${dispute.theirs}`, drop], [`Use ${dispute.mine}`, insist]]);
    });
  }
  const { ready, fates, ending, doubt, problem } = state.preview;
  const notes = fates || ending ? [{ kind: fates ? "bad" : "plain", strong: fates, text: ending }] : [];
  const isAgreed = round.screen.stalled && !round.caller;
  if (doubt && !isAgreed) {
    const yes = document.getElementById("ask") ? "Score it as it lies" : "Yes, nobody went out";
    return [...notes, bad(doubt, ready ? [[yes, act(() => round.save(true))]] : [])];
  }
  return problem || draft.data.refusal ? [bad(problem || draft.data.refusal)] : notes;
}

function note({ kind, strong, text, choices }) {
  const [box, words] = [make("div", { className: `note ${kind}` }), make("p")];
  if (strong) words.append(make("strong", { textContent: strong }), " ");
  words.append(text);
  box.append(words);
  if (choices?.length) box.appendChild(make("div", { className: "pair" })).append(...choices.map(control));
  return box;
}
