// The countdown, and the timeline of a reading or a reveal. The server says where each is, and they run on from there.

import { all, byId, now, one, tv } from "./dom.js";
import { turnToNews } from "./pages.js";
import { fitStage } from "./sizes.js";
import { state } from "./socket.js";
import { announce, play, speak } from "./sound.js";

let clocksSetAt = 0;
/** @type {WeakSet<Element>} */
const appeared = new WeakSet();

export function setClocks() {
  clocksSetAt = now();
}

/**
 * @param {boolean} quietly For what was already there when the socket opened.
 * @param {boolean} resized Whether something on the page has changed its size.
 */
export function runClocks(quietly, resized) {
  const timeline = state.timeline || { time: 0, running: false, length: 0 };
  const since = now() - clocksSetAt;
  const time = timeline.time + (timeline.running ? since : 0);
  showTimeline(time, quietly, resized);
  showCountdown(time < timeline.length && !one(".slide") ? undefined : state.countdown, since);
}

/** @type {(countdown: import("./socket.js").Countdown | undefined, since: number) => void} */
function showCountdown(countdown, since) {
  const left = countdown ? Math.max(0, countdown.left - since) : 0;
  const text = countdown ? minutesAndSeconds(Math.ceil(left)) : "";
  const share = countdown ? Math.min(1, left / countdown.allowed) : 0;
  const clock = document.getElementById("clock");
  const hurry = Boolean(countdown && countdown.urgent && left < 6);
  if (clock && clock.textContent !== text) {
    clock.textContent = text;
    if (hurry && left) play("hurry");
  }
  byId("bar").style.setProperty("--left", String(share));
  byId("bar").classList.toggle("hurry", hurry);
}

/** @param {number} seconds */
const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @type {(time: number, quietly: boolean, resized: boolean) => void} */
function showTimeline(time, quietly, resized) {
  for (const element of all("[data-at], [data-until]")) {
    const { at = 0, until = Infinity } = element.dataset;
    const off = time < Number(at) || time >= Number(until);
    if (element.classList.contains("off") === off) continue;
    element.classList.toggle("off", off);
    if (element.matches(".panel, .ending, .ending > *")) resized = true;
  }
  byId("app").classList.toggle("results", Boolean(one(".ending:not(.off)")));
  byId("app").classList.toggle("sliding", Boolean(one(".slide:not(.off)")));
  if (resized) fitStage();
  for (const element of all("[data-sound], [data-announce], [data-speak], [data-new]")) {
    if (appeared.has(element) || element.closest(".off")) continue;
    appeared.add(element);
    drawAttentionTo(element, time, quietly);
  }
}

/** @type {(element: HTMLElement, time: number, quietly: boolean) => void} */
function drawAttentionTo(element, time, quietly) {
  const { at, sound, speak: phrase } = element.dataset;
  const late = at && time - Number(at) > 0.5;
  if (sound && !quietly && !late) play(sound);
  if (phrase && !late) speak(phrase, element.lang);
  if ("announce" in element.dataset) announce(element.textContent || "");
  if (quietly) return;
  if (tv) turnToNews(element);
  else if (element.matches(".moves li, #app:not(.my-move) [data-new]")) element.scrollIntoView({ block: "nearest" });
}
