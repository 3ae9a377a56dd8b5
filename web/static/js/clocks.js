// The countdown, and the timeline of a reading or a reveal. The server says where each is, and they run on from there.

import { all, byId, now, one } from "./dom.js";
import { fitStage } from "./sizes.js";
import { state } from "./socket.js";
import { announce, play, speak } from "./sound.js";

let clocksSetAt = 0;
/** @type {WeakSet<Element>} */
const appeared = new WeakSet();

export function setClocks() {
  clocksSetAt = now();
}

/** @param {boolean} quietly For what was already there when the socket opened. */
export function runClocks(quietly) {
  const timeline = state.timeline || { time: 0, running: false, length: 0 };
  const since = now() - clocksSetAt;
  const time = timeline.time + (timeline.running ? since : 0);
  showTimeline(time, quietly);
  showCountdown(time < timeline.length ? undefined : state.countdown, since);
}

/** @type {(countdown: import("./socket.js").Countdown | undefined, since: number) => void} */
function showCountdown(countdown, since) {
  const left = countdown ? Math.max(0, countdown.left - since) : 0;
  const text = countdown ? minutesAndSeconds(Math.ceil(left)) : "";
  const share = countdown ? Math.min(1, left / countdown.allowed) : 0;
  const clock = document.getElementById("clock");
  if (clock && clock.textContent !== text) clock.textContent = text;
  byId("bar").style.setProperty("--left", String(share));
  byId("bar").classList.toggle("hurry", Boolean(countdown && countdown.urgent && left < 6));
}

/** @param {number} seconds */
const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @type {(time: number, quietly: boolean) => void} */
function showTimeline(time, quietly) {
  let resized = false;
  for (const element of all("[data-at], [data-until]")) {
    const { at = 0, until = Infinity } = element.dataset;
    const off = time < Number(at) || time >= Number(until);
    if (element.classList.contains("off") === off) continue;
    element.classList.toggle("off", off);
    if (element.matches(".panel, .ending")) resized = true;
  }
  for (const element of all("[data-sound], [data-announce], [data-scroll]")) {
    if (appeared.has(element) || element.closest(".off")) continue;
    appeared.add(element);
    drawAttentionTo(element, time, quietly);
  }
  byId("app").classList.toggle("results", Boolean(one(".ending:not(.off)")));
  if (resized) fitStage();
}

/** @type {(element: HTMLElement, time: number, quietly: boolean) => void} */
function drawAttentionTo(element, time, quietly) {
  const { at, sound, speak: phrase } = element.dataset;
  const late = at && time - Number(at) > 0.5;
  if (sound && !quietly && !late) play(sound);
  if (phrase && !late) speak(phrase, element.lang);
  if ("announce" in element.dataset) announce(element.textContent || "");
  if (element.matches(".hand .moves li, [data-scroll]") && !quietly) element.scrollIntoView({ block: "nearest" });
}
