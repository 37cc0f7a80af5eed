// Keeps the maze in the page's address, and the rest of the work in the browser's storage.

const KEY = `picomaze ${new URL(".", location.href).pathname}`;

/** Rows joined by `/`, if the address has any. */
export function linkedMaze() {
  return new URLSearchParams(location.hash.slice(1)).get("maze") ?? undefined;
}

/** This tab's own work, or else the latest of any. */
export function savedWork() {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} rows joined by `/` @param {string} work */
export function keep(rows, work) {
  // Mail and chat programs take a last full stop for the end of a sentence.
  const hash = `#maze=${rows.replaceAll("#", "%23").replace(/\.$/, "%2E")}`;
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
