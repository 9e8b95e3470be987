// The new-game form. Each tap is written into the form at once and the server redraws the
// line-up, so quick taps on a slow link all count.
const form = document.getElementById("new-game");
const { name: nameBox, limit, time_zone: timeZone } = form.elements;

function edit(field, value) {
  if (field) {
    const input = Object.assign(document.createElement("input"), { type: "hidden", name: field, value });
    document.getElementById("line-up").append(input);
  }
  htmx.trigger(form, "edit");
}

function showLimit() {
  for (const button of form.querySelectorAll("[data-limit]")) {
    button.setAttribute("aria-pressed", button.dataset.limit === limit.value.trim());
  }
}

form.addEventListener("submit", (event) => {
  const { name, value } = event.submitter;
  if (name === "start") return;
  event.preventDefault();
  if (name !== "add") return edit(name, value);
  const typed = nameBox.value;
  nameBox.value = "";
  nameBox.focus();
  edit("player", typed);
});

form.addEventListener("change", ({ target }) => target.name === "game" && edit());
form.addEventListener("input", showLimit);
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.limit) return;
  limit.value = target.dataset.limit;
  showLimit();
});

// A refused name goes back into its box.
form.addEventListener("htmx:after:swap", () => {
  nameBox.value ||= form.querySelector("[data-refused]")?.dataset.refused ?? "";
});

timeZone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
showLimit();
