// A page that is meant for printing: its Print button, and its way back.
const button = document.querySelector("[data-print]");
button.addEventListener("click", () => {
  // A season that is chosen but not shown yet is fetched first, and that page prints itself.
  const unshown = [...document.querySelectorAll("[name=print-now]")].find(({ form }) =>
    [...form.querySelectorAll("input, option")].some(
      (it) => it.selected !== it.defaultSelected || (it.type && it.value !== it.defaultValue),
    ),
  );
  if (unshown) unshown.click();
  else print();
});
if (button.dataset.print === "at once") addEventListener("load", () => print());

// Back and reload must not print again.
const address = new URL(location.href);
if (address.searchParams.has("print-now")) {
  address.searchParams.delete("print-now");
  history.replaceState(history.state, "", address);
}

// The link only watches. A player's own link is not on this page, but it is one step back.
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  if (!document.referrer.startsWith(`${location.origin}/`) || history.length < 2) return;
  event.preventDefault();
  history.back();
});
