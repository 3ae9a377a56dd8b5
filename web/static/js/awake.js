// Keeps the screen on at a table. A browser has a wake lock only on HTTPS, and lets it go when the page is hidden.

/** @type {?Promise<?WakeLockSentinel>} */
let lock = null;

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  // eslint-disable-next-line compat/compat -- It is used only where it exists.
  const wakeLock = navigator.wakeLock;
  if (lock && (!wanted || document.hidden)) {
    lock.then((held) => held && held.release());
    lock = null;
  } else if (!lock && wanted && !document.hidden && wakeLock) {
    lock = wakeLock.request("screen").catch(() => null); // A phone that is saving its battery refuses.
  }
}
