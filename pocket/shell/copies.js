// The offer of a copy after a game, and when the last copy was saved.
import { saveFile } from "./files.js";
import { _ } from "./language.js";
import { part } from "./screens.js";
import { keep, recall } from "./storage.js";

export const EXPORT = new URL("app/household/export.json", import.meta.url).href;
const OLD_COPY_MS = 6 * 24 * 60 * 60 * 1000;
const SECOND_TAP_MS = 500;

const frame = /** @type {HTMLIFrameElement} */ (part("app"));
let isOfferDeclined = false;

/** Years of games take seconds to export. @param {boolean} isSaving */
function showSaving(isSaving) {
  part("save").toggleAttribute("disabled", isSaving);
  part("save").textContent = isSaving ? _("Saving…") : _("Save a copy");
}

export async function offerCopy() {
  const isOld = Date.now() - ((await recall("copiedAt")) ?? 0) > OLD_COPY_MS;
  const isAfterAGame = frame.contentDocument?.querySelector("form[action$='/again']");
  part("offer").hidden = !(isOld && isAfterAGame) || isOfferDeclined;
  showSaving(false);
}

/** @param {File} exported */
export async function saveCopy(exported) {
  if (await saveFile(exported, { mustKnow: true })) await keep("copiedAt", Date.now());
  await offerCopy();
}

/** The page moves under the finger, and a second tap would land on its Undo. */
const ignoreSecondTap = () => frame.animate({ pointerEvents: ["none", "none"] }, SECOND_TAP_MS);

part("save").addEventListener("click", () => {
  showSaving(true);
  frame.contentWindow?.location.assign(EXPORT);
});
part("later").addEventListener("click", () => (part("offer").hidden = isOfferDeclined = true));
for (const name of ["offer", "unsaved", "downloaded"])
  part(name).addEventListener("click", ignoreSecondTap);
