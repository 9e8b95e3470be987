// The banners above the page, for whatever is not saved or cannot be reached.
const shown = new Map();

// Each action is [label, address or function]. No message takes the banner down.
export function trouble(subject, message, actions = []) {
  if (shown.get(subject)?.message === message) return;
  shown.get(subject)?.banner.remove();
  shown.delete(subject);
  if (!message) return;
  const banner = make("div", { className: "banner" });
  banner.append(make("p", { textContent: message }), ...actions.map(control));
  document.getElementById("trouble").append(banner);
  shown.set(subject, { message, banner });
}

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function control([textContent, does]) {
  return typeof does === "string"
    ? make("a", { className: "button", textContent, href: does })
    : make("button", { type: "button", textContent, onclick: does });
}
