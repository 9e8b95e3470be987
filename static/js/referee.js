// A page that is one picker: Go down, Check a hand, or entering a meld again.
import { Picker } from "./picker.js";

const form = document.querySelector("[data-picker]");

function asked() {
  const fields = new URLSearchParams(new FormData(form));
  for (const secret of ["csrf_token", "submission"]) fields.delete(secret);
  return fields;
}

// The cards live in the address, so that a reload or Back finds them again.
function keepInAddress() {
  try {
    history.replaceState(null, "", `?${asked()}`);
  } catch {
    // Safari rations this; the next tap catches up.
  }
}

const picker = new Picker(form, keepInAddress);

form.addEventListener("htmx:config:request", ({ detail }) => {
  for (const secret of ["csrf_token", "submission"]) detail.ctx.request.body.delete(secret);
});

form.addEventListener("change", ({ target }) => {
  if (target === picker.box) return;
  keepInAddress();
  // Some choices change the keys themselves.
  if (target.closest("[data-reloads]")) location.reload();
  else picker.judge();
});
