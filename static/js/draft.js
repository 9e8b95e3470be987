// A round's entries on their way to the server. They stay in localStorage until it has them.
//
// One parcel is sent at a time, and sent again unchanged until it is answered. Its submission
// id lets the server store it once, however often it arrives.
import { keep, recall } from "./memory.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 6000;
const UNREACHABLE = "Check the Wi-Fi, and that Baashek's computer is awake.";
export const PREFIX = "draft:";

export class Draft {
  #sending = false;
  #retry;
  csrf = "";
  // Why the parcel is still here, if it is.
  held = "";

  constructor(address, onChange) {
    Object.assign(this, { address, onChange });
    // mine: seat -> {points, cards, call, seen}. screen: whatever the score screen wants back.
    this.data = { mine: {}, screen: {}, save: null, parcel: null, ...recall(PREFIX + address) };
    // Entries that were refused are asked about again, since the reason may have passed.
    this.data.changed ||= Object.keys(this.data.mine).length > 0 && !this.data.parcel;
  }

  get mine() {
    return this.data.mine;
  }

  enter(seat, entry) {
    this.mine[seat] = { ...entry, seen: this.mine[seat]?.seen ?? entry.seen };
    this.change({ save: null });
  }

  // `save` is the form field that closes the round, such as {save: "yes"}.
  change(changes = {}) {
    Object.assign(this.data, changes, { changed: true, refusal: "" });
    this.keep();
    this.send();
  }

  keep() {
    keep(PREFIX + this.address, { ...this.data, at: Date.now() });
  }

  discard() {
    this.data = { mine: {}, screen: {}, save: null, parcel: null };
    keep(PREFIX + this.address, null);
  }

  get isWaiting() {
    return Boolean(this.data.parcel || this.data.changed);
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    try {
      while (this.isWaiting) this.#settle(await this.#post());
    } catch (failure) {
      this.held = failure.reason ?? UNREACHABLE;
      this.isGone = failure.status === 404;
      this.#retry = setTimeout(() => this.send(), this.isGone ? RETRY_MS * 30 : RETRY_MS);
      this.onChange(null);
    } finally {
      this.#sending = false;
    }
  }

  // Null means that nothing has changed since that version.
  async fetchState(version = "") {
    const state = await this.#ask(`${this.address}?${new URLSearchParams({ v: version })}`);
    this.csrf = state?.csrf ?? this.csrf;
    return state;
  }

  async #post() {
    if (!this.data.parcel) {
      const { mine, save } = this.data;
      const submission = crypto.getRandomValues(new Uint32Array(4)).join("-");
      Object.assign(this.data, { changed: false, parcel: JSON.parse(JSON.stringify({ mine, save, submission })) });
      this.keep();
    }
    if (!this.csrf) await this.fetchState();
    const { mine, save, submission } = this.data.parcel;
    const body = new URLSearchParams({ csrf_token: this.csrf, submission, ...save });
    for (const [seat, entry] of Object.entries(mine)) {
      for (const field of ["points", "cards", "call", "seen"]) body.set(`s${seat}-${field}`, entry[field] ?? "");
    }
    return this.#ask(this.address, { method: "POST", body });
  }

  async #ask(address, options = {}) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const response = await fetch(address, { ...options, headers: { Accept: "application/json" }, signal: patience.signal });
    if (response.status === 204) return null;
    const answer = await response.json();
    if (response.ok) return answer;
    // The token may have gone stale overnight, and the next try fetches another.
    if (response.status === 400) this.csrf = "";
    throw { reason: answer.error, status: response.status };
  }

  #settle(state) {
    const { parcel } = this.data;
    if (!parcel) return;
    for (const [seat, token] of Object.entries(state.accepted)) {
      if (JSON.stringify(this.mine[seat]) === JSON.stringify(parcel.mine[seat])) delete this.mine[seat];
      else if (this.mine[seat]) this.mine[seat].seen = token;
    }
    if (parcel.save && !this.data.changed) Object.assign(this.data, { save: null, refusal: state.refusal });
    this.data.parcel = null;
    this.held = "";
    this.keep();
    this.onChange(state);
  }
}

export const notSavedYet = (reason) =>
  `Not saved yet. ${reason} This phone keeps the scores and sends them by itself.`;
