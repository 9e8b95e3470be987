// A round's entries on their way to the server. They stay in localStorage until it has them.
//
// One parcel is sent at a time, and sent again unchanged until it is answered. Its submission
// id lets the server store it once, however often it arrives.
import { keep, recall } from "./memory.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 6000;
const UNREACHABLE = "Check the Wi-Fi, and that Baashek's computer is awake.";
export const PREFIX = "draft:";

// mine: seat -> {points, cards, call, seen}. screen: whatever the score screen wants back.
const blank = () => ({ mine: {}, screen: {}, save: null, parcel: null });
const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Draft {
  #sending = false;
  #retry;
  #data = blank();
  csrf = "";
  // Why the parcel is still here, if it is.
  held = "";

  constructor(address, onChange) {
    Object.assign(this, { address, onChange });
  }

  // Read afresh each time, since another tab may hold the same round.
  get data() {
    const stored = recall(PREFIX + this.address);
    if (stored?.stamp !== this.#data.stamp) this.#data = { ...blank(), ...stored };
    return this.#data;
  }

  // Entries that were refused are asked about again, since the reason may have passed.
  resume() {
    if (Object.keys(this.mine).length && !this.isWaiting) this.keep({ changed: true });
    this.send();
  }

  get mine() {
    return this.data.mine;
  }

  enter(seat, entry) {
    this.mine[seat] = { ...entry, seen: this.mine[seat]?.seen ?? entry.seen };
    this.change({ save: null });
  }

  // `save` holds the form fields that close the round.
  change(changes = {}) {
    this.keep({ ...changes, changed: true, refusal: "" });
    this.send();
  }

  keep(changes = {}) {
    const data = Object.assign(this.data, changes, { at: Date.now(), stamp: randomId() });
    keep(PREFIX + this.address, data);
    // Where storage has failed, this page's copy must stay the newest.
    data.stamp = recall(PREFIX + this.address)?.stamp;
  }

  discard() {
    this.#data = blank();
    keep(PREFIX + this.address, null);
  }

  get isWaiting() {
    return Boolean(this.data.parcel || this.data.changed);
  }

  // A correction that is only being tried out, and that nobody has asked to save.
  get isTrial() {
    const { screen, save, parcel, refusal, offer } = this.data;
    return Boolean(screen.correcting) && !(save || parcel?.save || refusal || offer);
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    try {
      while (this.isWaiting) {
        const parcel = this.#parcel();
        this.#settle(parcel, await this.#post(parcel));
      }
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

  #parcel() {
    const { mine, save, parcel } = this.data;
    if (!parcel) this.keep({ changed: false, parcel: structuredClone({ mine, save, submission: randomId() }) });
    return this.data.parcel;
  }

  async #post({ mine, save, submission }) {
    if (!this.csrf) await this.fetchState();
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

  #settle(parcel, state) {
    const { data } = this;
    if (data.parcel?.submission === parcel.submission) {
      for (const [seat, token] of Object.entries(state.accepted)) {
        if (JSON.stringify(data.mine[seat]) === JSON.stringify(parcel.mine[seat])) delete data.mine[seat];
        else if (data.mine[seat]) data.mine[seat].seen = token;
        if (data.save) data.save[`shown-${seat}`] = token;
      }
      if (parcel.save && !data.changed) Object.assign(data, { save: null, refusal: state.refusal });
      this.keep({ parcel: null });
    }
    this.held = "";
    this.onChange(state);
  }
}

export const notSavedYet = (reason) =>
  `Not saved yet. ${reason} This phone keeps the scores and sends them by itself.`;
