// The line to the laptop.
import {toast} from './dom.js';

const SILENCE_MS = 10000;  // The laptop says something every four seconds.

/**
 * Calls `take` with each new state, and whether it follows on from the last with no break.
 * @param {(state: import('./types.js').State, unbroken: boolean) => void} take
 * @param {() => void} lose
 */
export function listen(take, lose) {
  /** @type {?EventSource} */
  let source = null;
  let heardAt = 0;
  let openedAt = 0;
  const open = () => {
    if (source) source.close();
    openedAt = Date.now();
    source = new EventSource('events');
    source.addEventListener('state', (event) => {
      take(JSON.parse(event.data), Date.now() - heardAt < SILENCE_MS);
      heardAt = Date.now();
    });
    source.addEventListener('ping', () => (heardAt = Date.now()));
    source.addEventListener('again', open);
    source.addEventListener('error', () => {
      heardAt = 0;
      lose();
    });
  };
  // A phone that has slept may hold a line that looks open, and is dead.
  const check = () => {
    if (Date.now() - heardAt < SILENCE_MS || Date.now() - openedAt < 3000) return;
    lose();
    open();
  };
  open();
  setInterval(check, 1000);
  document.addEventListener('visibilitychange', check);
}

/**
 * Asks the laptop. If it refuses, this shows why, and gives null.
 * @param {string} name @param {object} [body]
 */
export async function ask(name, body) {
  const isFile = body instanceof Blob;
  const post = {
    method: 'POST',
    headers: {'Content-Type': isFile ? 'application/octet-stream' : 'application/json'},
    body: isFile ? body : JSON.stringify(body),
  };
  try {
    const reply = await fetch(name, body ? post : {});
    if (reply.ok) return await reply.json();
    toast(await reply.text());
  } catch (error) {
    toast('The laptop did not answer. Try again.');
  }
  return null;
}
