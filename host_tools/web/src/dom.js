// Finding and making elements. Whatever is put in one is text, never markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_kind] says which type it is
 */
export function find(selector, _kind) {
  const found = document.querySelector(selector);
  if (!found) throw new Error(`index.html has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @param {string} selector */
export function findAll(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {WeakMap<Element, string>} */
const madeFrom = new WeakMap();

/**
 * Replaces the children only if `data` has changed, so that focus and clicks are not lost.
 * @template T @param {Element} parent @param {T} data @param {(data: T) => (Node | string)[]} make
 */
export function fill(parent, data, make) {
  const key = JSON.stringify(data) ?? "";
  if (madeFrom.get(parent) !== key) parent.replaceChildren(...make(data));
  madeFrom.set(parent, key);
}

/** Whether keys and pastes at `target` belong to a field. @param {EventTarget | null} target */
export function isField(target) {
  return target instanceof Element && target.matches("input[type=text], textarea");
}
