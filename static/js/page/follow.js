// Following the game: a poll while the page shows, at once on waking, and never while hidden.
const EVERY_MS = 1000;
// A table that has been still for longer than any round is asked about less often.
const STILL_AFTER_MS = 30 * 60 * 1000;
const WHEN_STILL_EVERY = 10;

let stirredAt = Date.now();
const stir = () => (stirredAt = Date.now());
for (const name of ["visibilitychange", "pointerdown", "keydown"])
  document.addEventListener(name, stir);
document.addEventListener("htmx:after:request", (event) => {
  if (/** @type {HtmxEvent} */ (event).detail.ctx.text) stir();
});

/** @param {() => unknown} poll */
export function follow(poll) {
  const whenVisible = () => document.hidden || poll();
  let ticks = 0;
  setInterval(() => {
    const isStill = Date.now() - stirredAt > STILL_AFTER_MS;
    if (!isStill || ++ticks % WHEN_STILL_EVERY === 0) whenVisible();
  }, EVERY_MS);
  document.addEventListener("visibilitychange", whenVisible);
  addEventListener("online", whenVisible);
}

// WebKit grants a window its first lock only after a tap. The pocket edition's shell outlasts the
// pages in its frame, so it holds the lock, and a tap on any page counts for all the later ones.
const holder = /** @type {Window & { screenLock?: Promise<WakeLockSentinel> }} */ (parent);
const granted = () => holder.screenLock?.catch(() => undefined);

// The browser drops the lock on every switch of apps, and offers none on plain http.
async function stayAwake() {
  if (document.hidden || !holder.navigator.wakeLock) return;
  if ((await granted())?.released !== false)
    holder.screenLock = holder.navigator.wakeLock.request("screen");
  const lock = await granted();
  if (!document.querySelector("[data-stay-awake]")) lock?.release();
}
// An iPhone sends no click for a tap beside the buttons.
for (const name of ["visibilitychange", "click", "touchend"])
  document.addEventListener(name, stayAwake, { capture: true, passive: true });
stayAwake();
