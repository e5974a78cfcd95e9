// A book's offline copy, as the page writes it and the service worker reads it. Files are stored by their hash, so
// editions share what has not changed. One entry names the edition in use, so a switch is whole or not at all.

export class OfflineStore {
  #root;

  /** @param {string} root The book's address. Other books on the host have stores of their own. */
  constructor(root) {
    this.#root = root;
  }

  #open() {
    return caches.open(`rollbook:${this.#root}`);
  }

  /** @param {string} name */
  #key(name) {
    return `${this.#root}stored/${name}`;
  }

  /** @param {string} name A hash, or "edition". */
  async get(name) {
    return (await this.#open()).match(this.#key(name));
  }

  /**
   * @param {string} name
   * @param {Response} response
   */
  async put(name, response) {
    await (await this.#open()).put(this.#key(name), response);
  }

  async names() {
    return new Set((await (await this.#open()).keys()).map(({ url }) => url.slice(url.lastIndexOf("/") + 1)));
  }

  /** @param {Set<string>} wanted */
  async keepOnly(wanted) {
    const cache = await this.#open();
    await Promise.all([...(await this.names())].map((name) => wanted.has(name) || cache.delete(this.#key(name))));
  }

  /** @returns {Promise<SiteEdition | undefined>} */
  async edition() {
    return (await this.get("edition"))?.json();
  }
}
