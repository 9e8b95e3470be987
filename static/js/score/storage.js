// Each round's state is kept in localStorage under its address, where every tab can see it.
import { _, language } from "../page/language.js";

const PREFIX = "scores:";
const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

/** @type {(address: string) => string | null} */
export function storedText(address) {
  try {
    return localStorage.getItem(PREFIX + address);
  } catch {
    return null;
  }
}

/** @type {(text: string | null) => (Kept & {isOld: boolean}) | null} */
export function parse(text) {
  const kept = text && JSON.parse(text);
  if (!kept) return null;
  const isOld = Date.now() - kept.at > MONTH_MS;
  return { ...((kept.language ?? "en") === language ? kept : reworded(kept)), isOld };
}

/** Without the words of the language that the phone has left. The server's next answer brings new ones. @type {(kept: Kept) => Kept} */
function reworded({ round, outbox, keypad }) {
  const [message, sitsOut] = [_("Check the scores."), _("sits out")];
  /** @type {(entries: Entry[]) => Entry[]} */
  const afresh = (entries) =>
    entries.map((entry) => ({
      ...entry,
      shown: entry.sitsOut ? sitsOut : entry.shown,
      refusal: entry.refusal && { message },
    }));
  const { entries, batch, offer } = outbox;
  for (const player of Object.values(round.players)) player.hint = player.warning = "";
  for (const score of Object.values(round.scores)) if (score.sitsOut) score.points = sitsOut;
  round.preview = { ready: false, fates: "", ending: "", doubt: "", problem: "" };
  round.game.title = "";
  return {
    round: { ...round, errors: {}, refusal: "", late: round.late && message },
    keypad,
    outbox: {
      ...outbox,
      entries: afresh(entries),
      batch: batch && { ...batch, entries: afresh(batch.entries) },
      refusal: "",
      offer: offer && message,
    },
  };
}

/** False if the browser refuses. @type {(address: string, kept: Kept | null) => boolean} */
export function store(address, kept) {
  try {
    if (kept === null) localStorage.removeItem(PREFIX + address);
    else {
      const { round, outbox, keypad } = kept;
      localStorage.setItem(
        PREFIX + address,
        JSON.stringify({ round, outbox, keypad, language, at: Date.now() }),
      );
    }
    return true;
  } catch {
    return false;
  }
}

/** @type {() => string[]} */
export function storedAddresses() {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}
