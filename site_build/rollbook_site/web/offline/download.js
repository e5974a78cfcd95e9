// Fetches an edition's files into the store, and checks each against the list.
import { encodePath, siteUrl } from "../page/core/site.js";
import { EDITION_PATH, FOR_UPDATE } from "./site-check.js";

const AT_ONCE = 4;
// A connection that has died in silence is given up, at a pace that the slowest live one keeps.
const STALL_MS = 20_000;
const SLOWEST_BYTES_PER_MS = 2;
const LONGEST_LIST_BYTES = 100_000;
const REFUSALS = [400, 401, 403, 404, 405, 406, 410, 415, 451];
const NEEDED_TO_PLAY = /^(assets\/rollbook\/(?!NOTICES|icon-)|assets\/.*\.(js|css)$|search\/search_index)/;
const [CARRIAGE_RETURN, LINE_FEED] = [13, 10];

/** The host answers, but not with what its list names. */
export class HostMismatch extends Error {}

/**
 * @param {string} url
 * @param {RequestCache} cache
 * @param {number} size
 */
function fetchFromHost(url, cache, size) {
  const signal = AbortSignal.timeout(Math.ceil(STALL_MS + size / SLOWEST_BYTES_PER_MS));
  return fetch(url, { ...FOR_UPDATE, cache, signal });
}

/** @returns {Promise<SiteEdition | undefined>} Nothing if the network or the host fails. */
export async function latestEdition() {
  const asked = fetchFromHost(siteUrl(EDITION_PATH), "no-cache", LONGEST_LIST_BYTES);
  const edition = await asked.then((response) => response.json()).catch(() => undefined);
  return edition?.files ? edition : undefined;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function digestOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Whether this is the listed file, but for what happens on the way to a reader: Git converts line ends, and some hosts
 * add to pages.
 * @param {Uint8Array<ArrayBuffer>} body
 * @param {string} hash
 * @param {string} mark
 */
async function isListedFile(body, hash, mark = hash) {
  if ((await digestOf(body)).startsWith(hash)) return true;
  if (body.includes(0)) return false;
  const withLineFeeds = body.filter((byte, at) => byte !== CARRIAGE_RETURN || body[at + 1] !== LINE_FEED);
  if ((await digestOf(withLineFeeds)).startsWith(mark)) return true;
  const page = new TextDecoder().decode(body);
  return mark !== hash && page.includes(mark);
}

/**
 * Some hosts make pictures smaller. No result depends on one.
 * @param {Uint8Array<ArrayBuffer>} body
 * @param {number} size
 */
async function isShrunkPicture(body, size) {
  const picture = body.length < size && (await createImageBitmap(new Blob([body])).catch(() => undefined));
  if (picture) picture.close();
  return Boolean(picture);
}

/**
 * The browser's own cache is tried first, since it has just loaded Python.
 * @param {StoredFile} file
 * @param {SiteEdition} edition
 * @returns {Promise<Response | "refused" | "different">}
 */
async function fetchListed({ path, hash, size }, { marks }) {
  const url = siteUrl(`./${encodePath(path)}`);
  for (const isLastTry of [false, true]) {
    const response = await fetchFromHost(
      isLastTry ? `${url}?${hash}` : url,
      isLastTry ? "reload" : "force-cache",
      size,
    );
    const body = new Uint8Array(await response.arrayBuffer());
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    if (response.ok && (await isListedFile(body, hash, marks?.[path]))) return new Response(body, { headers });
    if (!isLastTry) continue;
    if (REFUSALS.includes(response.status)) return "refused";
    if (!response.ok) throw new HostMismatch(path);
    if (await isShrunkPicture(body, size)) return new Response(body, { headers });
  }
  return "different";
}

/**
 * What has arrived stays, so a download that is cut off goes on from there.
 * @param {StoredFile[]} files
 * @param {SiteEdition} edition
 * @param {import("./store.js").OfflineStore} store
 * @param {(file: StoredFile) => void} onDone
 * @returns {Promise<string[]>} The files that the host does not serve, and that the book can do without.
 */
export async function storeFiles(files, edition, store, onDone) {
  const waiting = [...files];
  const before = (await store.edition())?.files ?? {};
  const stored = await store.names();
  // Half of a deploy must not cost the reader what they have, or pass for a whole book.
  const canDoWithout = (/** @type {string} */ path, /** @type {string} */ fault) => {
    const [isPage, isKept] = [path.endsWith(".html"), stored.has(before[path]?.[0])];
    return !NEEDED_TO_PLAY.test(path) && (fault === "refused" ? !(isPage && isKept) : !isPage && !isKept);
  };
  /** @type {string[]} */
  const refused = [];
  /** @type {unknown[]} */
  const failures = [];
  const storeOne = async (/** @type {StoredFile} */ file) => {
    const response = await fetchListed(file, edition);
    if (response instanceof Response) await store.put(file.hash, response);
    else if (canDoWithout(file.path, response)) refused.push(file.path);
    else throw new HostMismatch(file.path);
    onDone(file);
  };
  const storeRest = async () => {
    for (let file = waiting.pop(); file && !failures.length; file = waiting.pop())
      await storeOne(file).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, storeRest));
  if (failures.length) throw failures[0];
  return refused;
}
