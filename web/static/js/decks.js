// The pages of a browser's own decks. The server draws them, and this saves each change as it is made.

import { addAtTheTop, elementsOf, hasUnsaved, watchForMore } from "./cards.js";
import { all, byId, endsComposition, one } from "./dom.js";
import { catchDroppedFiles, post, takeFiles } from "./post.js";

/** @typedef {{go?: string, html?: string, saved?: string, problem?: string}} Answer */

const SAVE_AFTER_MS = 800;

/** @type {Promise<unknown>} Changes are sent one at a time, so that each is made to what the last has saved. */
let queue = Promise.resolve();
let unsent = 0;
let isLeaving = false;
let typingTimer = 0;

/** @type {(work: () => Promise<unknown>) => void} */
function inTurn(work) {
  unsent += 1;
  queue = queue.then(work, work).finally(() => (unsent -= 1));
}

/** @type {(form: HTMLFormElement, action: string, fields: Record<string, string>) => Promise<?Answer>} */
async function act(form, action, fields) {
  const body = new URLSearchParams(fields);
  for (const name of ["deck", "preview", "card"]) {
    const holder = /** @type {?HTMLElement} */ (form.closest(`[data-${name}]`));
    if (holder) body.set(name, holder.dataset[name] || "");
  }
  const reply = await post(`decks/${action}`, body);
  const choices = one("[data-taken]", form);
  if (choices) choices.hidden = reply.code !== "deck_exists";
  return follow(reply, form);
}

/** @type {(reply: import("./post.js").Reply, form: HTMLFormElement) => ?Answer} Gives null if it was refused. */
function follow(reply, form) {
  /** @type {Answer} */
  const answer = reply.ok ? JSON.parse(reply.text) : { problem: reply.text };
  one("output", form).textContent = answer.problem || "";
  if (answer.html) showChanges(answer.html);
  if (answer.go) goTo(answer.go);
  return reply.ok ? answer : null;
}

/** @type {(address: string) => void} The guest asked for this, so the browser need not ask whether to leave. */
function goTo(address) {
  isLeaving = true;
  location.assign(address);
}

/** @param {string} html */
function showChanges(html) {
  const focused = document.activeElement;
  for (const element of elementsOf(html)) {
    const old = byId(element.id);
    if (old instanceof HTMLButtonElement) {
      relabel(old, element);
      continue;
    }
    const hadFocus = old && old.contains(focused);
    if (old) old.replaceWith(element);
    else addAtTheTop(element);
    const successor = hadFocus && focused && (byId(focused.id) || one("button", element));
    if (successor) successor.focus();
  }
  const about = one("#about");
  if (about) {
    one("h1").textContent = about.dataset.title;
    document.title = `${about.dataset.title} · Misremember`;
  }
  watchForMore();
}

/** @type {(button: Element, like: Element) => void} It may be under a finger, and a new button would lose the press. */
function relabel(button, like) {
  if (button.textContent !== like.textContent) button.textContent = like.textContent;
  const label = like.getAttribute("aria-label");
  if (label) button.setAttribute("aria-label", label);
}

/** @type {(field: import("./dom.js").Field) => void} Its default value is what the server has. */
function saveField(field) {
  clearTimeout(typingTimer);
  inTurn(async () => {
    const text = field.value;
    if (!field.form || text === field.defaultValue) return;
    const fields = { field: field.dataset.field || "", before: field.defaultValue, text };
    const answer = await act(field.form, field.dataset.action || "field", fields);
    if (!answer || answer.saved === undefined) return;
    field.defaultValue = answer.saved;
    field.toggleAttribute("data-conflict", Boolean(answer.problem));
    if (!answer.problem && field !== document.activeElement && field.value === text) field.value = answer.saved;
    fitToText(field);
  });
}

/** @type {(field: import("./dom.js").Field) => void} A box is as tall as an unseen copy of its text. */
function fitToText(field) {
  const box = /** @type {?HTMLElement} */ (field.closest(".grows"));
  if (box) box.dataset.text = field.value;
  const label = field.closest("label");
  if (label) label.classList.toggle("blank", !field.value);
}

/** @type {(form: HTMLFormElement) => string} New cards and a search make the page's order differ from the deck's. */
function numberAbove(form) {
  const cards = all("#cards .phrase form");
  const above = cards[cards.indexOf(form) - 1];
  return above ? above.dataset.card : "";
}

/** @type {(box: HTMLInputElement) => void} If it is refused, the box goes back to what the server has. */
function saveSharing(box) {
  const shared = box.checked;
  inTurn(async () => {
    if (box.form && (await act(box.form, "share", shared ? { shared: "on" } : {}))) box.defaultChecked = shared;
    else box.checked = box.defaultChecked;
  });
}

/** @type {(text: string) => boolean} */
const isList = (text) => text.trim().includes("\n");

/** @type {(form: HTMLFormElement, button: ?HTMLButtonElement) => void} */
function submit(form, button) {
  const action = (button && button.dataset.action) || form.dataset.action || "";
  const boxes = all("input[name], textarea[name]", form);
  const fields = Object.fromEntries(
    [...boxes, ...(button && button.name ? [button] : [])].map((each) => [each.name, each.value]),
  );
  if (action === "level") fields.above = numberAbove(form);
  if (action === "add") addTyped(form, fields);
  else inTurn(() => act(form, action, fields));
}

/** @type {(form: HTMLFormElement, fields: Record<string, string>) => void} */
function addTyped(form, fields) {
  if (isList(fields.text)) return sendFiles([new File([fields.text], "")]);
  const box = one("textarea", form);
  box.value = ""; // The next card can be typed at once.
  inTurn(async () => {
    const added = await act(form, "add", fields);
    if (!added) box.value = [fields.text, box.value].filter(Boolean).join("\n");
  });
}

/** @type {(files: File[]) => void} Photos go straight into a deck of pictures. Anything else is previewed. */
function sendFiles(files) {
  const form = one("form[data-files]");
  if (!form) return;
  const progress = one("progress", form);
  const problems = /** @type {string[]} */ ([]);
  const isPhoto = (/** @type {File} */ file) => /^image\/|\.(hei[cf]|avif)$/i.test(file.type || file.name);
  if (form.dataset.noPhotos && files.some(isPhoto)) {
    one("output", form).textContent = `${files.filter(isPhoto)[0].name}: ${form.dataset.noPhotos}`;
    return;
  }
  inTurn(async () => {
    Object.assign(progress, { hidden: false, max: files.length, value: 0 });
    const timer = setInterval(() => showReading(form), 1000);
    const photosFirst = [...files.filter(isPhoto), ...files.filter((file) => !isPhoto(file)).slice(0, 1)];
    for (const [done, file] of photosFirst.entries()) {
      const query = new URLSearchParams({ file: file.name, ...(form.dataset.deck && { deck: form.dataset.deck }) });
      const url = `decks/${isPhoto(file) ? "photo" : "file"}?${query}`;
      const reply = await post(url, file, (share) => (progress.value = done + 0.9 * share));
      if (!follow(reply, form)) problems.push(file.name ? `${file.name}: ${reply.text}` : reply.text);
    }
    clearInterval(timer);
    progress.hidden = true;
    one("small", form).textContent = "";
    one("output", form).textContent = problems.join("\n");
  });
}

/** @type {(form: HTMLFormElement) => Promise<void>} A zip of photos takes a while to read. */
async function showReading(form) {
  const response = await fetch("decks/progress").catch(() => null);
  if (response && response.ok && !one("progress", form).hidden) one("small", form).textContent = await response.text();
}

/** @type {(type: string, selector: string, listener: (target: any, event: any) => unknown) => void} */
function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target) listener(target, event);
  });
}

on("submit", "form:not([method])", (form, event) => {
  event.preventDefault();
  if (form.dataset.action) submit(form, event.submitter || one("button:focus, button", form));
  else all("[data-field]", form).forEach(saveField);
});
on("click", "button[data-action]", (button) => submit(button.form, button));
on("change", "[type=file]", (input) => sendFiles(takeFiles(input)));
on("change", "[type=checkbox]", saveSharing);
// After a conflict, only Enter overwrites the other editor's words.
on("focusout", "[data-field]:not([data-conflict])", saveField);
on("input", "[data-field]", (field) => {
  fitToText(field);
  clearTimeout(typingTimer);
  if (!field.hasAttribute("data-conflict")) typingTimer = setTimeout(saveField, SAVE_AFTER_MS, field);
});
// A list brings its own categories.
on("input", "[name=text]", (box) => {
  const category = one("[name=category]", box.form);
  if (category) category.hidden = isList(box.value);
});
// The offer to replace a deck was about the old name, and must not be taken for another deck.
on("input", ".confirm [name=name]", (box) => {
  one("[data-taken]", box.form).hidden = true;
  one("output", box.form).textContent = "";
});
on("keydown", "textarea, [data-field]", (field, event) => {
  if (event.isComposing || endsComposition(event)) return;
  if (event.key !== "Enter" || (event.shiftKey && !field.dataset.field)) return;
  event.preventDefault();
  if (field.dataset.field) saveField(field);
  else if (field.value.trim()) submit(field.form, null);
});
// One card is open at a time. It stays open when the focus leaves it, so that nothing moves under a finger.
on("focusin", "#cards [data-field]", (field) => {
  for (const card of all("#cards .open")) card.classList.remove("open");
  field.closest("li").classList.add("open");
});
addEventListener("beforeunload", (event) => {
  if (isLeaving || !(unsent || hasUnsaved())) return;
  event.preventDefault();
  event.returnValue = true; // Chrome needs this before version 119.
});
catchDroppedFiles(sendFiles);
watchForMore();
