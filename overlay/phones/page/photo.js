// A dispute on a photo: by the game's markers, or by a sheet of paper.
import {button, choice, fill, make, placeOf, shape, toast} from './dom.js';
import {ask} from './link.js';
import {distance, middleOf} from './map.js';

/** @typedef {import('./types.js').Point} Point */

const MOST_BYTES = 25 * 1024 * 1024;

/** @param {string} text */
const advice = (text) => make('p', '', text);

class Dispute {
  /** @param {import('./types.js').Photo} photo @param {() => boolean} mayKeep */
  constructor(photo, mayKeep) {
    this.photo = photo;
    this.mayKeep = mayKeep;
    this.address = `photo.jpg?${Date.now()}`;
    /** @type {Point[]} */
    this.ends = [];
    this.limit = Object.assign(make('input', ''), {type: 'text', placeholder: 'Limit, such as 12 in'});
    this.paper = choice('Paper', ['Which paper is it?', 'A4', 'Letter'].map((name, id) => ({id, name})));
  }

  needsCorners() {
    return !this.photo.byMarkers && this.photo.corners.length < 4;
  }

  /** @param {number[]} box @param {(at: Point) => void} tap @param {Point[]} more */
  picture(box, tap, more = []) {
    const {width, height, bases, corners} = this.photo;
    const outline = (/** @type {Point[]} */ points, /** @type {string} */ stroke) =>
      shape('polygon', {'points': points.join(' '), stroke, 'fill': 'none', 'stroke-width': 1.5});
    const arm = box[2] / 20;
    const cross = (/** @type {Point} */ [x, y]) =>
      outline([[x - arm, y], [x + arm, y], [x, y], [x, y - arm], [x, y + arm], [x, y]], '#fadc50');
    const drawing = shape('svg', {viewBox: box.join(' ')},
      shape('image', {href: this.address, x: -0.5, y: -0.5, width, height}),
      ...bases.map(({points, colour}) => outline(points, colour)), outline(corners, '#68d6be'),
      ...[...this.ends, ...more].map(cross));
    drawing.addEventListener('click', (event) => tap(placeOf(drawing, event)));
    return drawing;
  }

  showWhole() {
    const {width, height, byMarkers, corners} = this.photo;
    const which = this.ends.length ? 'second' : 'first';
    const again = () => {
      corners.length = this.ends.length = 0;
      this.showWhole();
    };
    fill('dispute', [
      advice(this.needsCorners() ? `Tap corner ${corners.length + 1} of the sheet of paper.` :
        `Tap the ${which} ${byMarkers ? 'unit or spot' : 'end of the gap'}.`),
      this.picture([0, 0, width, height], (at) => this.aim(at)),
      make('div', 'row', !byMarkers && this.paper, this.limit),
      corners.length > 0 && button('That is not the sheet', again),
    ]);
  }

  /** @param {Point} at */
  aim(at) {
    const centres = this.photo.bases.map(({points}) => middleOf(points));
    const [nearest] = centres.sort((a, b) => distance(a, at) - distance(b, at));
    if (nearest && distance(nearest, at) < this.photo.width / 40) return this.take(nearest);
    return this.magnify(at, at);
  }

  /**
   * A finger is far too blunt for the whole photo.
   * @param {Point} centre @param {Point} at
   */
  magnify(centre, at) {
    const side = Math.max(this.photo.width, this.photo.height) / 14;
    const nudge = (/** @type {string} */ sign, /** @type {number} */ x, /** @type {number} */ y) =>
      button(sign, () => this.magnify(centre, [at[0] + x * side / 150, at[1] + y * side / 150]));
    fill('dispute', [
      advice('Put the cross exactly on it.'),
      this.picture([centre[0] - side / 2, centre[1] - side / 2, side, side],
        (better) => this.magnify(centre, better), [at]),
      make('div', 'row', nudge('←', -1, 0), nudge('↑', 0, -1), nudge('↓', 0, 1), nudge('→', 1, 0)),
      make('div', 'row', button('Back', () => this.showWhole()),
        button('It is there', () => this.take(at), 'primary')),
    ]);
  }

  /** @param {Point} at */
  async take(at) {
    (this.needsCorners() ? this.photo.corners : this.ends).push(at);
    if (this.ends.length < 2) return this.showWhole();
    const ends = this.ends.splice(0);
    /** @type {?import('./types.js').Gap} */
    const gap = await ask('photo-measure',
      {ends, corners: this.photo.corners, paper: Number(this.paper.value), limit: this.limit.value});
    if (!gap) return this.showWhole();
    const keep = async () => (await ask('photo-keep', {})) && toast('The evidence is kept with the match.');
    fill('dispute', [
      make('p', 'soft', gap.between), make('p', 'figure', gap.figure), make('h2', '', gap.verdict),
      Object.assign(make('img', ''), {src: `evidence.jpg?${Date.now()}`, alt: 'The evidence'}),
      make('div', 'row', button('Measure again', () => this.showWhole()),
        this.mayKeep() && button('Keep it', keep)),
    ]);
  }
}

/** @param {File} file @param {() => boolean} mayKeep */
export async function openPhoto(file, mayKeep) {
  if (file.size > MOST_BYTES) return toast('A photo may have 25 MB at most. Take a smaller one.');
  fill('dispute', [advice('Looking at the photo…')]);
  const photo = await ask('photo', file);
  return photo ? new Dispute(photo, mayKeep).showWhole() : fill('dispute', []);
}
