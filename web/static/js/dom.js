// Short names for what every other module asks of the browser.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

export const TEXT_FIELDS = "textarea, input:not([type])";

export const root = document.documentElement;
export const tv = root.classList.contains("tv");

/** Seconds. It is never the time of day, which a phone may have wrong. */
export const now = () => performance.now() / 1000;

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {(selector: string, within?: ParentNode) => any} */
export const one = (selector, within = document) => within.querySelector(selector);

/** @type {() => ?HTMLFormElement} */
export const promptForm = () => one("#dock form[data-prompt]");

/** @type {(name: string) => boolean} A switch, such as the sound or the chat, is a class on the root. */
export const isOn = (name) => root.classList.contains(name);

/** @type {(event: KeyboardEvent) => boolean} Safari marks an input method's last Enter only by this key code. */
export const endsComposition = (event) => event.keyCode === 229 && !event.isComposing;
