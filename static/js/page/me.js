// "I am Bo". It lasts an evening, and so carries over to the next game.
import { keep, recall } from "./memory.js";

const EVENING_MS = 12 * 60 * 60 * 1000;

/** @typedef {{name: string, at: number, game?: string, seat?: number, id?: number}} Said */
/** By seat. @type {() => [name: string, id: number, ...former: string[]][]} */
const people = () => JSON.parse(document.getElementById("main")?.dataset.people ?? "[]");
const game = document.body.dataset.gameId;

/** @type {(seat: number, at: number) => string | null} */
function sit(seat, at) {
  const [name = null, id] = people()[seat] ?? [];
  keep("me", name && { name, at, game, seat, id });
  return name;
}

/** The name that this phone's player has now. Within a game a seat outlasts any rename. */
export function me() {
  /** @type {Said | null} */
  const said = recall("me");
  if (!said || Date.now() - said.at >= EVENING_MS) return null;
  const all = people();
  const seat = [
    said.game === game ? said.seat : -1,
    all.findIndex(([name]) => name === said.name),
    all.findIndex((person) => person.includes(said.name) || person[1] === said.id),
  ].find((seat) => all[seat ?? -1]);
  if (seat !== undefined) return sit(seat, said.at);
  // A table that does not know the name offers "I am" again.
  return all.length ? null : said.name;
}

/** @type {(selector: string, change: (part: HTMLElement) => void) => void} */
const each = (selector, change) =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)).forEach(change);

export function showMe() {
  const name = me();
  each("[data-if-me]", (part) => (part.hidden = part.dataset.ifMe !== name));
  each("[data-if-not-me]", (part) => (part.hidden = part.dataset.ifNotMe === name));
  each("[data-if-nobody]", (part) => (part.hidden = name !== null));
  each("[data-i-am]", (key) => key.setAttribute("aria-pressed", `${key.dataset.iAm === name}`));
}

document.addEventListener("click", ({ target }) => {
  const name = /** @type {Element} */ (target).closest("[data-i-am]")?.getAttribute("data-i-am");
  if (!name) return;
  sit(name === me() ? -1 : people().findIndex((person) => person[0] === name), Date.now());
  showMe();
});
