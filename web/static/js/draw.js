// Puts the server's HTML on the page, and moves the focus and the scrolling to suit.

import { stayAwake } from "./awake.js";
import { runClocks, setClocks } from "./clocks.js";
import { all, byId, isOn, one, promptForm, root, TEXT_FIELDS } from "./dom.js";
import { forgetAllTyped, resendTyped, restoreTyped, showCount } from "./drafts.js";
import { buttonOrder, disableIfLate, ignoreLateTaps } from "./late_taps.js";
import { followOverlays } from "./overlays.js";
import { patch } from "./patch.js";
import { focusOnTheTv } from "./remote.js";
import { showSubject } from "./sizes.js";
import { state } from "./socket.js";
import { coverTheHand, followReadAloud, showSwitches, toggle } from "./switches.js";
import { withholdPhotos } from "./photos.js";
import { closeZoomIfGone } from "./zoom.js";

const SLOTS = ["bar", "seats", "board", "stage", "slide", "dock", "chat", "reactions", "sheet"];
const FLOATING = ["chat", "reactions", "sheet"]; // A change in these moves nothing on the stage.

/** @type {Record<string, string>} */
const drawn = {};
/** @type {?HTMLElement} Where the focus goes back to when a sheet closes. */
let openedFrom = null;
/** @type {?string} */
let lastPlayer = null;

/** The things whose change must be noticed. */
const landmarks = () => ({
  prompt: promptForm(),
  sheet: one(".sheet"),
  question: one(".sheet .prompt"),
  flashCard: one(".is-flashcard"),
  lastChatLine: all("#chat .said").pop(),
  buttons: buttonOrder(),
});

/** @param {import("./socket.js").State} changes */
export function draw(changes) {
  const justConnected = Boolean(changes.version);
  const chat = byId("chat");
  const chatWasAtEnd = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 40;
  const before = landmarks();
  if (!before.sheet) openedFrom = /** @type {?HTMLElement} */ (document.activeElement);
  const changed = SLOTS.filter(drawSlot);
  if ("mood" in changes) byId("app").className = state.mood;
  followThePlayer();
  followReadAloud();
  closeZoomIfGone();
  followOverlays();
  const after = landmarks();

  // A phrase is shown only once, so the chat must not cover it.
  if (after.flashCard && after.flashCard !== before.flashCard && isOn("chat")) toggle("chat");
  all(TEXT_FIELDS).forEach(restoreTyped);
  all("[data-limit]").forEach(showCount);
  if (chatWasAtEnd) chat.scrollTop = chat.scrollHeight;
  if (changes.slots && !byId("app").classList.contains("lobby")) byId("main").scrollTop = 0;
  if (after.prompt !== before.prompt) promptChanged();
  if (after.sheet !== before.sheet) sheetChanged();
  if (after.question && after.question !== before.question) ignoreLateTaps();
  if (justConnected) {
    resendTyped();
  } else {
    if (after.lastChatLine !== before.lastChatLine && !isOn("chat")) root.classList.add("unread");
    if (after.prompt !== before.prompt || !after.buttons.startsWith(before.buttons)) ignoreLateTaps();
  }
  document.title = one('#dock [data-sound="turn"]') ? `${root.dataset.yourMove} · Misremember` : "Misremember";
  if (changes["stage photos"]) withholdPhotos();
  showSwitches();
  disableIfLate();
  setClocks();
  runClocks(
    justConnected,
    changed.some((slot) => !FLOATING.includes(slot)),
  );
  if (after.prompt !== before.prompt) showSubject(state.you);
  focusOnTheTv();
  stayAwake();
}

/** The next person to hold this device must not find the last one's secrets. */
function followThePlayer() {
  const player = state.ended ? null : state.you;
  if (lastPlayer && player !== lastPlayer) {
    forgetAllTyped();
    coverTheHand();
  }
  lastPlayer = player;
}

/** @type {(slot: string) => boolean} Returns whether it has changed. */
function drawSlot(slot) {
  const parts = state.slots[slot] || [];
  const html = parts.map((part) => state[part]).join("");
  if (html === drawn[slot]) return false;
  drawn[slot] = html;
  const template = document.createElement("template");
  template.innerHTML = html;
  patch(byId(slot), template.content);
  return true;
}

function promptChanged() {
  const busy = one(".sheet") || byId("talk").contains(document.activeElement);
  if (!busy) focusOn(promptForm());
}

function sheetChanged() {
  const sheet = one(".sheet");
  if (sheet) focusOn(sheet);
  else if (openedFrom && openedFrom.isConnected && openedFrom !== document.body) openedFrom.focus();
  else focusOn(promptForm());
}

/** @param {?HTMLElement} part */
function focusOn(part) {
  if (!part) return;
  // A phone's keyboard would hide what must be read first, so there only an "eager" field gets the focus.
  const touch = matchMedia("(pointer: coarse)").matches;
  const fields = touch ? "[data-eager]" : `.prompt ${TEXT_FIELDS}, [data-eager]`;
  const target = one(fields, part) || one('[tabindex="-1"]', part);
  if (target) target.focus({ preventScroll: true });
}
