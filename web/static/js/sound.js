// Tunes, the voice, and what screen readers are told.

import { byId, isOn, tv } from "./dom.js";

/** @type {Record<string, number[]>} Semitones above middle C, one after another. */
const TUNES = {
  turn: [12, 19],
  join: [7, 12, 16],
  flip: [19],
  hop: [12],
  good: [12, 16, 19, 24],
  bad: [3, 2, 1, -4],
  accent: [12, 18, 12, 18],
  title: [0, 7, 12, 7, 12, 16],
  hurry: [24],
  laugh: [21, 19, 21, 19, 17],
  boo: [-5, -6, -7],
  gasp: [12, 23],
  clap: [28, 28, 28, 28],
  win: [7, 12, 16, 19, 16, 19, 24, 24],
};

/** @type {?AudioContext} */
let audio = null;

/** A browser allows sound only once the page has been touched. */
export function allowSound() {
  const Context = window.AudioContext || /** @type {any} */ (window).webkitAudioContext;
  if (!audio && Context) audio = new Context();
  if (audio && audio.state !== "running") audio.resume();
}

/** Call it during a tap. An iPhone's voice stays silent until it has first spoken during one. */
export function allowVoice() {
  if (window.speechSynthesis) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

/** @param {string} name */
export function play(name) {
  // A phone plays only "your turn", and a TV plays all the rest, so that a room hears a reveal once.
  const playsHere = tv ? name !== "turn" : name === "turn";
  if (!audio || !isOn("sound") || !playsHere) return;
  if (name === "turn" && navigator.vibrate) navigator.vibrate(120);
  const wave = name === "bad" ? "sawtooth" : "triangle";
  for (const [at, note] of TUNES[name].entries()) playNote(audio, note, wave, audio.currentTime + at * 0.11);
}

/** @type {(audio: AudioContext, note: number, wave: OscillatorType, start: number) => void} */
function playNote(audio, note, wave, start) {
  const tone = audio.createOscillator();
  const volume = audio.createGain();
  tone.type = wave;
  tone.frequency.value = 261.6 * 2 ** (note / 12);
  volume.gain.setValueAtTime(0.2, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.35);
}

/** @type {(text: string, lang: string) => void} */
export function speak(text, lang) {
  if (!isOn("voice") || !window.speechSynthesis) return;
  const speech = new SpeechSynthesisUtterance(text);
  speech.lang = lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(speech);
}

/** @type {(text: string) => void} The text is removed again, so that a phrase can't be read back. */
export function announce(text) {
  const line = byId("announcer").appendChild(document.createElement("span"));
  line.textContent = `${text} `;
  setTimeout(() => line.remove(), 1000);
}
