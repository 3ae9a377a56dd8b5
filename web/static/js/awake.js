// Keeps the screen on at a table. A browser has a wake lock only on HTTPS, and lets it go when the page is hidden.

import { state } from "./socket.js";

/** @type {?Promise<?WakeLockSentinel>} */
let lock = null;

export function stayAwake() {
  const wanted = state.table && !state.ended;
  // eslint-disable-next-line compat/compat -- It is used only where it exists.
  const wakeLock = navigator.wakeLock;
  if (lock && (!wanted || document.hidden)) {
    lock.then((held) => held && held.release());
    lock = null;
  } else if (!lock && wanted && !document.hidden && wakeLock) {
    // Safari refuses until the page has been tapped, so it is asked again at the next draw.
    lock = wakeLock.request("screen").catch(() => (lock = null));
  }
}
