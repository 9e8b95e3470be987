// The score screen at its own address, for a correction or a direct link. It takes the place of
// the plain form, which stays in sight wherever the scripts do not start.
import { goTo } from "../page/connection.js";
import { failureOf } from "./exchange.js";
import { isFinished, isTrial } from "./outbox.js";
import { opened } from "./picking.js";
import { show } from "./screen.js";
import { senderFor } from "./sending.js";
import { named } from "./steps.js";

/** @param {HTMLElement} form */
export function startInPlaceOf(form) {
  /** @type {Round} */
  const round = JSON.parse(form.dataset.round ?? "");
  const sender = senderFor(round);
  const seat = Number(new URLSearchParams(location.search).get("seat") ?? NaN);
  const isTapped = round.seats.includes(seat);
  // Taken out of the address, so that a reload is not mistaken for another tap on the sheet.
  history.replaceState(null, "", location.pathname);
  // A correction that was tried and walked away from must not ride along with this one.
  if (isTapped && isTrial(sender.state)) sender.forget();
  show(
    sender,
    () => leave(sender),
    (state) => {
      if (isTapped) return named(state, seat);
      return round.correcting && state.keypad.picked !== null ? state : opened(state);
    },
  );
  form.parentElement?.replaceChildren();
}

/** @param {import("./sending.js").Sender} sender */
async function leave(sender) {
  const { state } = sender;
  if (state.round.correcting && !isFinished(state)) sender.forget();
  const go = () => goTo(state.round.wayOut, isFinished(state));
  if (await go()) return;
  sender.change((now) => ({ ...now, failure: failureOf(null) }));
  // Unless the player has gone on scoring meanwhile.
  const goLater = () => sender.state.lastTap === state.lastTap && go();
  document.addEventListener("reachable", goLater, { once: true });
}
