// The line to Python, which runs in worker.js.

/**
 * @param {Record<string, (...values: never[]) => unknown>} services what Python may call
 * @param {(cause: string) => void} failed
 * @returns {import("./view").Act}
 */
export function startPython(services, failed) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => failed(event.message ?? "cannot load worker.js");
  worker.onmessage = async ({ data }) => {
    const result = await services[data.name](.../** @type {never[]} */ (data.values));
    worker.postMessage({ id: data.id, result });
  };
  return (name, ...values) => worker.postMessage({ name, values });
}
