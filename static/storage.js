// Texts by key, in IndexedDB. Each function rejects where the browser refuses, as in a sandboxed frame.

const DATABASE = "flip-point";
const STORE = "work";

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

export function open() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opening;
}

/**
 * Makes some requests in one transaction, and gives their results once it is complete.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest[]} makeRequests
 * @returns {Promise<unknown[]>}
 */
async function transact(mode, makeRequests) {
  const transaction = (await open()).transaction(STORE, mode);
  const requests = makeRequests(transaction.objectStore(STORE));
  // At once, since the page may be closing.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(requests.map((request) => request.result));
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {string[]} keys
 * @param {string[]} values
 */
export const write = (keys, values) =>
  transact("readwrite", (store) => keys.map((key, index) => store.put(values[index], key)));

/** @param {string[]} keys */
export const read = (keys) => transact("readonly", (store) => keys.map((key) => store.get(key)));

/** @param {string[]} keys */
export const remove = (keys) => transact("readwrite", (store) => keys.map((key) => store.delete(key)));

/**
 * The values of all keys that begin with `prefix`.
 * @param {string} prefix
 */
export async function list(prefix) {
  const [values] = await transact("readonly", (store) => [store.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`))]);
  return values;
}
