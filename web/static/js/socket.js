// The WebSocket. It reconnects to the same seat, matches each reply to its message, and sends lost presses again.
import { forgetPlace, notePlace, place, readArrival } from "./address.js";
import { now, root, tv } from "./dom.js";
import { tab } from "./storage.js";
import { askWhy, showOffline } from "./trouble.js";

/**
 * @typedef {{left: number, allowed: number, urgent: boolean}} Countdown
 * @typedef {{time: number, running: boolean, length: number}} Timeline
 * @typedef {{slots: Record<string, string[]>, mood: string, table: ?string, you: ?string, countdown?: Countdown,
 *   timeline?: ?Timeline, version?: string, refused?: ?string, ended?: boolean}} Known
 * @typedef {Known & Record<string, any>} State Each other entry is a part's HTML.
 * @typedef {{message: Record<string, any>, from?: HTMLElement, pressedAt?: number, sentAt: number}} Sent
 */

// In seconds.
const PING_EVERY = 8;
const LATE_AFTER = 1.5; // The guest is then told that their press has not arrived.
const DEAD_AFTER = 3.5;
const STALE_AFTER = 60; // An older press is not sent again.

/** @type {State} All that the server has said. Each message has only what has changed. */
export const state = { slots: {}, mood: "", table: null, you: null };

/** @type {?WebSocket} */
let socket = null;
/** @type {Sent[]} The server replies once to each message, in order. */
let unanswered = [];
/** @type {Sent[]} Presses that wait for a socket. */
let unsent = [];
/** @type {Record<string, string>} What the address asked for, until the server has had it. */
let arrival = {};
/** @type {(changes: State, repliesTo?: Sent) => void} */
let onChanges;
let failures = 0;
let heardAt = 0;
let pingedAt = 0;
let retryTimer = 0;

/** @param {typeof onChanges} listener */
export function startSocket(listener) {
  onChanges = listener;
  arrival = readArrival();
  connect();
}

export function connect() {
  if (state.ended) return;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  clearTimeout(retryTimer);
  const query = new URLSearchParams({ tab, tv: String(tv), ...place(), ...arrival });
  const url = new URL(`socket?${query}`, document.baseURI);
  unsent = [...unanswered.filter((each) => each.from), ...unsent];
  unanswered = [];
  heardAt = now();
  socket = new WebSocket(url.href.replace("http", "ws"));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = retry;
}

/** @type {(message: object) => boolean} For what can be lost. It returns whether it was sent. */
export function send(message) {
  return transmit({ message, sentAt: now() });
}

/** @type {(message: object, from: HTMLElement) => void} Its id stops the server from doing it twice. */
export function sendPress(message, from) {
  const press = { message: { ...message, id: String(Math.random()) }, from, pressedAt: now(), sentAt: now() };
  if (!unsent.length && transmit(press)) return;
  unsent.push(press);
  showOffline(true);
}

/** @param {HTMLElement} control */
export const awaitsReply = (control) => [...unanswered, ...unsent].some(({ from }) => from === control);

/** A socket that has died can still look open. */
export function checkSocket() {
  if (state.ended) return;
  const silence = now() - heardAt;
  const press = unanswered.find((each) => each.from);
  const wait = press ? Math.min(silence, now() - press.sentAt) : 0;
  if (wait > LATE_AFTER || silence > 2 * PING_EVERY) showOffline(true);
  if (wait > DEAD_AFTER || silence > 2 * PING_EVERY) {
    connect();
  } else if (Math.min(silence, now() - pingedAt) >= PING_EVERY / 2) {
    pingedAt = now();
    send({});
  }
}

/** @param {Sent} sent */
function transmit(sent) {
  if (!socket || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(sent.message));
  unanswered.push({ ...sent, sentAt: now() });
  return true;
}

function retry() {
  showOffline(!state.ended && (failures > 0 || unsent.length > 0));
  retryTimer = setTimeout(connect, Math.min(3000, 200 * 2 ** failures));
  failures += 1;
  if (failures > 1 && !state.ended) askWhy();
}

/** @param {State} changes */
function receive(changes) {
  if (changes.version && changes.version !== root.dataset.version) return location.reload();
  const lastTable = state.table;
  Object.assign(state, changes);
  arrival = { again: "true" };
  failures = 0;
  heardAt = now();
  showOffline(false);
  if (changes.ended) forgetPlace();
  else if ("timeline" in changes) notePlace(state, lastTable);
  const repliesTo = "refused" in changes ? unanswered.shift() : undefined;
  for (const press of unsent.splice(0)) {
    if (now() - Number(press.pressedAt) < STALE_AFTER) transmit(press);
  }
  onChanges(changes, repliesTo);
}
