// A tap is a touch that lifts where it landed, a click, or Enter on a button.

// Past this, the browser decides between a scroll and a click.
const STILL_PX = 10;
// The same key again within this time is a bounce. Cards and digits repeat faster on purpose.
export const BOUNCE_MS = 200;
export const REPEAT_MS = 120;

// A bounce can land on another key, or on one that the first touch brought up.
const NEAR_PX = 20;

/** @typedef {{key: string, at: number, x?: number, y?: number}} Touched */

/** When and where a tap fell. A keyboard gives no place. @param {Event} event */
export function whenAndWhere(event) {
  const { changedTouches, detail } = /** @type {TouchEvent} */ (event);
  const point = changedTouches?.[0] ?? (detail ? /** @type {MouseEvent} */ (event) : undefined);
  return { at: event.timeStamp, x: point?.clientX, y: point?.clientY };
}

/** @type {(previous: Touched | null, tap: Touched, ms: number) => boolean} */
export function isBounce(previous, { key, at, x = NaN, y = NaN }, ms) {
  if (!previous || at - previous.at >= ms) return false;
  return (
    previous.key === key || Math.hypot(x - (previous.x ?? NaN), y - (previous.y ?? NaN)) < NEAR_PX
  );
}

/** Within `quick`, a touch counts as it lifts. @type {(root: HTMLElement, selector: string, handler: (key: HTMLElement, event: Event) => void, quick?: string) => void} */
export function onTap(root, selector, handler, quick = ".keys") {
  /** Touches on a keypad that have not moved. @type {Map<number, Touch>} */
  const still = new Map();
  const hasMoved = (/** @type {Touch} */ { identifier, clientX, clientY }) => {
    const start = still.get(identifier);
    return !start || Math.hypot(clientX - start.clientX, clientY - start.clientY) > STILL_PX;
  };
  /** @type {(event: Event, within: string) => void} */
  function tap(event, within) {
    const key = /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (event.target).closest(selector)
    );
    if (!key?.closest(within)) return;
    event.preventDefault();
    handler(key, event);
  }
  const passive = { passive: true };
  root.addEventListener(
    "touchstart",
    (event) => [...event.changedTouches].forEach((touch) => still.set(touch.identifier, touch)),
    passive,
  );
  root.addEventListener(
    "touchmove",
    (event) =>
      [...event.changedTouches].filter(hasMoved).forEach((touch) => still.delete(touch.identifier)),
    passive,
  );
  // Sooner than the click that would follow, which is also lost when two thumbs overlap.
  root.addEventListener(
    "touchend",
    (event) => event.cancelable && ![...event.changedTouches].some(hasMoved) && tap(event, quick),
  );
  root.addEventListener("click", (event) => tap(event, "*"));
}
