// What a key of a real keyboard means, wherever on the screen the focus is.
import { hand, hasTyped, isCounting } from "./scores.js";

/** The step and its value, for one character, Backspace or Enter. @type {(state: State, key: string) => [string, string]} */
export function meaningOf(state, key) {
  const { picked, typed, isTypingCards } = state.keypad;
  if (key === "Backspace") return ["erase", ""];
  if (key === "Enter") {
    if (picked === null) return ["save", "yes"];
    return isCounting(state) && !hasTyped(state) ? ["done", String(picked)] : ["enter", ""];
  }
  if (!isCounting(state)) return ["points", typed + key];
  return ["cards", hand(state) + (hand(state) && !isTypingCards ? ", " : "") + key];
}
