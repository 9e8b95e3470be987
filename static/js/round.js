// A round as this phone sees it: the server's scores, with its own unsent entries on top.
import { Draft } from "./draft.js";
import { me } from "./me.js";

export class Round {
  constructor(element, onChange) {
    const { address, state, gin } = element.dataset;
    Object.assign(this, { gin, onChange, state: JSON.parse(state), errors: {} });
    this.correcting = "correcting" in element.dataset;
    this.seats = this.state.seats;
    const buttons = [...element.querySelectorAll("[data-seat]")];
    this.names = Object.fromEntries(buttons.map(({ dataset }) => [dataset.seat, dataset.name]));
    this.draft = new Draft(address, (answer) => this.#answered(answer));
    this.draft.csrf = this.state.csrf;
    this.#open(tappedCell());
  }

  // `screen` is the seat, the mode, half-counted hands and who ended the round.
  keep() {
    this.draft.keep({ screen: this.screen });
  }

  // The scores on show now are the ones that an answer to the question may replace.
  ask() {
    Object.assign(this.screen, { asking: true, asked: this.#tokens() });
  }

  get seat() {
    return this.screen.seat;
  }

  score(seat) {
    const mine = this.draft.mine[seat];
    if (!mine) return this.state.scores[seat];
    return mine.shown === undefined ? undefined : { ...mine, points: mine.shown, unsent: true };
  }

  get missing() {
    return this.caller?.call === "rumino" ? [] : this.seats.filter((seat) => !this.score(seat));
  }

  // The seat of whoever has said "I am" on this phone.
  get own() {
    return this.seats.find((seat) => this.names[seat] === me());
  }

  // A score that has arrived for the picked seat since it was picked.
  get enteredElsewhere() {
    const score = this.score(this.seat);
    return score && !score.unsent && score.token !== this.screen.seen ? score : null;
  }

  // Who ended a round of Rumino. A knock is known here before its figure is.
  get caller() {
    const seat = this.seats.find((each) => this.score(each)?.call) ?? this.screen.knocker;
    return seat === undefined ? null : { seat, call: this.score(seat)?.call || "knock" };
  }

  // The score on show when a seat is picked is the one that an entry may replace.
  pick(seat) {
    Object.assign(this.screen, { seat, seen: this.state.scores[seat]?.token ?? "" });
  }

  enter(entry) {
    const { seat, screen } = this;
    const call = this.caller?.seat === seat ? "knock" : "";
    const isGin = call && String(entry.points) === "0";
    delete screen.counting[seat];
    this.#write(seat, isGin ? this.#call("gin") : { ...entry, call }, screen.seen);
    this.#advance();
  }

  // With no seat, the round stalled.
  call(seat, call) {
    for (const other of this.seats) {
      const was = this.score(other);
      const wanted = other === seat ? call : "";
      const seen = this.screen.asked[other] ?? "";
      if (wanted && wanted !== "knock") this.#write(other, this.#call(wanted), seen);
      else if (was && (was.call || "") !== wanted) this.#write(other, recalled(was, wanted), was.call ? seen : was.token);
    }
    Object.assign(this.screen, { knocker: call === "knock" ? seat : undefined, stalled: !call, asking: false });
    const { missing, own } = this;
    if (own !== undefined && !this.correcting) return;
    Object.assign(this.screen, { queue: missing, redoing: false });
    this.pick(missing.includes(seat) ? seat : (missing[0] ?? this.seat));
  }

  save(asItLies) {
    const how = asItLies || (this.screen.stalled && !this.caller) ? "as_it_lies" : "yes";
    this.saving = true;
    const shown = Object.entries(this.#tokens()).map(([seat, token]) => [`shown-${seat}`, token]);
    this.draft.change({ save: { [this.correcting ? "correct" : "save"]: how, ...Object.fromEntries(shown) } });
  }

  // In a dispute, this phone's entry is to replace the other's.
  insist(seat) {
    this.draft.mine[seat].seen = this.errors[seat].dispute.token;
    delete this.errors[seat];
    this.draft.change();
  }

  drop(seat) {
    delete this.draft.mine[seat];
    delete this.errors[seat];
    if (seat === this.seat) this.pick(seat);
    this.draft.change();
  }

  async poll() {
    if (this.draft.isWaiting) return this.draft.send();
    if (this.polling) return;
    const before = this.state;
    this.polling = true;
    const state = await this.draft.fetchState(before.version).catch(() => null);
    this.polling = false;
    if (!state || this.state !== before || this.draft.isWaiting) return;
    // Entries still held are judged again, against the game as it now stands.
    if (Object.keys(this.draft.mine).length) return this.draft.change();
    this.#answered(state);
  }

  #tokens() {
    return Object.fromEntries(Object.entries(this.state.scores).map(([seat, { token }]) => [seat, token]));
  }

  #open(tapped) {
    const { draft, seats } = this;
    // A correction that was tried and walked away from must not ride along with this one.
    if (tapped !== undefined && draft.isTrial) draft.discard();
    const screen = (this.screen = draft.data.screen);
    const asked = seats.includes(tapped) ? tapped : this.own;
    const isUnderWay =
      seats.includes(screen.seat) &&
      (this.draft.isWaiting || Object.keys(screen.counting).length || this.missing.includes(screen.seat));
    Object.assign(screen, { correcting: this.correcting, counting: screen.counting ?? {} });
    if (this.correcting ? seats.includes(screen.seat) && tapped === undefined : isUnderWay) return;
    const round = this.missing.length ? this.missing : seats;
    screen.queue = asked === undefined && !this.correcting ? round : [];
    // After an Undo every score is there already, and the keys go round them all again.
    screen.redoing = !this.missing.length;
    this.ask();
    screen.asking = !this.correcting && !this.caller && !screen.stalled;
    screen.mode = "total";
    this.pick(asked ?? round[0]);
  }

  #call(call) {
    return { points: 0, call, shown: call === "gin" ? this.gin : "0" };
  }

  #write(seat, entry, seen = "") {
    delete this.errors[seat];
    this.draft.enter(seat, { ...entry, seen, name: this.names[seat] });
  }

  // On round the table, past anyone whose score has come from elsewhere meanwhile.
  #advance() {
    const { seat, screen, missing } = this;
    const waiting = screen.queue.filter((other) => other !== seat);
    screen.queue = screen.redoing ? waiting : waiting.filter((other) => missing.includes(other));
    const place = (other) => (this.seats.indexOf(other) - this.seats.indexOf(seat) + this.seats.length) % this.seats.length;
    const next = [...screen.queue].sort((one, other) => place(one) - place(other))[0];
    if (next !== undefined) this.pick(next);
  }

  #answered(state) {
    if (state) {
      Object.assign(this, { state, errors: state.errors });
      this.screen.seen = state.accepted[this.seat] ?? this.screen.seen;
      Object.assign(this.screen.asked, state.accepted);
    }
    this.onChange(state);
  }
}

// Taken out of the address, so that a reload is not mistaken for another tap on the sheet.
function tappedCell() {
  const seat = new URLSearchParams(location.search).get("seat");
  if (seat === null) return undefined;
  history.replaceState(null, "", location.pathname);
  return Number(seat);
}

// A knocker's figure stands whoever ended the round, but gin and Rumino have none to keep.
function recalled(score, call) {
  if (score.call && score.call !== "knock") return {};
  const counted = score.cards ? { cards: score.cards } : { points: score.points };
  return { ...counted, call, shown: score.points };
}
