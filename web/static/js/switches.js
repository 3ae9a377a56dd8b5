// The switches that need no server: the chat, the sound, and the covers over secrets.

import { all, byId, isOn, one, root, tv } from "./dom.js";
import { allowSound, play } from "./sound.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = tv
  ? { sound: false, voice: false }
  : { sound: true, voice: false, "cover-hand": true, "cover-card": false };
const storedAs = (/** @type {string} */ name) => (tv ? `tv ${name}` : name);

export function restoreSwitches() {
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    const chosen = recall(storedAs(name));
    root.classList.toggle(name, chosen === null ? usual : chosen);
  }
  if (tv && isOn("sound")) allowSound();
}

export function coverTheHand() {
  root.classList.add("cover-hand");
  remember("cover-hand", null);
}

/** The table turns the voice on for somebody who can't read, unless they have chosen for themselves. */
export function followReadAloud() {
  if (recall(storedAs("voice")) === null) root.classList.toggle("voice", byId("app").classList.contains("read-aloud"));
}

/** @param {string} name */
export function toggle(name) {
  const on = root.classList.toggle(name);
  if (name === "chat") {
    root.classList.remove("unread");
    byId("chat").scrollTop = byId("chat").scrollHeight;
    one(on ? "#chat" : '#bar [data-toggle="chat"]').focus();
  } else {
    remember(storedAs(name), on);
  }
  if (name === "sound") play(tv ? "join" : "turn");
  showSwitches();
}

export function showSwitches() {
  for (const button of all("[data-toggle]")) {
    const on = isOn(button.dataset.toggle);
    button.classList.toggle("on", on);
    if (!button.children.length) button.setAttribute("aria-pressed", String(on));
  }
}
