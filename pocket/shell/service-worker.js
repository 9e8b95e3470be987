// Keeps the files for use offline, and passes requests for the app's pages to the tab that runs Python.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const APP = `${scope}app/`;
const CACHE = `baashek ${scope}`;
// Not every host knows these, and a browser insists on them.
/** @type {Record<string, string>} */
const TYPES = { html: "text/html", mjs: "text/javascript", wasm: "application/wasm" };

/** What gives up on each request that is with a tab. @type {Set<() => void>} */
const unanswered = new Set();

/** With its hash, so that versions share the files that are the same. @param {string} name */
const keyOf = (name) => `${scope}${name}?${encodeURIComponent(FILES[name]?.hash ?? "")}`;

async function install() {
  const cache = await caches.open(CACHE);
  const progress = new BroadcastChannel(CACHE);
  const total = Object.values(FILES).reduce((sum, { bytes }) => sum + bytes, 0);
  let fetched = 0;
  const count = (/** @type {number} */ bytes) => progress.postMessage((fetched += bytes) / total);
  const installing = Object.entries(FILES).map(async ([name, { bytes }]) => {
    if (await cache.match(keyOf(name))) count(bytes);
    else await cache.put(keyOf(name), await download(name, count));
  });
  await Promise.all(installing);
}

/** @type {(name: string, count: (bytes: number) => void) => Promise<Response>} */
async function download(name, count) {
  const { hash, suffix } = FILES[name] ?? {};
  const response = await fetch(name + suffix, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${name} is missing.`);
  const reader = response.body.getReader();
  const parts = [];
  for (let part; (part = (await reader.read()).value);) {
    parts.push(part);
    count(part.length);
  }
  const content = await new Blob(parts).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  // A host that is halfway through an update has files of two versions.
  if (`sha256-${btoa(String.fromCharCode(...digest))}` !== hash)
    throw new Error(`${name} is of another version.`);
  const type = TYPES[name.split(".").pop() ?? ""] ?? response.headers.get("Content-Type") ?? "";
  const unpacked = () => new Response(content).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(suffix ? unpacked() : content, { headers: { "Content-Type": type } });
}

async function forgetOldFiles() {
  // The files of a version that is on its way are not old.
  if (worker.registration.installing || worker.registration.waiting) return;
  const cache = await caches.open(CACHE);
  const current = Object.keys(FILES).map(keyOf);
  for (const key of await cache.keys()) if (!current.includes(key.url)) await cache.delete(key);
}

/** A tab that does not run Python answers null. @type {(tab: Client, asked: Asked) => Promise<Answer>} */
const ask = (tab, asked) =>
  new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      unanswered.delete(reject);
      (data ? resolve : reject)(data);
    };
    unanswered.add(reject);
    tab.postMessage(asked, [port2]);
  });

/** Whatever has a body goes by sending.js, and never comes here. @param {Request} request */
async function relay(request) {
  const { url: address, referrer, mode } = request;
  /** @type {[string, string][]} */
  const headers = [...request.headers, ["Referer", referrer]];
  const asked = { method: "GET", address, headers, isPage: mode === "navigate" };
  const pages = await worker.clients.matchAll({ type: "window" });
  const tabs = pages.filter(({ url }) => fileAt(url) === "index.html");
  const answer = await Promise.any(tabs.map((tab) => ask(tab, asked))).catch(() => null);
  if (!answer) return new Response("Baashek is not running in this tab.", { status: 503 });
  const [status, sent, content] = answer;
  const onward = new Headers(sent).get("Location");
  if (onward) return Response.redirect(new URL(onward, address), status);
  return new Response(content?.length ? content : null, { status, headers: sent });
}

/** Python has its hands full, and answers these only if the cache was emptied. @param {Request} request */
async function staticFile(request) {
  const name = request.url.slice(APP.length).replace(/^static\/\w+/, "static");
  return (await caches.match(keyOf(name), { cacheName: CACHE })) ?? relay(request);
}

/** @type {(address: string) => string | undefined} */
const fileAt = (address) =>
  address.startsWith(scope) ? address.slice(scope.length).split(/[?#]/)[0] || "index.html" : "";

/** Any page of the host can empty the cache. @type {(name: string) => Promise<Response>} */
async function cached(name) {
  const kept = await caches.match(keyOf(name), { cacheName: CACHE });
  if (kept) return kept;
  const file = await download(name, () => {});
  await (await caches.open(CACHE)).put(keyOf(name), file.clone()).catch(() => {});
  return file;
}

/** The host's newer shell can still let its version take over. @param {Request} request */
const fromTheHost = (request) =>
  fetch(request, { cache: "no-cache" }).catch(
    () => new Response(ERASED, { status: 503, headers: { "Content-Type": "text/html" } }),
  );

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOldFiles()));
worker.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(worker.skipWaiting());
  if (event.data === "serve this page") event.waitUntil(worker.clients.claim());
  if (event.data === "give up") unanswered.forEach((giveUp) => giveUp());
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = fileAt(request.url) ?? "";
  if (Object.hasOwn(FILES, name)) event.respondWith(cached(name).catch(() => fromTheHost(request)));
  else if (!request.url.startsWith(APP)) return;
  // A link that is opened in a tab of its own has no shell around it.
  else if (request.destination === "document") event.respondWith(Response.redirect(scope));
  else if (request.url.startsWith(`${APP}static/`)) event.respondWith(staticFile(request));
  else event.respondWith(relay(request));
});
