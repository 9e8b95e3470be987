// A page that is one picker: Go down, Check a hand, or entering a meld again.
import { Picker } from "./picker.js";

const form = document.querySelector("[data-picker]");

function asked() {
  const fields = new URLSearchParams(new FormData(form));
  for (const secret of ["csrf_token", "submission"]) fields.delete(secret);
  if (form.querySelector(".house-rules[open]")) fields.set("open", "yes");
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
// Otherwise a reload would offer whoever is the Head by then.
if (form.elements.seat) keepInAddress();

form.addEventListener("htmx:config:request", ({ detail }) => {
  for (const secret of ["csrf_token", "submission"]) detail.ctx.request.body.delete(secret);
});

form.querySelector(".house-rules")?.addEventListener("toggle", keepInAddress);

// The choice of game belongs to the form, but stands outside it.
document.addEventListener("change", ({ target }) => {
  if (target === picker.box) return;
  // Some choices change the keys themselves. The new page opens at the rule that was changed.
  if (target.closest("[data-reloads]")) return location.replace(`?${asked()}#rule-${target.name}`);
  keepInAddress();
  picker.judge();
});

// A long verdict or a banner would push the verdict under the keypad, so the title gives way.
const watcher = new ResizeObserver(() => {
  const part = document.activeElement === picker.box ? picker.box : form.querySelector(".verdict");
  part.scrollIntoView({ block: "nearest" });
});
for (const part of [form, document.getElementById("trouble")]) watcher.observe(part);

// Only the banner says that a tap failed, so it comes into sight once the watcher has had its turn.
document.addEventListener("unsent", () =>
  requestAnimationFrame(() => requestAnimationFrame(() => scrollTo(0, 0))),
);
