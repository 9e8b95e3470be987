/** A request of the app's frame, on its way to Python. */
type Asked = {
  method: string;
  address: string;
  headers: [string, string][];
  body?: ArrayBuffer;
  isPage: boolean;
};
type Answer = [status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer> | null];
/** Why Python stopped: a sentence for the players, or an error for the console. */
type Failure = { refusal?: string; fault?: string };
/** What the shell's window offers to the app's frame. */
type Shell = { askPython(asked: Asked): Promise<Answer | null> };

/** A file's name, a place in it, and the bytes from there on. Without bytes it is removed. */
type Piece = [name: string, place: number, content?: Uint8Array<ArrayBuffer>];

/** How a page of the app looked. */
type Likeness = { html: string; css: string; language?: string };
/** What the shell remembers from one start to the next. */
type Notes = {
  lastWrite: string;
  welcomed: boolean;
  copiedAt: number;
  last: Likeness & { address: string };
};

/** The build writes this at the top of language.js. By language, and then by the English. */
declare const SENTENCES: Record<string, Record<string, string>>;
/** And these at the top of the service worker. */
declare const ERASED: string;
declare const FILES: Record<string, { hash: string; bytes: number; suffix: string }>;
