// The table from above, with the player's own edge at the bottom.
import {placeOf, shape} from './dom.js';

/** @typedef {import('./types.js').Point} Point */

export const EMBLEMS = ['●', '▲', '■'];

/** @param {Point[]} points @returns {Point} */
export function middleOf(points) {
  const mid = (/** @type {number[]} */ all) => (Math.min(...all) + Math.max(...all)) / 2;
  return [mid(points.map((at) => at[0])), mid(points.map((at) => at[1]))];
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {string} text @param {Point} at @param {number} size @param {string} fill */
export const label = (text, [x, y], size, fill) =>
  shape('text', {x, y, fill, 'font-size': size, 'stroke-width': size / 5}, text);

/**
 * @param {import('./types.js').Game} game
 * @param {{lifted: number[], picked: number[], line: Point[], spot: ?Point}} extras
 * @param {(unit: number) => void} pick
 */
export function drawMap(game, extras, pick) {
  const {width, depth} = game;
  /** @type {(at: Point) => Point} */
  const turn = ([x, y]) =>
    /** @type {Point[]} */ ([[x, depth - y], [y, x], [width - x, y], [depth - y, width - x]])[game.edge];
  const [across, down] = game.edge % 2 ? [depth, width] : [width, depth];
  const em = Math.max(across, down) / 36;
  const map = shape('svg', {'viewBox': [-em, -em, across + 2 * em, down + 2 * em].join(' '), 'role': 'img',
    'aria-label': 'The table'}, shape('rect', {width: across, height: down, fill: '#303a34'}));
  /** @type {(points: Point[], stroke: string, more?: object, tag?: string) => void} */
  const draw = (points, stroke, more = {}, tag = 'polygon') => map.append(
    shape(tag, {'points': points.map(turn).join(' '), stroke, 'fill': 'none', 'stroke-width': 1.5, ...more}));
  const dashed = {'stroke-dasharray': '3 2'};

  for (const {name, points, line, colour} of game.scenery) {
    draw(points, colour, line ? {} : {'fill': colour, 'fill-opacity': 0.22}, line ? 'polyline' : 'polygon');
    const [x, y] = middleOf(points.map(turn));
    const half = name.length * em / 4;
    map.append(label(name, [Math.min(Math.max(x, half), across - half), y + em / 4], em * 0.9, '#c5ccd6'));
  }
  for (const unit of game.units) {
    const faint = unit.hidden || extras.lifted.includes(unit.id);
    const ink = extras.picked.includes(unit.id) ? '#fff' : unit.colour;
    for (const base of unit.bases) draw(base, ink, faint ? dashed : {'fill': ink, 'fill-opacity': 0.45});
  }
  for (const {marks, badge} of [...game.fouls, game.rulings[0]]) {
    if (!marks) continue;
    const ink = `var(--${badge.toLowerCase()})`;
    for (const base of marks.began) draw(base, '#eaedf1', dashed);
    for (const base of marks.remedy) draw(base, 'var(--legal)');
    for (const base of badge === 'Illegal' ? marks.ended : []) draw(base, ink, {'stroke-width': 3});
    draw(marks.path, ink, {}, 'polyline');
  }
  // In a crowd, a name that would cover another is left out.
  /** @type {[Point, number][]} */
  const named = [];
  for (const unit of game.units) {
    const corners = /** @type {Point[]} */ ([]).concat(...unit.bases).map(turn);
    /** @type {Point} */
    const at = [middleOf(corners)[0], Math.max(...corners.map(([, y]) => y)) + em];
    const half = (unit.name.length + 2) * em * 0.27;
    if (named.some(([[x, y], other]) => Math.abs(x - at[0]) < half + other && Math.abs(y - at[1]) < em)) {
      continue;
    }
    named.push([at, half]);
    map.append(label(`${EMBLEMS[unit.emblem]} ${unit.name}`, at, em, unit.colour));
  }
  draw(extras.line, 'var(--accent)', {'stroke-width': 3}, 'polyline');
  if (extras.spot) {
    const [cx, cy] = turn(extras.spot);
    map.append(shape('circle', {cx, cy, 'r': em * 0.6, 'fill': 'none', 'stroke': '#fff', 'stroke-width': 3}));
  }

  map.addEventListener('click', (event) => {
    const at = placeOf(map, event);
    const away = game.units.map((unit) =>
      Math.min(...unit.bases.map((base) => distance(at, turn(middleOf(base))))));
    if (Math.min(...away) < 3 * em) pick(game.units[away.indexOf(Math.min(...away))].id);
  });
  return map;
}
