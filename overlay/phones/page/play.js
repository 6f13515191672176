// The rulings, and what a player can do about them.
import {button, byId, choice, dieFaces, make, show} from './dom.js';
import {distance} from './map.js';

/** @typedef {import('./types.js').Send} Send */
/** @typedef {import('./types.js').Point} Point */

/** @type {Record<string, string>} */
const SIGNS = {Legal: '✓', Close: '?', Illegal: '✕', Recorded: '≡'};
const STRENGTHS = ['Very strong, 2+', 'Strong, 3+', 'Average, 4+', 'Weak, 5+', 'Very weak, 6', 'Absurd'];

/** @param {import('./types.js').Ruling} ruling @param {'h2' | 'p'} tag */
const rulingCard = ({badge, headline, detail}, tag) => make('div', `card ${badge}`,
  make('p', 'badge', `${SIGNS[badge]} ${badge}`), make(tag, '', headline),
  detail && make('p', 'soft', detail));

/** @param {string} label @param {Send} send */
function argumentForm(label, send) {
  const text = make('textarea', '');
  Object.assign(text, {placeholder: 'What happens, and why', maxLength: 500, rows: 2});
  const strength = choice('Strength', STRENGTHS.map((name, id) => ({id, name})), 2);
  let die = 0;
  return make('div', 'card', make('h2', '', label), text, strength, dieFaces((face) => (die = face), true, 0),
    button('Argue', () => send({tap: 'argue', text: text.value, strength: Number(strength.value), die})));
}

/** @param {Point[]} path @param {number} share @returns {Point} */
function alongPath(path, share) {
  const legs = path.slice(1).map((to, i) => distance(path[i], to));
  let left = legs.reduce((sum, leg) => sum + leg) * share;
  let i = 0;
  while (i + 1 < legs.length && left > legs[i]) left -= legs[i++];
  const part = legs[i] ? left / legs[i] : 0;
  const [[x, y], [toX, toY]] = [path[i], path[i + 1]];
  return [x + (toX - x) * part, y + (toY - y) * part];
}

/** @param {import('./types.js').Contest} contest @param {Send} send @param {(at: Point) => void} point */
function contestForm({unit, name, by, path, needsUmpire}, send, point) {
  const who = choice('By', by.map(({id, name}) => ({id, name: `By ${name}`})));
  const where = Object.assign(make('input', ''), {type: 'range', max: '100', value: '50'});
  where.setAttribute('aria-label', 'Where on its path');
  const at = () => alongPath(path, Number(where.value) / 100);
  where.addEventListener('input', () => point(at()));
  const agrees = Object.assign(make('input', ''), {type: 'checkbox'});
  const form = make('details', 'card', make('summary', '', `Contest the move of ${name}`),
    who, make('p', 'soft', 'Where on its path it is stopped:'), where,
    needsUmpire && make('label', '', agrees, 'The umpire agrees'),
    button('Stop it there', () =>
      send({tap: 'contest', unit, by: Number(who.value), at: at(), umpireAgrees: agrees.checked}), 'button'));
  form.addEventListener('toggle', () => point(at()));
  return form;
}

/** @param {import('./types.js').Offer} offer @param {Send} send */
function offerForm({tap, label}, send) {
  if (tap === 'argue') return argumentForm(label, send);
  if (tap !== 'align') return make('div', 'card', button(label, () => send({tap}), 'primary'));
  return make('div', 'card', make('h2', '', label), dieFaces((die) => send({tap, die})));
}

let settlingTimer = 0;

/**
 * @param {import('./types.js').Game} game @param {import('./types.js').Status} status
 * @param {boolean} isLive  The game is as it stands now, and not a moment in the past.
 * @param {Send} send @param {(at: Point) => void} point  Shows a place on the map.
 */
export function showPlay(game, status, isLive, send, point) {
  const mayAct = isLive && status.inPlay && game.you !== null;
  const [latest, ...earlier] = game.rulings.map((ruling) =>
    status.excused.includes(ruling.step) ? {...ruling, badge: 'Close'} : ruling);
  const fouls = isLive ? game.fouls.filter(({step}) => !status.excused.includes(step)) : [];
  const question = isLive && status.inPlay ? status.questions[status.questions.length - 1] : undefined;
  const offers = mayAct ? game.offers : [];
  const contests = mayAct ? game.contests : [];
  const allow = (/** @type {import('./types.js').Ruling} */ {mayAllow, step}) =>
    mayAct && mayAllow && button('Allow it', () => send({tap: 'allow', step}), 'narrow');

  const changes = [
    show('headline', [latest, mayAct], () => {
      const card = rulingCard(latest, 'h2');
      if (mayAct && latest.die) {
        card.append(make('p', 'soft', `Umpire rolled a ${latest.die}. If you threw your own, tap it:`),
          dieFaces((die) => send({tap: 'die', step: latest.step, die}), false));
      }
      return [card];
    }),
    show('question', [question, mayAct], () => question ? [make('div', 'card Close',
      make('p', 'badge', '? Your call'), make('p', '', question.text),
      ...question.answers.map((label, answer) => mayAct &&
        button(label, () => send({tap: 'answer', step: question.step, kind: question.kind, answer}))))] : []),
    show('fouls', [fouls, mayAct, latest.step], () => fouls.length ? [make('div', 'card Illegal',
      make('p', 'badge', fouls.length > 1 ? `${fouls.length} open fouls` : '1 open foul'),
      ...fouls.map((foul) => make('div', 'row',
        make('p', '', foul.step === latest.step ? foul.detail : foul.headline), allow(foul))))] : []),
    show('contest', contests, () => contests.map((contest) => contestForm(contest, send, point))),
    show('offers', offers, () => offers.map((offer) => offerForm(offer, send))),
  ];
  show('rulings', earlier, () => earlier.map((ruling) => rulingCard(ruling, 'p')));
  if (!changes.includes(true)) return;
  byId('table').classList.add('settling');
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => byId('table').classList.remove('settling'), 400);
}
