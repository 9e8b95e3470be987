// Following the game: a poll while the page shows, at once on waking, and never while hidden.
const EVERY_MS = 1000;

export function follow(poll) {
  const whenVisible = () => document.hidden || poll();
  setInterval(whenVisible, EVERY_MS);
  document.addEventListener("visibilitychange", whenVisible);
  addEventListener("online", whenVisible);
}

// The browser drops the lock on every switch of apps, and offers none on plain http.
function stayAwake() {
  if (document.hidden || !document.querySelector("[data-stay-awake]")) return;
  navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
