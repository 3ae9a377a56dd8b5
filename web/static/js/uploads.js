// Sending photos and decks.

import { all, one } from "./dom.js";
import { forgetTyped } from "./drafts.js";
import { awaitsReply, send } from "./socket.js";
import { tab } from "./storage.js";

/** @type {(choice: string) => void} Takes the guest's answer about a deck's name that is in use. */
export let answerIfTaken = () => {};

/** Saying that photos may not be kept counts also for those already added, and for one that is on its way. */
export function withholdPhotos() {
  const box = one("[name=keep]:not(:checked)");
  if (box && one("[data-keepable]") && !awaitsReply(box)) send({ use: "private_photos" }, box);
}

/** @type {(input: HTMLInputElement) => Promise<void>} They go one at a time, so that a bad one costs only itself. */
export async function uploadPhotos(input) {
  const form = /** @type {HTMLFormElement} */ (input.form);
  const files = Array.from(input.files || []);
  const output = one("output", form);
  input.value = "";
  output.textContent = "";
  showProgress(form, files.length);
  for (const [done, file] of files.entries()) {
    const keep = one("[name=keep]:not(:checked)", form) ? "no" : "yes";
    const query = new URLSearchParams({ tab, keep, left: String(files.length - done) });
    const { said } = await post(`photos?${query}`, file, form, done);
    if (said) output.textContent += `${file.name}: ${said}\n`;
  }
  one("progress", form).hidden = true;
}

/** @param {HTMLInputElement} input */
export async function uploadDeck(input) {
  const form = /** @type {HTMLFormElement} */ (input.form);
  const [file] = Array.from(input.files || []);
  if (!file) return;
  const output = one("output", form);
  const query = new URLSearchParams(all("[name]", form).map((field) => [field.name, field.value]));
  query.set("name", query.get("name") || deckNameOf(file));
  input.value = "";
  output.textContent = "";
  one("[data-taken]", form).hidden = true;

  const checked = await post(`decks?${query}&check`, null, form);
  if (checked.status === 409) {
    const choice = await askIfTaken(form, checked.said);
    if (!choice) return one("[name=name]", form).focus();
    query.set("if_taken", choice);
  } else if (checked.status !== 204) {
    output.textContent = `${file.name}: ${checked.said}`;
    return;
  }

  const { status, said } = await postDeck(`decks?${query}`, file, form);
  output.textContent = status === 200 ? said : `${file.name}: ${said}`;
  if (status !== 200) return;
  // The next file must not get this one's name.
  for (const field of all("input[name]", form)) field.value = "";
  forgetTyped(form);
}

/** @param {File} file */
function deckNameOf(file) {
  const stem = file.name.replace(/\.\w+$/, "");
  return stem.replace(/[^\p{L}\p{N}_ -]+/gu, " ").trim();
}

/** @type {(form: HTMLFormElement, question: string) => Promise<string>} */
async function askIfTaken(form, question) {
  const output = one("output", form);
  const choices = one("[data-taken]", form);
  output.textContent = question;
  choices.hidden = false;
  choices.scrollIntoView({ block: "nearest" });
  const choice = await new Promise((resolve) => (answerIfTaken = resolve));
  output.textContent = "";
  choices.hidden = true;
  return choice;
}

/** @type {typeof post} A zip of photos takes a while to read, so this also shows how far the server has got. */
async function postDeck(url, file, form) {
  const reading = one("small", form);
  const showReading = async () => {
    const response = await fetch("decks/progress");
    reading.textContent = await response.text();
  };
  showProgress(form, 1);
  const timer = setInterval(() => showReading().catch(() => {}), 1000);
  const reply = await post(url, file, form);
  clearInterval(timer);
  one("progress", form).hidden = true;
  reading.textContent = "";
  return reply;
}

/** @type {(form: HTMLFormElement, files: number) => void} */
function showProgress(form, files) {
  Object.assign(one("progress", form), { hidden: false, max: files, value: 0 });
}

/** @type {(url: string, file: ?File, form: HTMLFormElement, done?: number) => Promise<{status: number, said: string}>} */
async function post(url, file, form, done = 0) {
  const progress = one("progress", form);
  const request = new XMLHttpRequest(); // Unlike fetch, it reports its progress.
  request.open("POST", url);
  request.upload.onprogress = (sent) => (progress.value = done + (0.9 * sent.loaded) / (sent.total || 1));
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  const said = request.status ? request.responseText.trim() : progress.parentElement.dataset.lost;
  return { status: request.status, said };
}
