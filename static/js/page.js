// What every page does.
import "./double-tap.js";
import { follow } from "./follow.js";
import { showMe } from "./me.js";
import { remembered } from "./memory.js";
import { speak } from "./speech.js";
import { trouble } from "./trouble.js";

const { game, printAddress } = document.body.dataset;
const main = () => document.getElementById("main");

function dress() {
  showMe();
  speak();
}

if (main().hasAttribute("hx-get")) follow(() => htmx.trigger(main(), "refresh"));
document.addEventListener("htmx:after:swap", dress);
dress();

// Scores that this phone could not send yet go out from whichever page is open.
if (!document.getElementById("scoring") && remembered("draft:").length) import("./outbox.js");

let complaint = "";
function complain({ detail: { ctx } }, reason) {
  const tapped = ctx?.request.method === "POST";
  // A failed tap stays reported while the polls behind it go on failing.
  if (tapped) complaint = `That was not saved. ${reason} Then tap again.`;
  trouble("link", complaint || reason);
}
document.addEventListener("htmx:error", (event) => {
  complain(event, "Baashek cannot be reached. Check the Wi-Fi, and that its computer is awake.");
});
document.addEventListener("htmx:after:request", (event) => {
  const { response, text, request } = event.detail.ctx;
  if (response.status >= 400) return complain(event, text);
  if (request.method === "POST") complaint = "";
  trouble("link", complaint && "Your last tap was not saved. Tap again.");
});

// Back must show the game as it is now, not as it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A browser prints the address in the footer, and this one can write.
if (game) {
  let address;
  addEventListener("beforeprint", () => {
    address ??= location.href;
    history.replaceState(null, "", printAddress);
  });
  addEventListener("afterprint", () => {
    history.replaceState(null, "", address);
    address = undefined;
  });
}
