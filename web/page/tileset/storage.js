/* Keeps the work in IndexedDB, since sheets are too large for localStorage. */

const STORE = "work";
const KEY = "tileset";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open("mapwright", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
const database = answer(opening);

export const recall = async () =>
  answer((await database).transaction(STORE).objectStore(STORE).get(KEY));

/** @param {unknown} value */
export async function keep(value) {
  const transaction = (await database).transaction(STORE, "readwrite");
  transaction.objectStore(STORE).put(value, KEY);
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () =>
      reject(new Error(`this browser cannot keep your work (${transaction.error?.name})`));
  });
}
