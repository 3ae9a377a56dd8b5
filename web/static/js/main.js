// The server draws everything. These modules put its HTML on the page, run the clocks, and send back what is pressed.
// They use nothing newer than the browsers listed in package.json, since a TV's browser is seldom updated.

import { stayAwake } from "./awake.js";
import { runClocks } from "./clocks.js";
import { dropCovers, liftCover, onChange, onClick, onKey, onSubmit } from "./controls.js";
import { refusePastedRepeat, reloadInLanguage } from "./controls.js";
import { one, root } from "./dom.js";
import { forgetTyped, noteTyped, sendDraft, sendDraftIfDue } from "./drafts.js";
import { draw } from "./draw.js";
import { disableIfLate } from "./late_taps.js";
import { onBack } from "./overlays.js";
import { turnPageIfDue } from "./pages.js";
import { uploadPhotos } from "./photos.js";
import { catchDroppedFiles } from "./post.js";
import { fitStage, followKeyboard } from "./sizes.js";
import { checkSocket, connect, startSocket } from "./socket.js";
import { allowVoice } from "./sound.js";
import { restoreSwitches } from "./switches.js";

/** @type {(changes: import("./socket.js").State, repliesTo?: import("./socket.js").Sent) => void} */
function showChanges(changes, repliesTo) {
  const from = repliesTo && repliesTo.from;
  const say = repliesTo && repliesTo.message.say;
  if (changes.language && changes.language !== root.lang) return reloadInLanguage(changes.language);
  if (from instanceof HTMLFormElement && !changes.refused) {
    forgetTyped(from);
    // Only the line that was sent is removed, since the guest may have typed more.
    if (say) one("input", from).value = one("input", from).value.replace(say, "");
  }
  if (!("timeline" in changes) && !changes.ended) return; // The reply to a draft has nothing to draw.
  draw(changes);
  const complaint = changes.refused && one("#dock .complaint");
  if (say) one("#talk .complaint").textContent = complaint ? complaint.textContent : "";
}

function tick() {
  runClocks(false, false);
  turnPageIfDue();
  checkSocket();
  sendDraftIfDue();
  disableIfLate();
}

function onVisibilityChange() {
  if (document.hidden) sendDraft();
  else connect();
  stayAwake();
}

/** @type {(types: string, listener: (event: any) => unknown, target?: ?EventTarget) => void} */
function on(types, listener, target = window) {
  if (target) types.split(" ").forEach((type) => target.addEventListener(type, listener));
}

function start() {
  root.dataset.started = "yes"; // For too_old.js.
  on("click", onClick);
  addEventListener("click", allowVoice, { once: true });
  on("submit", onSubmit);
  on("resize", followKeyboard, window.visualViewport);
  on("focusin", followKeyboard);
  followKeyboard();
  if (one('[data-prompt="password"]')) return;
  on("input", (event) => noteTyped(event.target));
  on("change", onChange);
  on("keydown", onKey);
  on("paste drop", refusePastedRepeat);
  on("pointerdown", liftCover);
  on("pointerup pointercancel", dropCovers);
  on("contextmenu", (event) => event.target.closest(".covered") && event.preventDefault());
  on("resize", fitStage);
  on("hashchange", () => location.reload());
  on("online", connect);
  on("pageshow", (event) => event.persisted && location.reload());
  on("popstate", onBack);
  on("visibilitychange", onVisibilityChange, document);
  catchDroppedFiles(uploadPhotos);
  restoreSwitches();
  startSocket(showChanges);
  setInterval(tick, 100);
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
