// Photos on the phone's own disk. A browser may refuse that; they then last until a reload.

/**
 * @template T
 * @param {IDBRequest<T>} asked
 * @returns {Promise<T>}
 */
function answer(asked) {
  return new Promise((done, failed) => {
    asked.onsuccess = () => done(asked.result);
    asked.onerror = () => failed(asked.error);
  });
}

/**
 * Opened afresh each time, since Safari drops the connection of a page that was in the background.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T | null>} Null if the browser refused.
 */
async function transact(mode, work) {
  try {
    const opening = indexedDB.open("hall", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos", { keyPath: "key" });
    const database = await answer(opening);
    const transaction = database.transaction("photos", mode, { durability: "strict" });
    const asked = work(transaction.objectStore("photos"));
    await new Promise((done, failed) => {
      transaction.oncomplete = done;
      transaction.onabort = failed;
    }).finally(() => database.close());
    return asked.result;
  } catch {
    return null;
  }
}

export const shelf = {
  /** @param {{key: string} & Record<string, unknown>} record @returns {Promise<boolean>} Whether it is on the disk. */
  put: async (record) => (await transact("readwrite", (store) => store.put(record))) !== null,

  /** @param {string} key */
  remove: (key) => transact("readwrite", (store) => store.delete(key)),

  /** @param {string} prefix @returns {Promise<any[]>} Those whose keys start with it. */
  async all(prefix) {
    const keys = () => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    return (await transact("readonly", (store) => store.getAll(keys()))) ?? [];
  },
};
