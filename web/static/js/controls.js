// What buttons, forms and keys do.

import { all, endsComposition, one } from "./dom.js";
import { draftOf, noteTicked, sendDraft } from "./drafts.js";
import { uploadPhotos, withholdPhotos } from "./photos.js";
import { takeFiles } from "./post.js";
import { closeOverlays, closeTopOverlay, followOverlays } from "./overlays.js";
import { moveFocus } from "./remote.js";
import { awaitsReply, send, sendPress } from "./socket.js";
import { allowSound } from "./sound.js";
import { toggle } from "./switches.js";
import { showOffline } from "./trouble.js";
import { closeZoom, openZoom } from "./zoom.js";

/** @type {?HTMLButtonElement} Older browsers do not say which button sent a form. */
let pressed = null;

/** @param {MouseEvent} event */
export function onClick(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  pressed = target.closest("button");
  allowSound();
  if (target.closest("#zoom")) closeZoom();
  else if (target.id === "sheet") send({ use: "close" });
  else if (!pressed) return;
  else if (pressed.getAttribute("aria-disabled") || awaitsReply(pressed)) event.preventDefault();
  else press(pressed);
  followOverlays();
}

/** @param {HTMLButtonElement} button */
function press(button) {
  const data = button.dataset;
  if (data.toggle) toggle(data.toggle);
  else if ("react" in data) send({ command: "react", value: button.value });
  else if ("uncover" in data) closeOverlays();
  else if ("language" in data) reloadInLanguage(button.lang);
  else if ("zoom" in data) openZoom(/** @type {HTMLElement} */ (button.closest(".picture")));
  else if (data.use) {
    sendDraft(); // A command such as "step back" takes the prompt away.
    sendPress({ use: data.use, value: button.value || null }, button);
  }
}

/** @param {SubmitEvent} event */
export function onSubmit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { prompt, key, use } = form.dataset;
  if (prompt === "password") return void logIn(form);
  if (awaitsReply(form) || "upload" in form.dataset) return;
  const button = /** @type {?HTMLButtonElement} */ (event.submitter || pressed);
  const buttonAnswers = button && button.form === form && (button.name || "blank" in button.dataset);
  const answer = buttonAnswers ? button.value : draftOf(form);
  if (prompt) sendPress({ token: key, answer }, form);
  else if (use) sendPress({ use, value: answer }, form);
  else sendPress({ say: answer }, form);
}

/** @param {Event} event */
export function onChange({ target }) {
  const control = /** @type {HTMLInputElement} */ (target);
  if (control.type === "file") uploadPhotos(takeFiles(control));
  else if (control.name === "keep") withholdPhotos();
  else if (control.type === "checkbox") noteTicked(control);
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  allowSound();
  if (event.key === "Enter") onEnter(event);
  else if (event.key === "Escape") closeTopOverlay();
  else moveFocus(event);
  followOverlays();
}

/** @param {KeyboardEvent} event */
function onEnter(event) {
  const field = /** @type {HTMLTextAreaElement} */ (event.target);
  if (endsComposition(event)) return event.preventDefault(); // It would also send the form.
  if (!field.form || !field.matches("textarea") || event.isComposing) return;
  // In a story, Enter alone starts a new line.
  if (!(event.ctrlKey || event.metaKey || field.matches("[data-from-memory]"))) return;
  event.preventDefault();
  one("button", field.form).click();
}

/** @type {(event: Event) => void} A repeat must come from memory. */
export function refusePastedRepeat(event) {
  if (event.target instanceof Element && event.target.matches("[data-from-memory]")) event.preventDefault();
}

/** @type {(event: {target: any}) => void} A secret shows only while its cover is held. */
export function liftCover({ target }) {
  if (target.matches(".cover")) target.parentElement.classList.add("held");
}

export function dropCovers() {
  for (const secret of all(".held")) secret.classList.remove("held");
}

/** @type {(language: string) => void} Some words are in the page itself, so it must be loaded again. */
export function reloadInLanguage(language) {
  sendDraft();
  location.replace(`${location.pathname}?lang=${language}${location.hash}`);
}

/** @param {HTMLFormElement} form */
async function logIn(form) {
  const body = new URLSearchParams({ answer: one("input", form).value });
  const response = await fetch("login", { method: "POST", body }).catch(() => null);
  showOffline(!response);
  if (!response) return;
  if (response.ok) location.reload();
  else one(".complaint", form).textContent = await response.text();
}
