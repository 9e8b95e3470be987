// Share: the result as a picture and as text. Plain http has no share sheet and no clipboard API.
import { make } from "../page/trouble.js";
import { drawResult, resultAsText } from "./result-card.js";

/** @type {(name: string) => HTMLElement} */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`share-${name}`));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("share"));
const picture = /** @type {HTMLImageElement} */ (part("picture"));
const text = /** @type {HTMLTextAreaElement} */ (part("text"));

/** @type {File[]} */
let files = [];

async function fill() {
  text.value = resultAsText();
  text.rows = text.value.split("\n").length + 1;
  showCopied(false);
  /** @type {Blob | null} */
  const png = await new Promise((done) => drawResult().toBlob(done, "image/png"));
  const [title = ""] = document.title.split(" · ");
  const name = title.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").toLowerCase();
  files = png ? [new File([png], `${name}.png`, { type: png.type })] : [];
  URL.revokeObjectURL(picture.src);
  if (png) picture.src = URL.createObjectURL(png);
  for (const each of ["hint", "picture", "download"]) part(each).hidden = !png;
  part("failed").hidden = Boolean(png);
  part("send").hidden = !(png && navigator.canShare?.({ files }));
}

// A sheet that is closed, or that fails, leaves the other ways on the screen.
const send = () => navigator.share({ files, text: text.value }).catch(() => {});

function download() {
  const [file] = files;
  // The pocket edition's shell saves every file itself.
  const offer = new CustomEvent("save-file", { detail: file, cancelable: true });
  if (file && document.dispatchEvent(offer)) {
    make("a", { href: picture.src, download: file.name }).click();
  }
}

function copy() {
  text.select();
  text.setSelectionRange(0, text.value.length);
  showCopied(document.execCommand("copy"));
}

/** @param {boolean} isCopied */
function showCopied(isCopied) {
  part("copy").firstElementChild?.toggleAttribute("hidden", isCopied);
  part("copy").lastElementChild?.toggleAttribute("hidden", !isCopied);
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-share]"))) return;
  await fill();
  if (dialog.open) return;
  dialog.showModal();
  if (!part("send").hidden) send();
});
addEventListener("htmx:after:swap", () => dialog.open && text.value !== resultAsText() && fill());
part("send").onclick = send;
part("download").onclick = download;
part("copy").onclick = copy;
part("close").onclick = () => dialog.close();
