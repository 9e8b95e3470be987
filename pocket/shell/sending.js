// Runs first in each page of the app, and hands whatever the page sends straight to the shell.
// A browser turns to the host when a service worker is slow or gone, so the page's policy lets it
// send nothing by itself.
const { askPython } = /** @type {Window & Shell} */ (parent);

/** @type {(request: Request) => Promise<Response>} */
async function respond(request) {
  const answer = await askPython({
    method: request.method,
    address: request.url,
    headers: [...request.headers, ["Referer", location.href]],
    body: await request.arrayBuffer(),
    isPage: false,
  });
  if (!answer) throw new TypeError("Baashek is not running in this tab.");
  const [status, headers, body] = answer;
  const onward = new Headers(headers).get("Location");
  if (!onward) return new Response(body?.length ? body : null, { status, headers });
  return respond(new Request(new URL(onward, request.url), { headers: request.headers }));
}

window.fetch = (address, options) =>
  new Promise((resolve, reject) => {
    const signal = options?.signal;
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    respond(new Request(address, options)).then(resolve, reject);
  });
