// What this tab remembers across a reload.

/** @type {Record<string, any>} */
const remembered = {};

/** @param {string} name */
export function recall(name) {
  if (name in remembered) return remembered[name];
  try {
    return JSON.parse(sessionStorage.getItem(name) || "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  remembered[name] = value;
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // A private window may refuse. The value then lasts until the reload.
  }
}

/** @param {string} start */
export function forgetAllStartingWith(start) {
  const names = Object.keys(remembered);
  try {
    names.push(...Object.keys(sessionStorage));
  } catch {
    // A private window may refuse, and then has stored nothing.
  }
  for (const name of names) if (name.startsWith(start)) remember(name, null);
}

export const tab = recall("tab") || crypto.getRandomValues(new Uint32Array(2)).join("");
remember("tab", tab);
