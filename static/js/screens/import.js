// Shows that a file is on its way, until the server answers with the import's own progress.

const SECOND_TAP_MS = 3000;
const sending = document.getElementById("sending");
let sentAt = -Infinity;

sending?.closest("form")?.addEventListener("submit", (event) => {
  // A second tap would break off the first upload.
  if (event.timeStamp - sentAt < SECOND_TAP_MS) return event.preventDefault();
  sentAt = event.timeStamp;
  sending.hidden = false;
});

function stopped() {
  sentAt = -Infinity;
  sending?.setAttribute("hidden", "");
}
for (const name of ["unsent", "htmx:after:swap"]) document.addEventListener(name, stopped);
// Going back may bring the page as it was left.
addEventListener("pageshow", stopped);
