// Draws a maze, and what is on it, in SVG. A cell is one unit; style.css has the colours.

import { fill, find, svg } from "./dom.js";

/** @import { Cell, Scene } from "./view" */

const MOST_NUMBERED_SIDE = 33;
const SHADES = 12;
/** @type {Record<string, Cell>} */
export const STEPS = { D: [1, 0], R: [0, 1], U: [-1, 0], L: [0, -1] };

/** @param {Scene} scene */
export function drawScene(scene) {
  const { rows, rowLabels, columnLabels } = scene;
  const side = Math.max(rows.length, rows[0]?.length ?? 0);
  const labelSize = Math.max(side / 34, 0.16);
  const [margin, rim] = [2 * labelSize, labelSize / 3];
  const size = [rows[0]?.length ?? 0, rows.length].map((length) => length + margin + rim);
  const stage = find("#maze", SVGSVGElement);
  stage.setAttribute("viewBox", [-margin, -margin, ...size].join(" "));
  stage.style.setProperty("--scale", `${scaleFor(side)}`);
  fill(find("#ground"), rows, ground);
  fill(find("#axes"), [rows.length, rows[0]?.length, rowLabels, columnLabels], () => [
    ...axis(rowLabels ?? rows.map((_, at) => at), labelSize, false),
    ...axis(columnLabels ?? [...(rows[0] ?? "")].map((_, at) => at), labelSize, true),
  ]);
  fill(find("#marks"), [side, scene.dead, scene.distances, scene.queued], () => marks(scene, side));
  fill(find("#route"), [side, scene.line], () => route(scene.line ?? [], side));
  fill(find("#ends"), rows, ends);
  find("#pointers").replaceChildren(...pointers(scene, side));
}

/** A small picture of a maze, for a question. @param {string[]} rows */
export function thumbnail(rows) {
  const viewBox = `-0.1 -0.1 ${rows[0].length + 0.2} ${rows.length + 0.2}`;
  return svg(
    "svg",
    { viewBox, class: "maze", "aria-hidden": "true" },
    ...ground(rows),
    ...ends(rows),
  );
}

/** Arrows and ends outgrow the cells of a large maze, so as to be seen. @param {number} side */
function scaleFor(side) {
  return Math.max(1, side / 28);
}

/** @param {string[]} rows */
function ground(rows) {
  if (!rows.length) return [];
  const [height, width] = [rows.length, rows[0].length];
  const walls = rows.flatMap((text, row) =>
    [...text.matchAll(/#+/g)].map((run) => `M${run.index} ${row}h${run[0].length}v1H${run.index}z`),
  );
  const rules = [
    ...Array.from(rows, (_, row) => `M0 ${row}H${width}`),
    ...Array.from(rows[0], (_, column) => `M${column} 0V${height}`),
  ];
  return [
    svg("rect", { class: "floor", width, height }),
    svg("path", { class: "rules", d: width + height > 140 ? "" : rules.join("") }),
    svg("path", { class: "walls", d: walls.join("") }),
    svg("rect", { class: "rim", width, height }),
  ];
}

/** Also the `?` of a symbol whose meaning is in doubt. @param {string[]} rows */
function ends(rows) {
  const found = rows.flatMap((text, row) =>
    [...text.matchAll(/[SE?]/g)].map((match) => ({ row, column: match.index, symbol: match[0] })),
  );
  const side = Math.max(rows.length, rows[0]?.length ?? 0);
  const scale = found.length > 8 ? 1 : Math.max(1, side / 22);
  return found.map(({ row, column, symbol }) =>
    svg(
      "g",
      {
        class: { S: "start", E: "exit" }[symbol] ?? "doubt",
        "data-cell": `[${row}, ${column}]`,
        transform: `translate(${column + 0.5} ${row + 0.5}) scale(${scale})`,
      },
      svg("rect", { x: -0.4, y: -0.4, width: 0.8, height: 0.8, rx: symbol === "S" ? 0.4 : 0.12 }),
      label(symbol, 0, 0, 0.54),
    ),
  );
}

/** Cells in a row that share a label get it once. @param {number[]} labels @param {number} size @param {boolean} isAcross */
function axis(labels, size, isAcross) {
  const cellsEach = labels.length / new Set(labels).size;
  const every = [1, 2, 5, 10].find((n) => n * cellsEach >= 1.6 * size) ?? 20;
  return labels.flatMap((number, at) => {
    if (number % every || labels[at - 1] === number) return [];
    const [x, y] = isAcross ? [at + 0.5, -size] : [-1.1 * size, at + 0.5];
    return [label(`${number}`, x, y, size)];
  });
}

/** @param {Scene} scene @param {number} side */
function marks({ dead = [], distances = [], queued = [] }, side) {
  const farthest = Math.max(distances.at(-1)?.[2] ?? 0, side);
  /** @type {Cell[][]} */
  const shades = Array.from({ length: SHADES + 1 }, () => []);
  for (const [row, column, moves] of distances) {
    shades[Math.round((SHADES * moves) / farthest)].push([row, column]);
  }
  const numbered = side <= MOST_NUMBERED_SIDE ? distances : [];
  const crosses = dead.map(
    ([row, column]) => `M${column + 0.33} ${row + 0.33}l.34 .34m0 -.34l-.34 .34`,
  );
  return [
    svg("path", { class: "dead", d: squares(dead) }),
    svg("path", { class: "crosses", d: crosses.join("") }),
    ...shades.map((cells, shade) =>
      svg("path", { fill: `hsl(${165 + (70 * shade) / SHADES} 70% 84%)`, d: squares(cells) }),
    ),
    svg("path", { class: "queued", d: squares(queued) }),
    ...numbered.map(([row, column, moves]) =>
      label(`${moves}`, column + 0.5, row + 0.5, side > 16 ? 0.48 : 0.42),
    ),
  ];
}

/**
 * Centred there. It is set large and scaled down, as browsers misplace type under a pixel high.
 * @param {string} text @param {number} x @param {number} y @param {number} size
 */
function label(text, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return svg("text", { transform, "font-size": 100 }, text);
}

/** @param {Cell[]} cells */
function squares(cells) {
  return cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");
}

/** @param {Cell[]} line @param {number} side */
function route(line, side) {
  const isFine = side > 16;
  const every = Math.ceil(side / 16);
  const size = isFine ? 0.2 * Math.min(scaleFor(side), 2.4) : 0.11;
  const arrows = line.slice(1).flatMap(([row, column], at) => {
    const step = /** @type {Cell} */ ([row - line[at][0], column - line[at][1]]);
    return at % every ? [] : [arrow(line[at], step, 0.5, size)];
  });
  const points = line.map(([row, column]) => `${column + 0.5},${row + 0.5}`).join(" ");
  return [
    svg("polyline", { class: isFine ? "line thick" : "line", points }),
    svg("path", { class: "arrows", d: arrows.join("") }),
  ];
}

/**
 * A triangle that points along `step`, that far from the middle of `cell`.
 * @param {Cell} cell @param {Cell} step @param {number} far @param {number} size
 */
function arrow([row, column], [down, right], far, size) {
  const [x, y] = [column + 0.5 + far * right, row + 0.5 + far * down];
  const [dx, dy] = [size * right, size * down];
  return `M${x + dx} ${y + dy}L${x - dx - dy} ${y - dy + dx}L${x - dx + dy} ${y - dy - dx}z`;
}

/** @param {Scene} scene @param {number} side */
function pointers({ head, ways = "", badMove, window, rows }, side) {
  const shapes = [];
  if (head) {
    const r = 0.42 * scaleFor(side);
    const d = [...ways].map((way) => arrow(head, STEPS[way], r + 0.2, 0.13)).join("");
    shapes.push(svg("circle", { class: "head", cx: head[1] + 0.5, cy: head[0] + 0.5, r }));
    shapes.push(svg("path", { class: "ways", d }));
  }
  if (badMove) {
    const [[row, column], [toRow, toColumn]] = badMove;
    const [x, y] = [(column + toColumn + 1) / 2, (row + toRow + 1) / 2];
    const transform = `translate(${x} ${y}) scale(${scaleFor(side)})`;
    const cross = svg("path", { d: "M-.12 -.12l.24 .24m0 -.24l-.24 .24" });
    shapes.push(svg("g", { class: "bad", transform }, svg("circle", { r: 0.28 }), cross));
  }
  if (window && (rows.length > window[2] || rows[0].length > window[3])) {
    const [y, x, height, width] = window;
    shapes.push(svg("rect", { class: "window", x, y, width, height }));
  }
  return shapes;
}
