// Keeps the site for use without a network. A version is served only once all of it is here.
// The builder defines `SITE` above this text: see built.d.ts.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(".", worker.location.href);
const PREFIX = `nj-spec:${ROOT.pathname}:`;
const CURRENT = `${PREFIX}site:${SITE.version}`;
const PYTHON = `${PREFIX}python`;
const PYTHON_FILES = SITE.python.map((path) => new URL(path, ROOT).href);
const DIGEST = "x-digest";
const AT_ONCE = 6;

/** The oldest first. */
const versions = async () =>
  (await caches.keys()).filter((name) => name.startsWith(`${PREFIX}site:`));

/**
 * A fresh response, since one that was redirected may not answer a navigation.
 * @param {Response} response
 * @param {string} digest
 */
async function copyOf(response, digest) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  return new Response(await response.blob(), {
    headers: { "Content-Type": type, [DIGEST]: digest },
  });
}

/**
 * Throws if the host has another version's file, as it may while the site is being uploaded.
 * @param {string} url
 * @param {string} digest
 */
async function verified(url, digest) {
  const held = await caches.match(url);
  if (digest && held?.headers.get(DIGEST) === digest) return held;
  const response = await copyOf(await fetch(url, { cache: "no-cache", integrity: digest }), digest);
  if (!digest && !(await response.clone().text()).includes(SITE.version)) {
    throw new Error(`${url} is of another version`);
  }
  return response;
}

async function install() {
  const queue = Object.entries(SITE.files);
  /** @type {[string, Response][]} */
  const fetched = [];
  const fetchAll = async () => {
    for (let next = queue.pop(); next; next = queue.pop()) {
      const url = new URL(next[0], ROOT).href;
      fetched.push([url, await verified(url, next[1])]);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchAll));
  if (await caches.has(PYTHON)) await keepPython();
  const cache = await caches.open(CURRENT);
  await Promise.all(fetched.map(([url, response]) => cache.put(url, response)));
  await worker.skipWaiting();
}

async function keepPython() {
  const cache = await caches.open(PYTHON);
  for (const url of PYTHON_FILES) {
    if (!(await cache.match(url))) await cache.put(url, await copyOf(await fetch(url), ""));
  }
}

/** The version before this one stays, for the tabs that are still showing it. */
async function activate() {
  const older = (await versions()).filter((name) => name !== CURRENT);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  if (await caches.has(PYTHON)) {
    const cache = await caches.open(PYTHON);
    const stale = (await cache.keys()).filter(({ url }) => !PYTHON_FILES.includes(url));
    await Promise.all(stale.slice(0, -PYTHON_FILES.length).map((each) => cache.delete(each)));
  }
  await worker.clients.claim();
}

/**
 * The file that an address stands for, as hosts understand it.
 * @param {URL} url
 */
function fileAt(url) {
  if (!url.href.startsWith(ROOT.href)) return undefined;
  const path = url.pathname.slice(ROOT.pathname.length);
  return [path, `${path}index.html`, `${path}.html`].find((each) =>
    Object.hasOwn(SITE.files, each),
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => {
  const answer = () => event.source?.postMessage("python-kept");
  // Without a network it fails, and the next visit asks again.
  if (event.data === "keep-python") event.waitUntil(keepPython().then(answer, () => {}));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = fileAt(new URL(request.url));
  // An asset's address holds its version, so whichever cache has it has the right one.
  const asset = request.url.startsWith(`${ROOT.href}assets/`) || PYTHON_FILES.includes(request.url);
  if (request.method !== "GET" || !(file || asset)) return;
  const held = file
    ? caches.match(new URL(file, ROOT), { cacheName: CURRENT })
    : caches.match(request.url);
  event.respondWith(held.then((response) => response ?? fetch(request)));
});
