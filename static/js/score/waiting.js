// Sends the scores that are waiting on this phone from whichever page is open, and says in a
// banner what became of any that did not go in.
import { goTo, isLeaving } from "../page/connection.js";
import { follow } from "../page/follow.js";
import { _ } from "../page/language.js";
import { trouble } from "../page/trouble.js";
import { gameOf, GONE } from "./exchange.js";
import { whyNotSent } from "./notes.js";
import { holdsAnything, isTrial, isWaiting, withOutbox } from "./outbox.js";
import { eventsOf, listeners, senderFor, senders } from "./sending.js";
import { parse, store, storedAddresses, storedText } from "./storage.js";

/** @typedef {import("./sending.js").Sender} Sender */

// A link that no longer works is tried only now and then, in case its game is restored.
const POLLS_BETWEEN_TRIES = 30;
const { game = "", gameId, health = "" } = document.body.dataset;
const FOLDER = health.replace(/[^/]*$/, "");

/** @type {(state: State) => boolean} */
const isOwed = (state) => holdsAnything(state) && !isTrial(state);

/** @type {(round: Round) => string} */
const where = ({ game, number }) =>
  game.title
    ? _("%(game)s, round %(number)s", { game: game.title, number })
    : _("Round %(number)s", { number });

/** `Rumino, round 3 (Ann 4, Bo 20)` @type {(state: State) => string} */
function described({ round, outbox }) {
  const scores = outbox.entries.map(
    ({ seat, shown }) => `${round.players[seat]?.name} ${shown || _("blank")}`,
  );
  const who = scores.length ? scores : round.seats.map((seat) => round.players[seat]?.name);
  return `${where(round)} (${who.join(", ")}).`;
}

/** @type {(from: Sender, round: Partial<Round>, outbox: Partial<Outbox>) => void} */
function handOver(from, round, outbox) {
  const to = senderFor({ ...from.state.round, moment: "", closed: false, late: "", ...round });
  const moved = { ...from.state.outbox, batch: null, changed: true, ...outbox };
  to.change((state) => {
    // What was entered under the new address is newer, and keeps its place.
    const own = state.outbox.entries;
    const entries = [
      ...moved.entries.filter((old) => !own.some((each) => each.seat === old.seat)),
      ...own,
    ];
    return withOutbox(state, { ...moved, entries, batch: state.outbox.batch });
  });
  from.forget();
}

/** @param {Sender} sender */
function offerAsCorrection(sender) {
  const { round, outbox } = sender.state;
  const address = round.correction ?? "";
  const entries = outbox.entries.map((entry) => ({
    ...entry,
    replaces: round.scores[entry.seat]?.token ?? "",
    refusal: undefined,
  }));
  handOver(
    sender,
    { address, correcting: true },
    { entries, save: null, refusal: "", offer: round.late },
  );
  goTo(address);
}

/** @type {(sender: Sender) => [string, ...import("../page/trouble.js").Action[]]} */
function news(sender) {
  const { state } = sender;
  const { round, outbox, failure } = state;
  /** @type {(label: string) => import("../page/trouble.js").Action} */
  const forget = (label) => [label, () => sender.forget()];
  const forgetThem = forget(_("Forget them"));
  // Another game's troubles wait for its own pages, and for those of no game.
  if (!isOwed(state) || (gameId && round.game.id !== gameId)) return [""];
  const notSaved = `${described(state)} ${_("Not saved.")}`;
  // The server's words about late scores list them already.
  const late = (/** @type {string} */ words) => `${where(round)}. ${words}`;
  if (failure?.isGone) {
    const address = round.address.replace(gameOf(round.address), game);
    if (!game || address === round.address) return [`${notSaved} ${whyNotSent(state)}`, forgetThem];
    const carry = () => handOver(sender, { address }, {});
    return [`${described(state)} ${GONE.moved}`, [_("Carry them over"), carry], forgetThem];
  }
  if (outbox.offer && !outbox.save)
    return [
      late(outbox.offer),
      [_("Review as a correction"), round.address],
      forget(_("Keep what was saved")),
    ];
  if (isWaiting(state))
    return [failure ? `${described(state)} ${_("Not saved yet.")} ${whyNotSent(state)}` : ""];
  if (round.late && !round.correction)
    return [late(`${round.late} ${_("They go in by themselves if it comes.")}`), forgetThem];
  if (round.late)
    return [
      late(round.late),
      [_("Review as a correction"), () => offerAsCorrection(sender)],
      forget(_("Keep what was saved")),
    ];
  const reason = outbox.entries.find((entry) => entry.refusal)?.refusal?.message ?? outbox.refusal;
  return [`${notSaved} ${reason}`, [_("Open the scores"), round.address], forgetThem];
}

listeners.add((sender) => {
  const [message, ...actions] = news(sender);
  trouble(sender.state.round.address, message, actions);
});

let isFormInUse = false;
for (const type of ["click", "input"])
  addEventListener(type, ({ target }) => {
    isFormInUse ||= target instanceof Element && target.closest("form") !== null;
  });

/** A page that follows no game was drawn before these scores went in. @param {Sender} sender */
function redrawOnceSent(sender) {
  const before = eventsOf(sender.state.round);
  listeners.add(function redraw({ state }) {
    if (state !== sender.state || isWaiting(state)) return;
    listeners.delete(redraw);
    const keepsItselfNew = document.querySelector("#main[hx-get], #scoring");
    if (eventsOf(state.round) > before && !keepsItselfNew && !isFormInUse && !isLeaving())
      location.reload();
  });
}

export function sendWhatWaits() {
  // Another Baashek on this host shares the storage, and sends its own scores.
  for (const address of storedAddresses().filter((each) => each.startsWith(FOLDER))) {
    const kept = parse(storedText(address));
    if (kept && holdsAnything(kept) && !isTrial(kept)) {
      const sender = senderFor(kept.round);
      if (isWaiting(kept)) redrawOnceSent(sender);
      sender.change((state) => state);
    } else if (kept?.isOld) store(address, null);
  }
}

let polls = 0;
follow(() => {
  polls += 1;
  for (const sender of senders.values()) {
    const isDue = !sender.state.failure?.isGone || polls % POLLS_BETWEEN_TRIES === 0;
    if (isOwed(sender.state) && isDue) sender.poll();
  }
});
