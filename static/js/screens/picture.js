// Saves the summary's result as a picture, through the share sheet where there is one.
import { drawResult } from "./result-card.js";
import { make, trouble } from "../page/trouble.js";

async function savePicture() {
  const png = await new Promise((done) => drawResult().toBlob(done, "image/png"));
  trouble("picture", png ? "" : "This browser could not draw the picture. Try Print instead.");
  if (!png) return;
  const name = document.title.split(" · ")[0].replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").toLowerCase();
  const files = [new File([png], `${name}.png`, { type: png.type })];
  // The pocket edition's shell saves every file itself.
  if (!document.dispatchEvent(new CustomEvent("save-file", { detail: files[0], cancelable: true }))) return;
  if (!navigator.canShare?.({ files })) return download(files[0]);
  // Closing the sheet is a change of mind. Any other failure leaves the download.
  await navigator.share({ files }).catch((error) => error.name === "AbortError" || download(files[0]));
}

function download(file) {
  make("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

document.addEventListener("click", ({ target }) => target.closest("[data-picture]") && savePicture());
