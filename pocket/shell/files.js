// Gives the player a file: through the share sheet where that takes files, or else as a download.
// The sheet comes first, since a download can fail without a word on an iPhone's home screen.

// Long enough for a browser that first asks where to put the file.
const KEEP_ADDRESS_MS = 10 * 60 * 1000;

/** A second tap brings the same file again. */
let isBusy = false;

/**
 * Whether the file is known to be saved. Nothing tells a page what became of a download, so the
 * player is asked where it matters.
 * @param {File} file
 */
export async function saveFile(file, { mustKnow = false } = {}) {
  if (isBusy) return false;
  isBusy = true;
  try {
    const way = navigator.canShare?.({ files: [file] }) ? await share(file) : "download";
    if (way !== "download") return way === "shared";
    download(file);
    return mustKnow && (await ask("downloaded", file)) === "saved";
  } finally {
    isBusy = false;
  }
}

/** "shared", "download" if that is to be done instead, or "" for neither. @param {File} file */
async function share(file) {
  // The sheet opens only just after a tap, and years of games take seconds to export.
  let choice = navigator.userActivation?.isActive ? "share" : await ask("unsaved", file);
  while (choice === "share") {
    try {
      await navigator.share({ files: [file] });
      return "shared";
    } catch (error) {
      // Chrome refuses some kinds of file only now. A sheet that was closed may have had no
      // place to keep one.
      const wasClosed = error instanceof DOMException && error.name === "AbortError";
      choice = wasClosed ? await ask("unsaved", file) : "download";
    }
  }
  return choice;
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

/** The value of the button that was tapped. @type {(name: string, file: File) => Promise<string>} */
async function ask(name, file) {
  const question = /** @type {HTMLDialogElement} */ (document.getElementById(`shell-${name}`));
  const label = /** @type {HTMLElement} */ (question.querySelector("[data-file]"));
  label.textContent = file.name;
  question.returnValue = "";
  question.showModal();
  await new Promise((resolve) => (question.onclose = resolve));
  return question.returnValue;
}
