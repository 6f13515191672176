// Builds the page from parts. Every string becomes text, and never markup.

/** @typedef {Node | string | null | false} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {...Child} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...present(children));
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Child} children */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...present(children));
  return element;
}

/** @param {string} label @param {() => void} act */
export function button(label, act, classes = '') {
  const element = make('button', classes, label);
  element.addEventListener('click', act);
  return element;
}

/** @param {string} label @param {{id: number, name: string}[]} options @param {?number} chosen */
export function choice(label, options, chosen = null) {
  const element = make('select', '', ...options.map(({id, name}) =>
    new Option(name, String(id), false, id === chosen)));
  element.setAttribute('aria-label', label);
  return element;
}

/**
 * The faces of a die, after "Roll" if that is allowed, which counts as 0.
 * @param {(face: number) => void} pick
 */
export function dieFaces(pick, mayRoll = true, chosen = -1) {
  const row = make('div', 'row dice');
  for (let face = mayRoll ? 0 : 1; face <= 6; ++face) {
    const one = button(face ? String(face) : 'Roll', () => {
      for (const other of Array.from(row.children)) other.setAttribute('aria-pressed', String(other === one));
      pick(face);
    });
    one.setAttribute('aria-pressed', String(face === chosen));
    row.append(one);
  }
  return row;
}

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Fills an element afresh only if `facts` have changed, so that what is being typed stays.
 * Returns whether it did.
 * @param {string} id @param {unknown} facts @param {() => Child[]} build
 */
export function show(id, facts, build) {
  const key = JSON.stringify(facts);
  if (shown.get(id) === key) return false;
  shown.set(id, key);
  fill(id, build());
  return true;
}

/** @param {string} id @param {Child[]} children */
export function fill(id, children) {
  byId(id).textContent = '';
  byId(id).append(...present(children));
}

/**
 * Where an event fell, in a drawing's own units.
 * @param {Element} drawing @param {Event} event
 */
export function placeOf(drawing, event) {
  const {clientX, clientY} = /** @type {MouseEvent} */ (event);
  const toScreen = /** @type {DOMMatrix} */ (/** @type {SVGSVGElement} */ (drawing).getScreenCTM());
  const {x, y} = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  return /** @type {[number, number]} */ ([x, y]);
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId('toast').textContent = text;
  byId('toast').hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), 6000);
}
