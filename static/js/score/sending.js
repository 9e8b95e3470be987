// Holds each round's state. After every step it stores the state, and sends what is waiting.
import { me } from "../page/me.js";
import * as exchange from "./exchange.js";
import {
  answered,
  askAgain,
  batched,
  EMPTY_OUTBOX,
  heard,
  holdsAnything,
  isFinished,
  isWaiting,
  withRound,
} from "./outbox.js";
import { FRESH_KEYPAD } from "./picking.js";
import { parse, store, storedText } from "./storage.js";

/** @type {Map<string, Sender>} */
export const senders = new Map();
/** @type {Set<(sender: Sender) => void>} */
export const listeners = new Set();

/** @type {(round: Round) => number} */
export const eventsOf = ({ moment }) => parseInt(moment) || 0;

/** The sender of a round, told of it if this is news. @type {(round: Round) => Sender} */
export function senderFor(round) {
  const sender = senders.get(round.address) ?? new Sender(round);
  senders.set(round.address, sender);
  if (eventsOf(round) > eventsOf(sender.state.round)) sender.change((state) => heard(state, round));
  return sender;
}

export class Sender {
  /** @param {Round} round */
  constructor(round) {
    /** What storage held when this page last looked. */
    this.stored = storedText(round.address);
    this.isSending = false;
    this.isPolling = false;
    const {
      round: before = round,
      outbox = EMPTY_OUTBOX,
      keypad = FRESH_KEYPAD,
    } = parse(this.stored) ?? {};
    const unstored = { me: me(), reading: null, failure: null, isKept: true, lastTap: null };
    /** @type {State} */
    this.state = askAgain(withRound({ round: before, outbox, keypad, ...unstored }, round));
  }

  /** @param {Step} step */
  change(step) {
    const { address } = this.state.round;
    const stored = storedText(address);
    // Another tab has entered or sent something.
    const outbox =
      stored === this.stored ? this.state.outbox : (parse(stored)?.outbox ?? EMPTY_OUTBOX);
    const next = step({ ...this.state, outbox });
    const isOver = !holdsAnything(next) && isFinished(next);
    this.state = { ...next, isKept: store(address, isOver ? null : next) };
    this.stored = storedText(address);
    listeners.forEach((listener) => listener(this));
    if (!next.failure) this.send();
  }

  forget() {
    this.change((state) => ({ ...state, outbox: EMPTY_OUTBOX, keypad: FRESH_KEYPAD }));
  }

  async send() {
    if (this.isSending || !isWaiting(this.state)) return;
    this.isSending = true;
    this.change((state) => batched(state, crypto.getRandomValues(new Uint32Array(4)).join("-")));
    const {
      round,
      outbox: { batch },
    } = this.state;
    const step = batch
      ? await attempt(exchange.send(round, batch), (state, answer) =>
          answered(state, batch, answer),
        )
      : (/** @type {State} */ state) => state;
    this.isSending = false;
    this.change(step);
  }

  /** Tries again what is waiting, or else asks what other phones have done. */
  async poll() {
    if (isWaiting(this.state)) return this.send();
    if (this.isPolling) return;
    this.isPolling = true;
    const { round } = this.state;
    const step = await attempt(exchange.askForNews(round), (state, news) =>
      news ? heard(state, news) : state,
    );
    this.isPolling = false;
    const next = step(this.state);
    const hasNews = next.round !== round || next.failure?.reason !== this.state.failure?.reason;
    // The answer to a batch is newer than any poll that was under way.
    if (hasNews && this.state.round === round && !this.isSending) this.change(step);
  }
}

/** @type {<Answer>(request: Promise<Answer>, step: (state: State, answer: Answer) => State) => Promise<Step>} */
async function attempt(request, step) {
  try {
    const answer = await request;
    return (state) => step({ ...state, failure: null }, answer);
  } catch (error) {
    return (state) => ({ ...state, failure: exchange.failureOf(error) });
  }
}
