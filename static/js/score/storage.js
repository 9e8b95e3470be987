// Each round's state is kept in localStorage under its address, where every tab can see it.

const PREFIX = "scores:";
const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

/** @type {(address: string) => string | null} */
export function storedText(address) {
  try {
    return localStorage.getItem(PREFIX + address);
  } catch {
    return null;
  }
}

/** @type {(text: string | null) => (Kept & {isOld: boolean}) | null} */
export function parse(text) {
  const kept = text && JSON.parse(text);
  return kept ? { ...kept, isOld: Date.now() - kept.at > MONTH_MS } : null;
}

/** False if the browser refuses. @type {(address: string, kept: Kept | null) => boolean} */
export function store(address, kept) {
  try {
    if (kept === null) localStorage.removeItem(PREFIX + address);
    else {
      const { round, outbox, keypad } = kept;
      localStorage.setItem(
        PREFIX + address,
        JSON.stringify({ round, outbox, keypad, at: Date.now() }),
      );
    }
    return true;
  } catch {
    return false;
  }
}

/** @type {() => string[]} */
export function storedAddresses() {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}
