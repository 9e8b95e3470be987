// The second tap of a double tap would land on whatever the first one brought up, even on the next
// page: Play again lies where Save round did. So for a moment a cover lies where the button was.
import { keep, recall } from "./memory.js";

const MOMENT_MS = 350;
// In a list of games the next row slides under the finger, and a double tap can be slow.
// So does Save round under Keep it.
const LONG_MOMENT_MS = 1000;
// A page that comes later than this was not brought up by the tap.
const ANSWER_MS = 10_000;

/** @param {{place: Record<string, string>, ms: number}} tapped */
function cover({ place, ms }) {
  const lid = Object.assign(document.createElement("div"), { className: "just-tapped" });
  Object.assign(lid.style, place);
  document.body.append(lid);
  lid.animate(null, ms).onfinish = () => lid.remove();
}

/** @param {Element} control */
export function guard(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  const place = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  const ms = control.closest(".game .action, [data-step=anyway]") ? LONG_MOMENT_MS : MOMENT_MS;
  keep("tapped", { place, ms, at: Date.now() });
  cover({ place, ms });
}

/** What the last tap asked for has only now come, so its moment starts again. */
export function guardAgain() {
  const tapped = recall("tapped");
  keep("tapped", null);
  if (tapped && Date.now() - tapped.at < ANSWER_MS) cover(tapped);
}

// A plain button acts in the page, and may be meant twice. Its own script guards it if not.
document.addEventListener(
  "click",
  ({ target }) => {
    const control = target instanceof Element && target.closest("a, button:not([type=button])");
    if (control && !control.closest(".keys")) guard(control);
  },
  true,
);
guardAgain();
