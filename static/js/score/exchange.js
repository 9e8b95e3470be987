// All that the score screen says to the server. The answers are in types.d.ts.
//
// GET ROUND?v=MOMENT gives a Round, or nothing while the game is still at that moment.
// POST ROUND sends a Batch as the fields of the plain form, and gives a Round:
//   csrf_token, submission
//   sSEAT-points, sSEAT-cards, sSEAT-call, sSEAT-sits_out
//   sSEAT-kept, the points that Keep it was tapped for
//   sSEAT-down = yes or no, at their own pace
//   sSEAT-faces, the faces that the cards are written in
//   sSEAT-seen, the token of the score to replace
//   sSEAT-redeals, which deal of the round it is for
//   save (or correct) = yes, as_it_lies, this_round or next_round
//   timing-round = the open round, which a correction's this_round or next_round speaks of
//   shown-SEAT, the tokens that Save was tapped on, and empty for a blank
//   asked-SEAT, who did not go down unless that is known by now
// GET GAME/count?cards=TEXT&written=TEXT&round=NUMBER gives a Reading, and stores nothing.
// GET GAME/said?text=TEXT&seat=SEAT&seat=SEAT gives a SaidRound, and stores nothing.
// Any other status comes with {error: a sentence}.
import { WHAT_TO_CHECK, fetchWithin } from "../page/connection.js";
import { _ } from "../page/language.js";

const PATIENCE_MS = 6000;

// What is said of a game that is not found. A phone that plays alone has no links.
const DELETED = _("The game has been deleted.");

export const GONE =
  "alone" in document.body.dataset
    ? {
        here: DELETED,
        elsewhere: DELETED,
        moved: _("Not saved, since the game was imported anew."),
      }
    : {
        here: _("The game's link no longer works. Ask for its new one."),
        elsewhere: _("The game's link no longer works. Open its new link to carry them over."),
        moved: _("Not saved, since its link no longer works."),
      };

class Unanswered extends Error {
  constructor(reason = WHAT_TO_CHECK, status = 0) {
    super(reason);
    this.status = status;
  }
}

/** @type {(error: unknown) => Failure} */
export function failureOf(error) {
  const { message, status } = error instanceof Unanswered ? error : new Unanswered();
  return { reason: message, isGone: status === 404 };
}

/** @type {(address: string, body?: URLSearchParams) => Promise<any>} */
async function ask(address, body) {
  const options = { method: body ? "POST" : "GET", body, headers: { Accept: "application/json" } };
  const response = await fetchWithin(PATIENCE_MS, address, options);
  const text = await response.text();
  if (response.ok && !text) return null;
  const answer = JSON.parse(text);
  if (!response.ok) throw new Unanswered(answer.error, response.status);
  return answer;
}

/** @type {(round: Round) => Promise<Round | null>} */
export const askForNews = ({ address, moment }) => ask(`${address}?v=${moment}`);

/** @type {(address: string) => string} */
export const gameOf = (address) => address.replace(/\/\w+\/\d+$/, "");

/** @type {(round: Round, cards: string, written: string, whole: boolean) => Promise<Reading>} */
export const askForReading = ({ address, number }, cards, written, whole) =>
  ask(
    `${gameOf(address)}/count?round=${number}&${new URLSearchParams({ cards, written, ...(whole && { whole: "yes" }) })}`,
  );

/** @type {(round: Round, text: string) => Promise<SaidRound>} */
export async function askForSaidRound({ address, seats, moment }, text) {
  const query = new URLSearchParams([["text", text], ...seats.map((seat) => ["seat", `${seat}`])]);
  return { ...(await ask(`${gameOf(address)}/said?${query}`)), moment };
}

/** @type {(batch: Batch) => Fields} */
export function fieldsOf({ submission, entries, save }) {
  const fields = entries.flatMap(
    ({ seat, points, cards, call, sitsOut, kept, down, replaces, redeals, faces }) =>
      Object.entries({
        points,
        cards,
        faces: faces ?? "",
        call,
        sits_out: sitsOut ? "yes" : "",
        kept: kept ? points : "",
        down: down ? "yes" : down === false ? "no" : "",
        seen: replaces,
        redeals: String(redeals ?? ""),
      }).map(([name, value]) => [`s${seat}-${name}`, value]),
  );
  return { submission, ...Object.fromEntries(fields), ...save };
}

/** @type {(round: Round, batch: Batch) => Promise<Round>} */
export async function send({ address, csrf }, batch) {
  const post = (/** @type {string} */ token) =>
    ask(address, new URLSearchParams({ csrf_token: token, ...fieldsOf(batch) }));
  try {
    return await post(csrf);
  } catch (error) {
    // The token may have gone stale overnight.
    if (!(error instanceof Unanswered && error.status === 400)) throw error;
    return post((await ask(address)).csrf);
  }
}
