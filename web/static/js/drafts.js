// What is typed or ticked, and not yet sent. It outlasts a reload, and the server is sent the prompt's draft.

import { all, now, one, promptForm, TEXT_FIELDS } from "./dom.js";
import { send } from "./socket.js";
import { forgetAllStartingWith, recall, remember } from "./storage.js";

/** @typedef {import("./dom.js").Field} Field */

const DRAFT_EVERY = 0.25;

/** @type {WeakSet<Field>} */
const restored = new WeakSet();
/** @type {HTMLInputElement[]} In the order that they were ticked. */
let ticked = [];
/** @type {?HTMLFormElement} The prompt whose draft the server has not had yet. */
let unsentForm = null;
let draftSentAt = 0;

/** @param {HTMLFormElement} form */
const storageName = (form) => `typed ${form.dataset.prompt || form.dataset.key}`;

/** @type {(form: HTMLFormElement) => string | string[]} */
export function draftOf(form) {
  const field = one(TEXT_FIELDS, form);
  if (field) return field.value;
  const boxes = all("input:checked", form);
  if ("ordered" in form.dataset) boxes.sort((a, b) => ticked.indexOf(a) - ticked.indexOf(b));
  return boxes.map((box) => box.value);
}

/** @param {Field} field */
export function noteTyped(field) {
  if (!field.form || !field.matches(TEXT_FIELDS)) return;
  remember(storageName(field.form), { key: field.form.dataset.key, text: field.value });
  noteDraft(field.form);
  showCount(field);
}

/** @type {(field: Field) => void} It is shown from near the limit. */
export function showCount(field) {
  const count = field.form && one(".count", field.form);
  if (!count) return;
  const limit = Number(field.dataset.limit);
  const length = Array.from(field.value.trim()).length;
  count.textContent = length > 0.8 * limit ? `${length} / ${limit}` : "";
  count.classList.toggle("bad", length > limit);
}

/** @param {HTMLInputElement} box */
export function noteTicked(box) {
  ticked = ticked.filter((other) => other !== box && other.checked && other.isConnected);
  if (box.checked) ticked.push(box);
  for (const [at, { nextElementSibling: label }] of ticked.entries()) {
    if (label) label.setAttribute("data-nth", `${at + 1}`);
  }
  noteDraft(box.form);
}

/** @param {Field} field */
export function restoreTyped(field) {
  if (restored.has(field) || !field.form) return;
  restored.add(field);
  const typed = recall(storageName(field.form));
  if (typed && typed.key === field.form.dataset.key) field.value = typed.text;
}

/** @param {HTMLFormElement} form */
export function forgetTyped(form) {
  remember(storageName(form), null);
}

export function forgetAllTyped() {
  forgetAllStartingWith("typed ");
  one("#talk input").value = "";
}

/** A socket that had died without notice may have lost the last draft. */
export function resendTyped() {
  const form = promptForm();
  const field = form && one(TEXT_FIELDS, form);
  if (field && field.value) noteDraft(form);
}

/** @param {?HTMLFormElement} form */
function noteDraft(form) {
  if (form !== promptForm()) return;
  unsentForm = form;
  sendDraftIfDue();
}

export function sendDraftIfDue() {
  if (now() >= draftSentAt + DRAFT_EVERY) sendDraft();
}

export function sendDraft() {
  if (!unsentForm || unsentForm !== promptForm()) return;
  const sent = send({ token: unsentForm.dataset.key, draft: draftOf(unsentForm) });
  if (!sent) return;
  unsentForm = null;
  draftSentAt = now();
}
