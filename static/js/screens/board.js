// The board moves on to a game that starts while it is open, once the result has had its time.
// Someone who opens an old game's link has come to look at it, and is only offered Join.
const RESULT_SECONDS = 10;

const offer = () => document.getElementById("join")?.dataset.offer;
let known = offer();
let seconds = 0;

setInterval(() => {
  if (document.hidden) return;
  seconds = document.getElementById("result") ? seconds + 1 : 0;
  if (seconds < RESULT_SECONDS || offer() === known) return;
  // Should the link not open, it is tried again after another wait.
  seconds = 0;
  document.getElementById("join")?.click();
}, 1000);

// Back returns to the result, to stay.
addEventListener("pagehide", () => (known = offer()));
