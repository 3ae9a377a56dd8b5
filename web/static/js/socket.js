// The WebSocket. It reconnects to the same seat, and matches each reply to its message.

import { byId, now, root, tv } from "./dom.js";
import { recall, remember, tab } from "./storage.js";

/**
 * @typedef {{left: number, allowed: number, urgent: boolean}} Countdown
 * @typedef {{time: number, running: boolean, length: number}} Timeline
 * @typedef {{slots: Record<string, string[]>, mood: string, table: ?string, you: ?string, countdown?: Countdown,
 *   timeline?: ?Timeline, version?: string, refused?: ?string, ended?: boolean}} Known
 * @typedef {Known & Record<string, any>} State Each other entry is a part's HTML.
 * @typedef {{from?: HTMLElement, say?: string}} Sent A message, and the control that sent it.
 */

const PING_EVERY = 8;

/** @type {State} All that the server has said. Each message has only what has changed. */
export const state = { slots: {}, mood: "", table: null, you: null };

/** @type {?WebSocket} */
let socket = null;
/** @type {Sent[]} The server replies once to each message, in order. */
let unanswered = [];
/** @type {Record<string, string>} What the address asked for, until the server has had it. */
let arrival = {};
/** @type {(changes: State, repliesTo: Sent) => void} */
let onChanges;
let failures = 0;
let heardAt = 0;
let retryTimer = 0;

/** @param {typeof onChanges} listener */
export function startSocket(listener) {
  onChanges = listener;
  const transfer = /^#seat=(\w+)$/.exec(location.hash);
  if (transfer) arrival = { transfer: transfer[1] };
  if (location.hash === "#new") remember("place", { table: tableInAddress(), new_player: true });
  history.replaceState(null, "", location.pathname);
  connect();
  setInterval(checkSocket, (PING_EVERY * 1000) / 2);
}

export function connect() {
  if (state.ended) return;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  clearTimeout(retryTimer);
  const table = tableInAddress();
  const last = recall("place");
  const place = last && last.table === table && !tv ? last : { table };
  const query = new URLSearchParams({ tab, tv, ...place, ...arrival });
  const url = new URL(`socket?${query}`, document.baseURI);
  unanswered = [];
  heardAt = now();
  socket = new WebSocket(url.href.replace("http", "ws"));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = retry;
}

/** @type {(message: object, from?: HTMLElement) => boolean} Returns whether it could be sent. */
export function send(message, from) {
  if (!socket || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  unanswered.push({ ...message, from });
  return true;
}

/** @param {HTMLElement} control */
export const awaitsReply = (control) => unanswered.some(({ from }) => from === control);

/** @param {boolean} offline */
export function showOffline(offline) {
  byId("offline").hidden = !offline;
}

function tableInAddress() {
  const path = location.href.slice(document.baseURI.length);
  return path.split(/[/?#]/)[0].toUpperCase();
}

function retry() {
  showOffline(!state.ended && failures > 0);
  retryTimer = setTimeout(connect, Math.min(3000, 200 * 2 ** failures));
  failures += 1;
  if (failures % 5 === 2) reloadIfShutOut();
}

/** A socket is never told why it was refused. The password may have changed. */
async function reloadIfShutOut() {
  const response = await fetch("socket").catch(() => null);
  if (response && response.status === 401) location.reload();
}

/** A socket that died while the phone was asleep can still look open. */
function checkSocket() {
  const silence = now() - heardAt;
  if (silence > 2 * PING_EVERY) {
    showOffline(!state.ended);
    connect();
  } else if (silence >= PING_EVERY / 2) {
    send({});
  }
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
  if (changes.ended) remember("place", null);
  else if ("timeline" in changes) notePlace(lastTable);
  const repliesTo = "refused" in changes ? unanswered.shift() : null;
  onChanges(changes, repliesTo || {});
}

/** @type {(lastTable: ?string) => void} Notes the table and the seat, so that a reload comes back to them. */
function notePlace(lastTable) {
  const { table, you, watching } = state;
  if (!tv && table) remember("place", you ? { table, seat: you } : { table, watching });
  else if (!tv && lastTable) remember("place", null);
  if (table === lastTable) return;
  const path = tv ? `${table}/tv` : table;
  history.replaceState(null, "", table ? path : "./");
}
