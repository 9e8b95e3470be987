// What every page does.
import "./page/double-tap.js";
import { isLeaving } from "./page/connection.js";
import { follow } from "./page/follow.js";
import "./page/forms.js";
import { showMe } from "./page/me.js";
import { recall } from "./page/memory.js";
import { showScoresOnly } from "./page/scores-only.js";
import { startInPlaceOf } from "./score/own-page.js";
import { startOnTheTable } from "./score/table.js";
import { sendWhatWaits } from "./score/waiting.js";

const { body } = document;
const { game, printAddress } = body.dataset;
const main = () => /** @type {HTMLElement} */ (document.getElementById("main"));
const isLive = main().hasAttribute("hx-get");

function dress() {
  showMe();
  showScoresOnly();
  // Most phones never speak, and need not fetch it. A page with the switch loads it itself.
  if (recall("speech")) import("./screens/speech.js").then(({ speak }) => speak());
}

// The score screen asks for its own news while it covers the page.
if (isLive && !("alone" in body.dataset))
  follow(
    () => isLeaving() || body.classList.contains("scoring") || htmx.trigger(main(), "refresh"),
  );
document.addEventListener("htmx:after:swap", dress);
dress();

// Back must show the game as it is now, not as it was left. A live page sees to that by itself.
addEventListener("pageshow", (event) => event.persisted && !isLive && location.reload());

// A browser prints the address in the footer, and this one can write.
if (game) {
  let address = "";
  addEventListener("beforeprint", () => {
    address ||= location.href;
    history.replaceState(history.state, "", printAddress);
  });
  addEventListener("afterprint", () => {
    history.replaceState(history.state, "", address);
    address = "";
  });
}

// Where this is never reached, or htmx is missing, every page keeps its plain form.
function start() {
  const plainForm = document.getElementById("plain-form");
  sendWhatWaits();
  if (plainForm) startInPlaceOf(plainForm);
  if (!("htmx" in window)) return;
  if (document.getElementById("score-round")) startOnTheTable();
  document.documentElement.classList.add("scripted");
}

start();
