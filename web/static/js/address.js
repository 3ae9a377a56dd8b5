// The page's address, and the table and seat that a reload comes back to.
import { tv } from "./dom.js";
import { recall, remember } from "./storage.js";

const PLACE = tv ? "tv place" : "place";

/** @type {?string} The address of the table that the page is showing. */
let path = null;

/** @type {() => Record<string, string>} What the address asks for only once. It is then taken off the address. */
export function readArrival() {
  const transfer = /^#seat=(\w+)$/.exec(location.hash);
  if (location.hash === "#new") remember(PLACE, { table: tableInAddress(), new_player: true });
  history.replaceState(null, "", location.pathname);
  return transfer ? { transfer: transfer[1] } : {};
}

/** @type {() => Record<string, string>} */
export function place() {
  const table = tableInAddress();
  const last = recall(PLACE);
  const comesBackToIt = last && (last.table === table || (last.codeIsHidden && !table));
  return comesBackToIt ? last : { table };
}

/** @type {(state: import("./socket.js").State, lastTable: ?string) => void} */
export function notePlace({ table, you, watching, codeIsHidden }, lastTable) {
  if (table && tv) remember(PLACE, { table, codeIsHidden });
  else if (table) remember(PLACE, you ? { table, seat: you } : { table, watching });
  else if (lastTable) forgetPlace();
  if (!table && !lastTable) return;
  // A stream may show the browser's address bar.
  const tvPath = codeIsHidden ? "tv" : `${table}/tv`;
  const wanted = tv ? tvPath : table || "./";
  if (wanted === path) return;
  path = wanted;
  restoreAddress();
}

export function forgetPlace() {
  remember(PLACE, null);
}

export function restoreAddress() {
  if (path) history.replaceState(history.state, "", path);
}

function tableInAddress() {
  const first = location.href.slice(document.baseURI.length).split(/[/?#]/)[0].toUpperCase();
  return tv && first === "TV" ? "" : first;
}
