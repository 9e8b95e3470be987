// What each tap does, as pure functions from one state to the next. A button names its step.
import { figureOf, movedUp, noteRepeat } from "./doubled.js";
import { enter, replaceEntry, withOutbox } from "./outbox.js";
import { keepPick, moveOn, pick, withKeypad } from "./picking.js";
import { saidNow } from "./saying.js";
import * as scores from "./scores.js";
import { BOUNCE_MS, isBounce, REPEAT_MS } from "../page/tap.js";

const REPEATS = ["card", "digit", "erase"];
const ANSWERS = ["keep", "clear", "erase", "takeBack", "points", "cards"];
const TYPING = ["points", "cards", "said"];

/** @type {(state: State, tap: Tap) => State} */
export function tapped(state, tap) {
  const ms = REPEATS.includes(tap.step) ? REPEAT_MS : BOUNCE_MS;
  const touch = (/** @type {Tap} */ each) => ({ ...each, key: `${each.step} ${each.value}` });
  const isTyped = TYPING.includes(tap.step);
  if (!isTyped && isBounce(state.lastTap && touch(state.lastTap), touch(tap), ms)) return state;
  // Someone who has not seen the question taps on, and each key would go to the wrong player.
  if (scores.asksToKeep(state) && tap.step in KEYS && !ANSWERS.includes(tap.step)) return state;
  // A figure that Enter has just refused is not worth asking about.
  if (scores.comesTooSoon(state, tap) && state.lastTap?.step !== "enter")
    return { ...state, lastTap: { ...tap, wasTooSoon: true } };
  // Typing goes on to the scores, where it shows.
  const now = isTyped && tap.step !== "said" ? withKeypad(state, { asking: null }) : state;
  const { picked, spare } = now.keypad;
  const key = KEYS[tap.step];
  if (!key) return (OTHERS[tap.step] ?? ((same) => same))({ ...now, lastTap: tap }, tap.value);
  if (picked !== null)
    return key({ ...noteRepeat(now, tap, picked), lastTap: tap }, tap.value, picked);
  return withKeypad({ ...now, lastTap: tap }, { spare: spare ?? tap });
}

/** The step and value that a real keyboard's character, Backspace or Enter means. @type {(state: State, key: string) => [string, string]} */
export function meaningOf(state, key) {
  const { hand, hasTyped, isCounting } = scores;
  const { picked, typed, isTypingCards } = state.keypad;
  if (key === "Backspace") return ["erase", ""];
  if (key === "Enter") {
    if (picked === null) return ["save", "yes"];
    return isCounting(state) && !hasTyped(state) ? ["done", String(picked)] : ["enter", ""];
  }
  if (!isCounting(state)) return ["points", typed + key];
  return ["cards", hand(state) + (hand(state) && !isTypingCards ? ", " : "") + key];
}

/** These act for the picked player. @type {Record<string, (state: State, value: string, seat: Seat) => State>} */
const KEYS = {
  total: (state, _, seat) => scoreByKey(state, seat),
  sitsOut: (state, _, seat) => scoreByKey(state, seat),
  mode: (state, mode) =>
    withKeypad(state, {
      typed: "",
      mode: mode === state.keypad.mode ? "total" : /** @type {Mode} */ (mode),
    }),
  card: (state, card, seat) => holdCards(state, seat, [...scores.cardsOf(state), card]),
  takeBack(state, place, seat) {
    const cards = scores.cardsOf(state);
    const at = cards.lastIndexOf(scores.tray(state)[Number(place)] ?? "");
    return at < 0 ? state : holdCards(state, seat, [...cards.slice(0, at), ...cards.slice(at + 1)]);
  },
  keep: (state, _, seat) => (scores.isCounting(state) ? takeHand(state, seat) : takeTyped(state)),
  clear: (state, _, seat) =>
    scores.isCounting(state) ? hold(state, seat, "") : withKeypad(state, { typed: "" }),
  type: (state) => withKeypad(state, { isTypingCards: !state.keypad.isTypingCards }),
  cards: (state, text, seat) => hold(withKeypad(state, { isTypingCards: true }), seat, text, true),
  done: (state, _, seat) => takeHand(state, seat),
  count(state, index, seat) {
    const count = scores.readingOf(state)?.refusal?.counts?.[Number(index)];
    return count
      ? holdCards({ ...state, reading: null }, seat, count.cards.split(", "), false)
      : state;
  },
  points: (state, typed) => withKeypad(state, { mode: "other", typed }),
  digit: (state, digit) => withKeypad(state, { mode: "other", typed: state.keypad.typed + digit }),
  // It turns the sign of the last figure, so it may come before the digits or after them.
  minus: (state) =>
    withKeypad(state, {
      mode: "other",
      typed: state.keypad.typed.replace(/(-?)(\d*)$/, (_, sign, n) => (sign ? n : `-${n}`)),
    }),
  erase(state, _, seat) {
    if (!scores.isCounting(state))
      return withKeypad(state, { typed: state.keypad.typed.slice(0, -1) });
    return hold(state, seat, scores.cardsOf(state).slice(0, -1).join(", "));
  },
  enter: (state) =>
    scores.whyNotEnter(state) ? withKeypad(state, { mode: "other" }) : takeTyped(state),
};

/** @type {Record<string, (state: State, value: string) => State>} */
const OTHERS = {
  name: (state, seat) => named(takeTyped(state), Number(seat)),
  leave: (state) => withKeypad(takeTyped(state), { isSaying: false }),
  say: (state) => withKeypad(takeTyped(state), { isSaying: !state.keypad.isSaying }),
  said: (state, said) => withKeypad(state, { said }),
  saveSaid,
  save: (state, how) =>
    save(scores.whyNotEnter(state) ? state : takeTyped(state), how, scores.seatsToAsk(state)),
  anyway: (state, seat) =>
    seat ? mend(state, Number(seat), () => ({ kept: true })) : takeTyped(state, true),
  down(state, value) {
    const seat = Number(value);
    const was = scores.scoreOf(state, seat);
    if (!was) return state;
    const same = scores.entryOf(state, seat) ?? recalled(state, seat, was, "");
    return enter(state, seat, { ...same, down: !scores.wentDown(state, seat) }, was.token);
  },
  drop(state, seat) {
    const dropped = replaceEntry(state, Number(seat));
    return state.keypad.picked === Number(seat) ? moveOn(dropped, Number(seat)) : keepPick(dropped);
  },
  insist: (state, seat) =>
    mend(state, Number(seat), ({ dispute }) => ({
      replaces: dispute?.token ?? "",
      redeals: state.round.redeals,
    })),
  moveUp: (state) =>
    movedUp(state).reduce(
      (next, [seat, figure]) => score(pick(next, seat), seat, figure),
      withKeypad(state, { repeat: null }),
    ),
  noRepeat: (state) => withKeypad(state, { repeat: null, spare: null }),
  ask(state) {
    const next = takeTyped(state);
    return withKeypad(next, { asking: next.keypad.asking ? null : scores.tokens(next) });
  },
  call(state, value) {
    const [call, seat] = value.split(" ");
    return called(state, seat ? Number(seat) : null, /** @type {Call} */ (call));
  },
};

/** @type {(state: State, seat: Seat) => State} */
const scoreByKey = (state, seat) =>
  score(state, seat, (state.lastTap && figureOf(state.lastTap)) ?? {});

/** @type {(state: State, seat: Seat, figure: Partial<Entry>) => State} */
function score(state, seat, figure) {
  const { replaces, scored, hands } = state.keypad;
  const call = scores.caller(state)?.seat === seat && !figure.sitsOut ? "knock" : "";
  // From here on the knock is part of the score, and changes with it.
  const knocker = state.keypad.knocker === seat ? null : state.keypad.knocker;
  const entered = enter(state, seat, { ...figure, call }, replaces);
  const others = Object.fromEntries(
    Object.entries(hands).filter(([each]) => Number(each) !== seat),
  );
  return moveOn(
    withKeypad(entered, {
      scored: [...new Set([...scored, seat])],
      hands: others,
      knocker,
      wasRedealt: false,
    }),
    seat,
  );
}

/** @type {(state: State, seat: Seat, text: string, isTyped?: boolean) => State} */
function hold(state, seat, text, isTyped = scores.isUnread(state)) {
  const cards = scores.written(state).split(", ");
  const written = isTyped ? cards.filter((card) => text.includes(card)).join(", ") : text;
  return withKeypad(state, {
    hands: { ...state.keypad.hands, [seat]: text },
    written: { ...state.keypad.written, [seat]: written },
  });
}

/** A tap puts the text box away, since the cards have taken the text's place. @type {(state: State, seat: Seat, cards: string[], isTyped?: boolean) => State} */
const holdCards = (state, seat, cards, isTyped) =>
  hold(withKeypad(state, { isTypingCards: false }), seat, cards.join(", "), isTyped);

/** @type {(state: State, seat: Seat) => State} */
function takeHand(state, seat) {
  if (scores.whyNotDone(state)) return state;
  const cards = scores.cardsOf(state).join(", ");
  return score(state, seat, { cards, shown: scores.pointsOf(state) });
}

/** A figure in the box is meant, also if a name, Table, Save or Who ended? is next. @type {(state: State, kept?: boolean) => State} */
function takeTyped(state, kept) {
  const { mode, typed, picked } = state.keypad;
  if (mode !== "other" || picked === null || !scores.hasTyped(state)) return state;
  // What the keys cannot take goes as it is. The server reads it, or says why it cannot.
  const sum = String(scores.typedSum(state));
  const isPlain = Math.abs(Number(sum)) <= state.round.keys.most;
  return score(
    state,
    picked,
    isPlain ? { points: sum, shown: sum.replace("-", "−"), kept } : { points: typed, shown: "?" },
  );
}

/** A name brings back whatever is unfinished or in question. @type {(state: State, seat: Seat) => State} */
export function named(state, seat) {
  const { keypad, round } = state;
  const [picked, entry] = [pick(state, seat), scores.entryOf(state, seat)];
  if (entry?.shown === "?" && entry.points)
    return withKeypad(picked, { mode: "other", typed: entry.points });
  const isInQuestion = round.correcting || entry?.refusal;
  const cards = keypad.hands[seat] || (isInQuestion && scores.scoreOf(state, seat)?.cards);
  if (!cards) return picked;
  const isWhole = cards.split(", ").length >= (round.keys.handSize ?? Infinity);
  const hasSuits = cards.split(", ").some((card) => !(card in round.keys.cardPoints));
  const mode = hasSuits && (isWhole || keypad.mode === "whole") ? "whole" : "count";
  return withKeypad(picked, { mode });
}

/** @type {(state: State, seat: Seat, change: (refusal: Refusal) => Partial<Entry> | undefined) => State} */
function mend(state, seat, change) {
  const entry = scores.entryOf(state, seat);
  const changes = entry?.refusal && change(entry.refusal);
  return changes ? replaceEntry(state, seat, { ...entry, ...changes, refusal: undefined }) : state;
}

/** `asked` are those whom the screen showed under "Who went down?". @type {(state: State, how: string, asked?: Seat[]) => State} */
function save(state, how, asked = []) {
  const { round, keypad, outbox } = state;
  if (outbox.save || scores.whyNotSave(state) || movedUp(state).length) return state;
  const resting = moveOn(withKeypad(state, { hands: {}, spare: null }));
  const unknown = scores.seatsToAsk(resting).filter((s) => scores.wentDown(state, s) === undefined);
  if (unknown.some((seat) => !asked.includes(seat))) return resting;
  const asItLies = keypad.stalled && !scores.caller(state);
  const shown = round.seats.map((seat) => [`shown-${seat}`, round.scores[seat]?.token ?? ""]);
  const notDown = unknown.map((seat) => [`asked-${seat}`, ""]);
  const button = [round.correcting ? "correct" : "save", asItLies ? "as_it_lies" : how];
  const timing = round.correcting ? [["timing-round", String(round.openNumber)]] : [];
  const fields = Object.fromEntries([button, ...timing, ...shown, ...notDown]);
  return withOutbox(resting, {
    wasSaved: true,
    mustSaveAgain: false,
    save: fields,
    changed: true,
    refusal: "",
  });
}

/** Enters what the screen shows of the sentence. The keys take whoever is left. @type {Step} */
function saveSaid(state) {
  const read = saidNow(state);
  if (!read || !Object.keys(read.scores).length) return state;
  const [seen, hands] = [scores.tokens(state), { ...state.keypad.hands }];
  let next = state;
  for (const seat of state.round.seats) {
    const said = read.scores[seat];
    if (!said) continue;
    const { points: shown, cards, call, sitsOut } = said;
    const points = cards || sitsOut ? "" : shown.replace("−", "-");
    next = enter(next, seat, { points, cards, call, sitsOut, shown }, seen[seat] ?? "");
    delete hands[seat];
  }
  const said = read.faults.length ? read.text : "";
  const settled = { asking: null, knocker: null, spare: null, isSaying: false };
  next = moveOn(withKeypad(next, { ...settled, hands, said }));
  // A player whose score or name could not be read must not be saved with an older one.
  const unsaid = state.round.seats.find((seat) => !read.scores[seat]);
  const doubted = read.faults.map(({ seat }) => seat ?? unsaid).find((seat) => seat !== undefined);
  return typeof doubted === "number" ? pick(next, doubted) : save(next, "yes");
}

/** Who ended the round, and how. With no seat, it stalled. @type {(state: State, seat: Seat | null, call: Call) => State} */
function called(state, seat, call) {
  let next = state;
  for (const each of state.round.seats) {
    const [was, wanted] = [scores.scoreOf(state, each), each === seat ? call : ""];
    const [seen, shown] = [state.keypad.asking?.[each] ?? "", state.round.keys.calls[wanted]];
    if (shown) next = enter(next, each, { points: "0", call: wanted, shown }, seen);
    else if (was && was.call !== wanted) {
      // A knocker's figure stands whoever ended the round, but gin and Rumino have none to keep.
      const kept =
        was.sitsOut || (was.call && was.call !== "knock") ? {} : recalled(state, each, was, wanted);
      next = enter(next, each, kept, was.call ? seen : was.token);
    }
  }
  const knocker = call === "knock" && !scores.scoreOf(next, seat ?? -1) ? seat : null;
  next = withKeypad(next, { knocker, stalled: seat === null, asking: null });
  return moveOn(next, knocker);
}

/** @type {(state: State, seat: Seat, was: Score, call: Call) => Partial<Entry>} */
function recalled(state, seat, { cards, points }, call) {
  const figure = scores.entryOf(state, seat)?.points ?? points;
  return { cards, points: cards ? "" : figure.replace("−", "-"), call, shown: points };
}
