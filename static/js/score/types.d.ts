// The score screen's state, and all that passes between it and the server.

/** A player's number for the whole game. */
type Seat = number;
type Call = "" | "knock" | "gin" | "rumino";
/** Names a stored score, so that a phone can say which one it means to replace. "" is none. */
type Token = string;
type BySeat<Value> = Record<Seat, Value>;
type Fields = Record<string, string>;

interface Score {
  points: string;
  call: Call;
  cards: string;
  sitsOut?: boolean;
  token: Token;
  /** At their own pace, whether the player went down. */
  down?: boolean | null;
}

interface Player {
  name: string;
  short: string;
  colour: number;
  initials: string;
  hint: string;
  /** Only when the limit is near. */
  warning: string;
}

/** One way to read typed cards. */
interface Count {
  cards: string;
  points: string;
  words: string;
}

interface Refusal {
  message: string;
  /** Another phone has entered a different score. */
  dispute?: { theirs: string; mine: string; token: Token };
  /** The typed cards can be read in these ways. */
  counts?: Count[];
  /** It was entered before the round was dealt again. */
  isOfOldDeal?: boolean;
  /** It is unusual, and Keep it stores it. */
  mayKeep?: boolean;
}

/** A round as the server last described it. `ScoreScreen.state` writes it. */
interface Round {
  address: string;
  /** Begins with the number of the game's events, and changes whenever the game does. */
  moment: string;
  csrf: string;
  /** `id` stays the same when the game's link is replaced. */
  game: { id: string; title: string };
  number: number;
  /** How often the round has been dealt again. Null unless it is open. */
  redeals: number | null;
  /** The round that is being played, which a correction may bring someone back into. */
  openNumber: number;
  /** Whether anything is recorded in the open round, which shows that its cards are dealt. */
  isUnderWay: boolean;
  correcting: boolean;
  /** Who needs a score, in the order of play. */
  seats: Seat[];
  players: BySeat<Player>;
  scores: BySeat<Score>;
  keys: Keys;
  /** Whom the table saw go down. Null unless each goes at their own pace. */
  seenDown: Seat[] | null;
  /** Where a penalty or bonus is given, and where card values are changed once that is offered. */
  penalty: string;
  cardValues: string;
  /** What saving would do. `problem` forbids it, and `doubt` asks first. */
  preview: {
    ready: boolean;
    fates: string;
    ending: string;
    doubt: string;
    problem: string;
    brings_back?: boolean;
    only_moves_deal?: boolean;
    several_ended?: boolean;
  };
  closed: boolean;
  /** Where the round can be corrected, once it is saved. */
  correction: string | null;
  wayOut: string;

  // Only in the answer to a batch:
  accepted: BySeat<Token>;
  errors: BySeat<Refusal>;
  /** Why the round was not saved. */
  refusal: string;
  /** Says how the entries differ from a round that had closed before they came. */
  late: string;
}

/** The game's values, so that the keys can answer with no rules and no request. */
interface Keys {
  faces: string;
  /** Changes whenever the page's keys would. */
  drawnFor: string;
  cardPoints: Record<string, number>;
  /** Every card as the other faces write it, and as these do. */
  respelled?: Record<string, string>;
  /** What each call scores by itself. Empty in a game without calls. */
  calls: Partial<Record<Call, string>>;
  handSize: number | null;
  /** A usual total is a multiple of `step`, and none passes `most`. */
  step: number;
  most: number;
  asksBelowZero: boolean;
}

/** The server's reading of a hand that is being counted. `views/scoring/reading.py` writes it. */
interface Reading {
  text: string;
  whole: boolean;
  cards: string[];
  /** The same cards, in the order of the picture. A refusal has none. */
  pictured: string[];
  points: string;
  words: string;
  /** The cards as the server draws them. */
  picture: string;
  refusal: Refusal | null;
}

/** The server's reading of a round in one sentence. `views/scoring/reading.py` writes it. */
interface SaidRound {
  text: string;
  scores: BySeat<Score & { picture: string; doubt: string }>;
  faults: { seat: Seat | null; message: string }[];
  preview: Round["preview"];
  /** The round's moment when the phone asked. */
  moment: string;
}

/** A score that this phone has taken and the server has not. With nothing `shown` it clears one. */
interface Entry {
  seat: Seat;
  points: string;
  cards: string;
  call: Call;
  sitsOut?: boolean;
  kept?: boolean;
  down?: boolean | null;
  shown: string;
  replaces: Token;
  redeals?: number | null;
  /** The faces that the cards are written in. */
  faces?: string;
  refusal?: Refusal;
}

/** One request. It is sent unchanged until it is answered, and is stored once. */
interface Batch {
  submission: string;
  entries: Entry[];
  save: Fields | null;
}

interface Outbox {
  /** In the order in which they were made, which is the order that Undo takes them back in. */
  entries: Entry[];
  /** The fields that close the round, once Save has been tapped. */
  save: Fields | null;
  /** Whether there is anything that no batch has carried yet. */
  changed: boolean;
  batch: Batch | null;
  /** Why the last Save was refused. */
  refusal: string;
  /** Why these entries are offered as a correction. */
  offer: string;
  /** Whether Save was ever tapped. Until then a correction is only being tried out. */
  wasSaved?: boolean;
  /** A score was changed while Save was waiting, which called it back. */
  mustSaveAgain?: boolean;
}

/** A game with no key for each total shows the number pad under "total" too. */
type Mode = "total" | "count" | "whole" | "other";

interface Keypad {
  /** Whom the next key scores. With nobody, the keys rest. */
  picked: Seat | null;
  /** The score that the picked player had when they were picked. */
  replaces: Token;
  /** Whom this phone has scored, in order. */
  scored: Seat[];
  mode: Mode;
  /** Hands that are being counted: tapped cards with commas between, or any typed text. */
  hands: BySeat<string>;
  /** Those of their cards that Baashek wrote. A tapped 6c is a club, but a typed c may be cuori. */
  written?: BySeat<string>;
  isTypingCards: boolean;
  /** The round in one sentence, and whether its box is open. */
  said?: string;
  isSaying?: boolean;
  /** What is typed on the number pad. */
  typed: string;
  /** While it asks who ended the round: the scores that an answer may replace. */
  asking: BySeat<Token> | null;
  /** A knock is known before its figure is. */
  knocker: Seat | null;
  stalled: boolean;
  /** Whom the quickest repeat of a key scored, and how soon it came. */
  repeat: { seat: Seat; ms: number } | null;
  /** The first key that was tapped with nobody to score. */
  spare: Tap | null;
  /** A redeal has cleared the keys, and nobody has been scored since. */
  wasRedealt: boolean;
}

/** Why the server did not answer. `isGone` means that the game's link no longer works. */
interface Failure {
  reason: string;
  isGone: boolean;
}

/** A tap: the name of a step in `steps.js`, with the button's value, the time and the place. */
interface Tap {
  step: string;
  value: string;
  at: number;
  x?: number;
  y?: number;
  /** It was not obeyed, since it would have dropped a typed figure or counted cards. */
  wasTooSoon?: boolean;
}

/** What outlives the page, in localStorage. */
interface Kept {
  round: Round;
  outbox: Outbox;
  keypad: Keypad;
}

interface State extends Kept {
  /** Whoever has said "I am" on this phone. */
  me: string | null;
  reading: Reading | null;
  saidRound?: SaidRound;
  failure: Failure | null;
  /** False where the browser refuses to store anything. */
  isKept: boolean;
  /** The last tap. If it could not be obeyed, the notes say why for as long as that holds. */
  lastTap: Tap | null;
}

type Step = (state: State) => State;

interface Choice {
  label: string;
  step: string;
  value: string;
}

interface Note {
  text: string;
  isBad: boolean;
  choices: Choice[];
  href?: string;
}
