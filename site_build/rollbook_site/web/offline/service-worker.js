// Serves the stored edition. The page does the downloading and the switching.
import { EDITION_PATH, OfflineStore } from "./store.js";

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const bookRoot = worker.registration.scope;
const store = new OfflineStore(bookRoot);
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
/** @type {{id: string | null, edition: Promise<Edition>} | undefined} */
let remembered;

/** A big book's list is slow to parse, so it is read again only when it has changed. */
async function editionInUse() {
  const response = await store.get("edition");
  if (!response) return undefined;
  const id = response.headers.get("Edition");
  if (remembered?.id !== id) remembered = { id, edition: response.json() };
  return remembered.edition;
}

/** An author who once opened a built site at this address may be running `rollbook serve` there now. */
async function isBeingEdited() {
  if (!LOOPBACK.includes(location.hostname)) return false;
  const asked = fetch(bookRoot + EDITION_PATH, { cache: "no-store", signal: AbortSignal.timeout(5000) });
  return (await asked.catch(() => undefined))?.status === 404;
}

/** @param {Request} request */
async function answer(request) {
  if (request.mode === "navigate" && (await isBeingEdited())) await store.keepOnly(new Set());
  const { files = {} } = (await editionInUse()) ?? {};
  const url = new URL(request.url);
  const path = decodeURIComponent(url.pathname.slice(new URL(bookRoot).pathname.length));
  if (Object.hasOwn(files, `${path}/index.html`))
    return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
  const name = path === "" || path.endsWith("/") ? `${path}index.html` : path;
  return (Object.hasOwn(files, name) && (await store.get(files[name][0]))) || fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  // The page marks its requests for a new edition, which must reach the network.
  if (request.method !== "GET" || !request.url.startsWith(bookRoot) || request.headers.has("Rollbook-Update")) return;
  event.respondWith(answer(request).catch(() => fetch(request)));
});
