import { isLeaving } from "../page/connection.js";
import { follow } from "../page/follow.js";
import { _ } from "../page/language.js";

// The clipboard API is missing on plain http, and execCommand is not.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const box = document.getElementById(button.dataset.copy);
  box.select();
  box.setSelectionRange(0, box.value.length);
  button.firstChild.textContent = document.execCommand("copy") ? _("Copied") : _("Hold to copy");
});

// While a form is on its way, its own answer leads on.
follow(() => !isLeaving() && document.getElementById("codes") && htmx.trigger("#codes", "refresh"));
