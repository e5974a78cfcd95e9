// Serves the stored edition. The page does the downloading and the switching.
import { fileAt, PAST_THE_COPY, pathInBook } from "./addresses.js";
import { isReplaced } from "./site-check.js";
import { OfflineStore } from "./store.js";

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const bookRoot = worker.registration.scope;
const store = new OfflineStore(bookRoot);
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
/** @type {{id: string | null, edition: Promise<SiteEdition>} | undefined} */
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
  return LOOPBACK.includes(location.hostname) && (await store.get("edition")) && isReplaced(bookRoot);
}

/**
 * Players ask for part of a sound or film. Given the whole, they cannot seek, and Safari's will not play.
 * @param {Request} request
 * @param {Response} whole
 */
async function partAskedFor(request, whole) {
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range") ?? "");
  if (!range) return whole;
  const file = await whole.blob();
  const start = Number(range[1]);
  const part = file.slice(start, range[2] ? Number(range[2]) + 1 : file.size, file.type);
  if (!part.size) return new Response(null, { status: 416 });
  const headers = { "Content-Range": `bytes ${start}-${start + part.size - 1}/${file.size}` };
  return new Response(part, { status: 206, headers });
}

/**
 * An address that the edition lacks may be a page of a newer one. If it is not, the book says so itself.
 * @param {Request} request
 * @param {string} notFound
 */
async function openUnknown(request, notFound) {
  const response = await fetch(request).catch(() => undefined);
  if (response && response.status !== 404) return response;
  return new Response(notFound, { status: 404, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {Request} request */
async function answer(request) {
  const isOpened = request.mode === "navigate";
  if (isOpened && (await isBeingEdited())) await store.keepOnly(new Set());
  const { files = {}, redirects = {}, notFound = "" } = (await editionInUse()) ?? {};
  const url = new URL(request.url);
  const path = pathInBook(url, bookRoot);
  const name = fileAt(path, files);
  if (name === `${path}/index.html`) return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
  const stored = name && (await store.get(files[name][0]));
  if (stored) return partAskedFor(request, stored);
  if (!isOpened) return fetch(request);
  // The browser keeps the fragment.
  const moved = !name && fileAt(path, redirects);
  if (moved) return Response.redirect(new URL(`./${redirects[moved]}${url.search}`, bookRoot));
  return notFound ? openUnknown(request, notFound) : fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  // The page marks its requests for another edition, which must reach the network.
  const isForHost = request.headers.has("Rollbook-Update") || new URL(request.url).searchParams.has(PAST_THE_COPY);
  if (request.method !== "GET" || !request.url.startsWith(bookRoot) || isForHost) return;
  event.respondWith(answer(request).catch(() => fetch(request)));
});
