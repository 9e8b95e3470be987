// The new-game form. Each tap is written into the form at once and the server redraws the
// line-up and the rules' summary, so quick taps on a slow link all count. The tab keeps a copy, for
// after a reload.
import { isBounce, whenAndWhere } from "../page/tap.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-game"));
const SECOND_TAP_MS = 250;
const KEPT_AS = "line-up";
const LINE_UP_FIELDS = ["player", "remove", "earlier", "deals"];
const FRESH_FIELDS = ["csrf_token", "submission", "time_zone"];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @param {string} name
 * @param {string} value
 */
function addToLineUp(name, value) {
  const input = Object.assign(document.createElement("input"), { type: "hidden", name, value });
  document.getElementById("line-up")?.append(input);
}

function clearLineUp() {
  form.querySelectorAll("input[name=player]").forEach((it) => it.remove());
}

function redraw() {
  keep();
  form.dispatchEvent(new Event("edit"));
}

/** Each game has its own limit, buying back and stakes, which wait for its return. */
const setFor = new Map();
let shownGame = "";

/** @type {(game: string) => Record<string, string>} */
const remembered = (game) =>
  JSON.parse(
    form.querySelector(`[name=game][value="${game}"]`)?.getAttribute("data-remembered") ?? "{}",
  );

/** @param {HTMLInputElement} choice */
function showRulesOf(choice) {
  const shown = Object.keys(remembered(shownGame)).map((name) => [name, field(name).value]);
  setFor.set(shownGame, shown);
  shownGame = choice.value;
  for (const [name, value] of setFor.get(shownGame) ?? Object.entries(remembered(shownGame)))
    field(name).value = value;
}

function keep() {
  const fields = [...new FormData(form)].filter(([name]) => !FRESH_FIELDS.includes(name));
  try {
    sessionStorage.setItem(KEPT_AS, JSON.stringify({ after: form.dataset.after, fields }));
  } catch {
    // With storage full or switched off, the form only forgets on a reload.
  }
}

/**
 * What was kept, unless a game has started since: then the line-up has been used.
 * @returns {[string, string][]}
 */
function kept() {
  try {
    const copy = JSON.parse(sessionStorage.getItem(KEPT_AS) ?? "null");
    return copy?.after === form.dataset.after ? copy.fields : [];
  } catch {
    return [];
  }
}

function restore() {
  // The address names the game after a family's own rules have been kept.
  const isAsked = new URLSearchParams(location.search).has("game");
  const itsOwn = isAsked ? ["game", ...Object.keys(remembered(field("game").value))] : [];
  const fields = kept().filter(([name]) => !itsOwn.includes(name));
  // What was kept takes the place of the last game's players.
  if (fields.length) clearLineUp();
  for (const [name, value] of fields) {
    if (LINE_UP_FIELDS.includes(name)) addToLineUp(name, value);
    else if (field(name)) field(name).value = value;
  }
  if (isAsked) history.replaceState(null, "", location.pathname);
  form
    .querySelector("#more-games [name=game]:checked")
    ?.closest("details")
    ?.setAttribute("open", "");
  if (!fields.length) return;
  // htmx starts on a timer, so it may or may not be listening yet.
  form.addEventListener("htmx:after:init", redraw, { once: true });
  redraw();
}

// A chip moves when it is tapped, so a second tap would land on whichever takes its place.
/** @type {import("../page/tap.js").Touched | null} */
let lastChip = null;
form.addEventListener("click", (event) => {
  if (!(/** @type {Element} */ (event.target).closest("#line-up button"))) return;
  const tap = { key: String(event.timeStamp), ...whenAndWhere(event) };
  if (isBounce(lastChip, tap, SECOND_TAP_MS)) event.preventDefault();
  else lastChip = tap;
});

form.addEventListener("submit", (event) => {
  const { name, value, tabIndex } = /** @type {HTMLButtonElement} */ (event.submitter);
  if (name === "start") return;
  event.preventDefault();
  const typedIn = document.activeElement;
  if (name === "clear") {
    clearLineUp();
  } else if (name !== "add") {
    addToLineUp(name, value);
  } else if (tabIndex < 0 && typedIn instanceof HTMLInputElement && typedIn !== field("name")) {
    // Enter in any other box adds nobody.
    typedIn.blur();
  } else {
    addToLineUp("player", field("name").value);
    field("name").value = "";
    field("name").focus();
  }
  redraw();
});

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.name === "name") return;
  if (target.name === "game") showRulesOf(target);
  redraw();
});
form.addEventListener("input", keep);

form.addEventListener("htmx:after:swap", () => {
  const refusal = form.querySelector("[data-refused]");
  // A refused name goes back into its box.
  field("name").value ||= refusal?.getAttribute("data-refused") ?? "";
  // The keyboard leaves little room, and the box may have pushed the new name off the top.
  if (document.activeElement === field("name"))
    (refusal ?? form.querySelector("#seated li:last-child"))?.scrollIntoView({ block: "nearest" });
  keep();
});

field("time_zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
// The answer to a Start game that was sent before the scripts had come already holds everything.
if (!form.hasAttribute("data-posted")) restore();
shownGame = field("game").value;
keep();
