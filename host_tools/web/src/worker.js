// Runs the project's Python, away from the thread that draws. python.js is the other end.

/** @type {Map<number, (result: unknown) => void>} */
const waiting = new Map();
let calls = 0;

/** Calls one of main.js's services. @param {string} name @param {unknown[]} values */
function call(name, ...values) {
  const id = ++calls;
  postMessage({ id, name, values });
  return new Promise((resolve) => waiting.set(id, resolve));
}

/**
 * Pyodide tells nothing of its progress, so count the bytes that it fetches.
 * @param {number} total
 */
function reportDownloads(total) {
  const plainFetch = fetch;
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(failToFetch(request[0]));
    if (!response.ok) failToFetch(request[0])(response.status);
    const counter = new WritableStream({
      write(chunk) {
        loaded += chunk.length;
        call("loaded", loaded / total);
      },
    });
    response.clone().body?.pipeTo(counter).catch(failToFetch(request[0]));
    return response;
  };
}

/** Pyodide would only log it, and wait for ever. @param {unknown} address */
function failToFetch(address) {
  return (/** @type {unknown} */ cause) => {
    call("failed", `cannot fetch ${address}: ${cause}`);
    throw cause;
  };
}

async function start() {
  const { bytesToStart } = await (await fetch("files.json")).json();
  reportDownloads(bytesToStart);
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
  const [pyodide, code] = await Promise.all([
    loadPyodide(),
    fetch("python/picomaze.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(code, "zip");
  return pyodide.pyimport("worker").start(call);
}

const started = start();

/** @param {unknown} error */
const report = (error) => call("failed", String(error).trim().split("\n").at(-1));

self.onmessage = ({ data }) => {
  if (data.id) {
    waiting.get(data.id)?.(data.result);
    waiting.delete(data.id);
  } else {
    started.then((act) => act(data.name, ...data.values)).catch(report);
  }
};
