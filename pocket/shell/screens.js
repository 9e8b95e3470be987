// The shell's screens, of which one shows at a time. The app's frame is one of them.
import { saveFile } from "./files.js";
import { _ } from "./language.js";
import { readPieces } from "./storage.js";

/** @type {(name: string) => HTMLElement} */
export const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`shell-${name}`));

/** @param {string} name */
export function show(name) {
  for (const screen of document.querySelectorAll("[data-screen]")) {
    screen.toggleAttribute("hidden", screen !== part(name));
  }
  part("offer").hidden = true;
  if (name !== "starting") showLikeness(null);
}

/** @type {(target: EventTarget, name: string) => Promise<Event>} */
export const next = (target, name) =>
  new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

/** @type {(page: Document) => Likeness} */
export function likenessOf(page) {
  const parts = [...page.querySelectorAll(".symbols, #main")];
  const rules = [...page.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  // The shell has the font already, and the font's address would be wrong from here.
  const styles = rules.map((rule) => rule.cssText).filter((css) => !css.startsWith("@font-face"));
  return {
    html: parts.map((each) => each.outerHTML).join(""),
    css: styles.join("\n"),
    language: page.documentElement.lang,
  };
}

/** @param {Likeness | null} likeness */
export function showLikeness(likeness) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(likeness?.css ?? "");
  document.adoptedStyleSheets = likeness ? [sheet] : [];
  part("likeness").innerHTML = likeness?.html ?? "";
}

export async function welcome() {
  part("home-screen").hidden = matchMedia("(display-mode: standalone)").matches;
  part("erasable").hidden = (await navigator.storage?.persisted()) ?? false;
  show("welcome");
  await next(part("begin"), "click");
}

/** @param {string} reason */
export async function showFailure(reason) {
  part("reason").textContent = reason;
  show("failed");
  part("files").replaceChildren(...(await buttonsForDatabases()));
}

export async function showFiles() {
  part("databases").replaceChildren(...(await buttonsForDatabases()));
  part("no-databases").hidden = part("databases").hasChildNodes();
  show("stored");
}

/** A computer's Baashek can restore each of them. */
async function buttonsForDatabases() {
  const pieces = await readPieces().catch(() => []);
  const paths = new Set(pieces.map(([path]) => path).filter((path) => path.endsWith(".db")));
  return [...paths].map((path) => {
    const content = pieces.filter((piece) => piece[0] === path).map((piece) => piece[2]);
    const file = new File(content, path.replace(/.*\//, ""), { type: "application/octet-stream" });
    const textContent = _("Save %(file)s", { file: file.name });
    const button = { textContent, onclick: () => saveFile(file) };
    return Object.assign(document.createElement("button"), button);
  });
}
