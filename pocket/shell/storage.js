// Browser storage: the pieces of the data folder's files, and the shell's own notes.
import { _ } from "./language.js";

// Two copies of Baashek on one host keep their games apart.
export const NAME = `baashek ${new URL(".", import.meta.url).pathname}`;

/** @type {IDBDatabase | undefined} */
let connection;
/** It says "cut" when the browser ends the connection, as it does to erase the games. */
export const storage = new EventTarget();

/** @type {(factory: IDBFactory) => Promise<IDBDatabase>} */
const connect = (factory) =>
  new Promise((resolve, reject) => {
    const opening = factory.open(NAME, 1);
    opening.onupgradeneeded = () =>
      ["pieces", "notes"].forEach((name) => opening.result.createObjectStore(name));
    opening.onsuccess = () => {
      opening.result.onclose = opening.result.onversionchange = () => {
        opening.result.close();
        storage.dispatchEvent(new Event("cut"));
      };
      resolve(opening.result);
    };
    opening.onerror = () => reject(opening.error);
  });

/** @param {IDBTransaction} transaction */
function ended(transaction) {
  const waiting = new AbortController();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    // Chrome may cut the connection and tell a transaction nothing.
    const cut = () => reject(new DOMException("The connection was cut.", "AbortError"));
    transaction.db.addEventListener("close", cut, { signal: waiting.signal });
  }).finally(() => waiting.abort());
}

/**
 * All of the work or none. It gives the result of the request that `work` returns.
 * @param {IDBTransactionMode} mode
 * @param {IDBTransactionDurability} durability
 * @param {(pieces: IDBObjectStore, notes: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
async function transact(mode, durability, work) {
  const isReused = connection !== undefined;
  try {
    connection ??= await connect(indexedDB);
    const transaction = connection.transaction(["pieces", "notes"], mode, { durability });
    const request = work(transaction.objectStore("pieces"), transaction.objectStore("notes"));
    await ended(transaction);
    return request.result;
  } catch (error) {
    connection?.close();
    connection = undefined;
    // A phone may cut the connection of a page that sleeps.
    if (isReused) return transact(mode, durability, work);
    throw error;
  }
}

/** @type {(error: unknown) => string} */
export const whyNotStored = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError"
    ? _("This phone has no room left for the games. Free some space on it, then try again.")
    : _(
        "This browser refuses to store the games. Allow this site to keep data, and use a window " +
          "that is not private.",
      );

/** @type {<Name extends keyof Notes>(name: Name) => Promise<Notes[Name] | undefined>} */
export const recall = (name) => transact("readonly", "relaxed", (pieces, notes) => notes.get(name));

/** @type {Map<keyof Notes, any>} */
const kept = new Map();

/** No game depends on a note. @type {<Name extends keyof Notes>(name: Name, note: Notes[Name]) => Promise<void>} */
export function keep(name, note) {
  kept.set(name, note);
  return transact("readwrite", "relaxed", (pieces, notes) => notes.put(note, name)).catch(() => {});
}

export const keepNotesAgain = () => Promise.all([...kept].map(([name, note]) => keep(name, note)));

/** @type {(factory: IDBFactory) => Promise<boolean>} */
export async function hasGames(factory) {
  const transaction = (await connect(factory)).transaction("pieces");
  const count = transaction.objectStore("pieces").count();
  await ended(transaction);
  return count.result > 0;
}

/** @type {() => Promise<Required<Piece>[]>} */
export const readPieces = () => transact("readonly", "relaxed", (pieces) => pieces.getAll());

/**
 * Reads the pieces, and gives a function that changes them unless something else has. The lock keeps
 * a second tab out, but a tab that slept while it lost the lock may wake in the middle of a write.
 * If the browser has erased them, the function first stores again the pieces that `before` gives.
 * @returns {Promise<[Required<Piece>[], (changes: Piece[], before: () => Piece[]) => Promise<string>]>}
 */
export async function takeOver() {
  // Before the pieces, so that a write between the two reads is noticed.
  let seen = await recall("lastWrite");
  /** @type {(changes: Piece[], before: () => Piece[]) => Promise<string>} */
  const write = async (changes, before) => {
    if (!changes.length && (await recall("lastWrite")) === seen) return "";
    const mark = crypto.randomUUID();
    const found = await transact("readwrite", "strict", (pieces, notes) => {
      const last = notes.get("lastWrite");
      last.onsuccess = () => {
        if (last.result && last.result !== seen) return;
        notes.put(mark, "lastWrite");
        for (const [name, place, content] of last.result ? changes : [...before(), ...changes]) {
          if (content) pieces.put([name, place, content], [name, place]);
          else pieces.delete([name, place]);
        }
      };
      return last;
    });
    // The mark is there already if the connection was cut just after a first try had stored it.
    if (found && found !== seen && found !== mark)
      return _("Another tab has changed the stored games. Open Baashek again.");
    seen = mark;
    return "";
  };
  return [await readPieces(), (...given) => write(...given).catch(whyNotStored)];
}
