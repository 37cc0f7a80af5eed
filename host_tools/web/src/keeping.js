// Keeps the maze in the page's address, and the rest of the work in the browser's storage.

const KEY = `picomaze ${new URL(".", location.href).pathname}`;

/** The rows joined by `/` and the order of directions, or nothing if the address has no `#`. */
export function linkedMaze() {
  const link = new URLSearchParams(location.hash.slice(1));
  return location.hash ? [link.get("maze") ?? "", link.get("order") ?? ""] : [];
}

/** This tab's own work, or else the latest of any. */
export function savedWork() {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} rows joined by `/` @param {string} order @param {string} work */
export function keep(rows, order, work) {
  // Mail and chat programs take a last full stop for the end of a sentence.
  const maze = rows.replaceAll("#", "%23").replace(/\.$/, "%2E");
  const hash = order ? `#maze=${maze}&order=${order}` : `#maze=${maze}`;
  for (const store of [
    () => history.replaceState(null, "", hash),
    () => sessionStorage.setItem(KEY, work),
    () => localStorage.setItem(KEY, work),
  ]) {
    try {
      store();
    } catch {
      // A browser may forbid or ration any of these. Each holds the maze without the others.
    }
  }
}
