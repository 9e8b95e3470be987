// What the browser holds of a household beside its database, which goes when that is erased.
import { keep } from "./storage.js";

const APP = new URL("app/", import.meta.url).href;
const ROUND = /^(?:scores|draft):(.*)/;
const WITH_NAMES = ["me", "said"];

/** Other pages of the host share localStorage, and so may another Baashek. @param {string} key */
function isOfTheHousehold(key) {
  const address = key.match(ROUND)?.[1];
  return address ? new URL(address, APP).href.startsWith(APP) : WITH_NAMES.includes(key);
}

export function forgetHousehold() {
  keep("last", { address: APP, html: "", css: "" });
  // No copy has the games that are played from now on.
  keep("copiedAt", 0);
  try {
    sessionStorage.clear();
    for (const key of Object.keys(localStorage).filter(isOfTheHousehold))
      localStorage.removeItem(key);
  } catch {
    // Storage that is switched off holds nothing.
  }
}
