// The banners above the page, for whatever is not saved or cannot be reached.

/** @typedef {[label: string, does: string | (() => void)]} Action A link's address, or a function. */

/** @type {Map<string, {message: string, banner: HTMLElement}>} */
const shown = new Map();

/** An empty message takes the banner down. @type {(subject: string, message: string, actions?: Action[]) => void} */
export function trouble(subject, message, actions = []) {
  if (shown.get(subject)?.message === message) return;
  shown.get(subject)?.banner.remove();
  shown.delete(subject);
  if (!message) return;
  const banner = make("div", { className: "banner" });
  banner.dataset.subject = subject;
  banner.append(make("p", { textContent: message }), ...actions.map(control));
  /** @type {HTMLElement} */ (document.getElementById("trouble")).append(banner);
  shown.set(subject, { message, banner });
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties?: Partial<HTMLElementTagNameMap[Tag]>) => HTMLElementTagNameMap[Tag]} */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {Action} action */
function control([textContent, does]) {
  return typeof does === "string"
    ? make("a", { className: "button", textContent, href: does })
    : make("button", { type: "button", textContent, onclick: does });
}
