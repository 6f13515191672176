// Joins the parts of the page: the seat, the tabs, the ruler, the replay and the voice.
import {button, byId, make, show, toast} from './dom.js';
import {ask, listen} from './link.js';
import {drawMap} from './map.js';
import {showMarch} from './march.js';
import {openPhoto} from './photo.js';
import {showPlay} from './play.js';

/** @type {import('./types.js').State} */
let state;
let tab = '';
let isWatching = false;
let speaks = false;
/** @type {?{step: number, game: import('./types.js').Game}} A moment of the replay. */
let past = null;
/** @type {number[]} */
let picked = [];
/** @type {?import('./types.js').Gap} */
let gap = null;
/** @type {?import('./types.js').Point} */
let spot = null;
let sentOn = '';

const moment = /** @type {HTMLInputElement} */ (byId('moment'));

/**
 * The laptop refuses a tap that was made on an old view, and so also its double.
 * @param {object} tap
 */
async function send(tap) {
  const body = {...tap, seen: state.game.seen};
  if (sentOn === JSON.stringify(body)) return;
  sentOn = JSON.stringify(body);
  await ask('tap', body);
  setTimeout(() => (sentOn = ''), 1000);
}

/** @param {number} unit */
async function pick(unit) {
  picked = picked.length === 1 && picked[0] !== unit ? [picked[0], unit] : [unit];
  gap = null;
  render();
  const asked = picked;
  if (asked.length < 2) return;
  const measured = await ask('measure', {from: asked[0], to: asked[1], step: past && past.step});
  if (asked === picked) gap = measured;
  render();
}

function forgetMarks() {
  picked = [];
  gap = spot = null;
}

let isScrubbing = false;

// One moment is fetched at a time, and then whichever the slider has reached.
async function scrub() {
  if (isScrubbing) return;
  isScrubbing = true;
  for (let place = ''; place !== moment.value;) {
    place = moment.value;
    const step = [0, ...state.status.steps][Number(place)];
    const game = await ask(`at?step=${step}`);
    if (game && tab === 'Replay') past = {step, game};
    forgetMarks();
    render();
    await new Promise((resolve) => setTimeout(resolve, 70));
  }
  isScrubbing = false;
}

/** @param {string} name */
function openTab(name) {
  tab = name;
  past = null;
  forgetMarks();
  render();
  moment.value = moment.max;
  if (tab === 'Replay') scrub();
}

function showSeats() {
  const watch = () => {
    isWatching = true;
    openTab('Table');
  };
  show('seats', state.status.seats, () => [
    make('h2', '', 'Who are you?'),
    ...state.status.seats.map(({id, name, side, taken}) => {
      const words = (name === side ? name : `${name}, of ${side}`) + (taken ? ' (taken)' : '');
      return Object.assign(button(words, () => ask('seat', {player: id}), 'primary'), {disabled: taken});
    }),
    button('Just watch', watch),
    make('p', 'soft', 'A seat stays with this phone until the laptop frees it.'),
  ]);
}

function showTable() {
  const game = past ? past.game : state.game;
  const extras = {lifted: past ? [] : state.status.lifted, picked, line: gap ? gap.line : [], spot};
  show('map', [game, extras], () => [drawMap(game, extras, pick)]);
  show('measurement', [gap, picked], () => gap ?
    [make('div', 'card', make('p', 'soft', gap.between), make('p', 'figure', gap.figure), gap.verdict)] :
    [make('p', 'soft', picked.length === 1 ? 'Now tap another unit.' : 'Tap two units to measure.')]);
  byId('scrubber').hidden = tab !== 'Replay';
  moment.max = String(state.status.steps.length);
  showPlay(game, state.status, tab !== 'Replay', send, (at) => {
    spot = at;
    render();
  });
}

function render() {
  const {game, status} = state;
  const isChoosing = game.you === null && (!isWatching || tab === 'Seats');
  const tabs = ['Table', game.march && 'March', 'Replay', 'Photo', game.you === null && 'Seats']
    .filter(Boolean).map(String);
  if (!tabs.includes(tab)) tab = game.march && game.march.opens ? 'March' : 'Table';
  document.title = game.title || 'Umpire';
  byId('who').textContent = [game.title, game.you || (isWatching && 'Watching'), game.yourTurn && 'Your turn']
    .filter(Boolean).join(' · ') || 'Umpire';
  byId('turn').textContent = (past ? past.game : game).turn;
  document.getElementsByTagName('header')[0].classList.toggle('yours', game.yourTurn && !past);
  showTrouble(status.trouble);
  byId('seats').hidden = !isChoosing;
  byId('tabs').hidden = isChoosing;
  byId('table').hidden = isChoosing || (tab !== 'Table' && tab !== 'Replay');
  byId('march').hidden = isChoosing || tab !== 'March';
  byId('photo').hidden = isChoosing || tab !== 'Photo';
  show('tabs', [tabs, tab], () => [make('div', 'row',
    ...tabs.map((name) => button(name, () => openTab(name), name === tab ? 'primary' : '')))]);
  showSeats();
  showTable();
  showMarch(state, send);
}

/** @param {string} text */
function showTrouble(text) {
  byId('trouble').textContent = text;
  byId('trouble').hidden = !text;
}

/**
 * It takes the place of whatever is being said.
 * @param {string} text
 */
function say(text) {
  speechSynthesis.cancel();
  if (!text.trim()) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), {lang: 'en'}));
}

listen((next, unbroken) => {
  const was = unbroken ? state : next;
  if (state && state.game.seen !== next.game.seen && !past) forgetMarks();
  state = next;
  const {notice, speech} = next.status;
  if (notice.id !== was.status.notice.id && notice.text) toast(notice.text);
  if (speech.id !== was.status.speech.id && speaks) say(speech.text);
  render();
}, () => showTrouble('Not connected, so this may be out of date. Trying again… If it lasts, scan the code.'));

byId('speak').hidden = !('speechSynthesis' in window);
byId('speak').addEventListener('click', () => {
  speaks = !speaks;
  byId('speak').setAttribute('aria-pressed', String(speaks));
  say(speaks ? 'Rulings will be spoken.' : '');
});
moment.addEventListener('input', scrub);
for (const [id, by] of Object.entries({earlier: -1, later: 1})) {
  byId(id).addEventListener('click', () => {
    moment.value = String(Number(moment.value) + by);
    scrub();
  });
}
byId('camera').addEventListener('change', () => {
  const input = /** @type {HTMLInputElement} */ (byId('camera'));
  const mayKeep = () => state.game.you !== null && state.status.inPlay;
  if (input.files && input.files.length) openPhoto(input.files[0], mayKeep);
  input.value = '';
});
