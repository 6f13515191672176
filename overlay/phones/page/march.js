// The approach march: the board, and a player's own counters and orders.
import {button, choice, dieFaces, make, shape, show} from './dom.js';
import {EMBLEMS, label, middleOf} from './map.js';

/** @typedef {import('./types.js').Point} Point */
/** @typedef {import('./types.js').March} March */

/** @param {March} march @param {number} edge */
function drawBoard({hexes, counters}, edge) {
  const way = edge === 2 ? -1 : 1;
  /** @type {Point[]} */
  const places = hexes.map(({q, r}) => [way * Math.sqrt(3) * (q + r / 2), -way * 1.5 * r]);
  const [x, y] = middleOf(places);
  const wide = Math.max(...places.map((at) => at[0])) - x + 3;
  const high = Math.max(...places.map((at) => at[1])) - y + 1.5;
  const board = shape('svg', {'viewBox': [x - wide, y - high, 2 * wide, 2 * high].join(' '), 'role': 'img',
    'aria-label': 'The march board'});
  /** @type {Element[]} */
  const names = [];
  hexes.forEach(({name, sign}, i) => {
    const [cx, cy] = places[i];
    const corners = [0, 1, 2, 3, 4, 5].map((k) =>
      [cx + 0.95 * Math.sin(k * Math.PI / 3), cy + 0.95 * Math.cos(k * Math.PI / 3)]);
    const counter = counters.find(({place}) => place === name);
    const fill = counter ? counter.colour : sign === 'entry' ? '#303a34' : sign ? '#5a5138' : '#2b323d';
    board.append(shape('polygon', {points: corners.join(' '), fill}));
    if (counter) {
      const number = counter.label.split(' ').pop() || '';
      board.append(label(EMBLEMS[counter.emblem] + number, [cx, cy + 0.3], 0.9, '#fff'));
    } else if (sign === 'entry') {
      const isBelow = Math.abs(cx - x) > wide - 5 || cy < y - 1;
      names.push(label(name, [cx, cy + (isBelow ? 1.6 : -1.1)], 0.75, '#eaedf1'));
    } else {
      board.append(label(sign || name, [cx, cy + 0.25], 0.7, sign ? '#e2c88e' : '#9ea8b6'));
    }
  });
  board.append(...names);
  return board;
}

/** @param {March} march @param {boolean} given @param {import('./types.js').Send} send */
function ordersForm(march, given, send) {
  /** @type {(() => object)[]} */
  const orders = [];
  const cards = [...march.counters].sort((a, b) => Number(b.own) - Number(a.own)).map((counter) => {
    const card = make('div', 'card', make('h2', '', `${EMBLEMS[counter.emblem]} ${counter.label}`),
      make('p', 'soft', [counter.place === 'box' ? 'in the box' : counter.place, counter.holds]
        .filter(Boolean).join(' · ')));
    if (!march.due || given || !counter.own || !counter.rolls) return card;
    let die = 0;
    const roads = choice('Road', counter.roads.map(({id, name}) => ({id, name: `To ${name}`})),
      counter.boundFor);
    if (counter.roads.length > 1) card.append(roads);
    card.append(dieFaces((face) => (die = face), true, 0));
    const isSteered = () => counter.roads.length > 1 && Number(roads.value) !== counter.boundFor;
    orders.push(() => ({counter: counter.id, die, to: isSteered() ? Number(roads.value) : null}));
    return card;
  });
  const give = () => send({tap: 'orders', orders: orders.map((order) => order())});
  const own = march.counters.filter((counter) => counter.own).length;
  return [
    make('p', 'card', given ? 'Your orders are given. Waiting for the other side.' : march.advice),
    ...cards.slice(0, own),
    march.due && !given && make('div', 'card', button('Give these orders', give, 'primary')),
    ...cards.slice(own),
  ];
}

/** @param {import('./types.js').State} state @param {import('./types.js').Send} send */
export function showMarch({game: {march, edge}, status}, send) {
  if (!march) return;
  const open = {...march, due: march.due && status.inPlay};
  show('board', [march, edge], () => [drawBoard(march, edge)]);
  show('orders', [open, status.ordersGiven], () => ordersForm(open, status.ordersGiven, send));
}
