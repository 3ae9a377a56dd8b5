// The server draws everything. This swaps its HTML in, keeps what is being typed, runs the clocks, and reconnects.
// It uses nothing newer than the browsers listed in package.json, since a TV's is seldom updated.

/**
 * @typedef {{left: number, allowed: number, urgent: boolean}} Countdown
 * @typedef {{time: number, running: boolean, length: number}} Timeline
 * @typedef {{slots: Record<string, string[]>, mood: string, table: ?string, you: ?string, countdown?: Countdown,
 *   timeline?: Timeline, version?: string, refused?: ?string, ended?: boolean}} Known
 * @typedef {Known & Record<string, any>} State Each other entry is a part's HTML.
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Field
 */

const GUARD = 0.4; // A tap that comes this many seconds after the question changed was meant for the last one.
const DRAFT_EVERY = 0.25;
const PING_EVERY = 8;
const SLOTS = ["bar", "seats", "board", "stage", "dock", "chat", "sheet"];
const GUARDED = "#dock button[name=answer], #dock [data-blank], #dock [data-use], .sheet button[name], .photos button";
const TEXT_FIELDS = "textarea, input:not([type])";

const root = document.documentElement;
const tv = root.classList.contains("tv");
const now = () => performance.now() / 1000; // Never the time of day, which a phone may have wrong.
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => any[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
/** @type {(selector: string, within?: ParentNode) => any} */
const one = (selector, within = document) => within.querySelector(selector);

/** @type {State} */
let state = { slots: {}, mood: "", table: null, you: null };

// What this tab remembers across a reload

/** @type {Record<string, any>} */
const memory = {};

/** @param {string} name */
function recall(name) {
  try {
    return name in memory ? memory[name] : JSON.parse(sessionStorage.getItem(name) || "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
function remember(name, value) {
  memory[name] = value;
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // A private window may refuse. It then lasts until the reload.
  }
}

const tab = recall("tab") || crypto.getRandomValues(new Uint32Array(2)).join("");

// Swapping HTML in

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * Makes one node's children like another's. What can stay does, and so keeps its focus, caret and scrolling.
 * @type {(old: Node, wanted: Node) => void}
 */
function patch(old, wanted) {
  const children = Array.from(wanted.childNodes);
  const keys = new Set(children.map(keyOf)).add(null);
  Array.from(old.childNodes).forEach((node) => keys.has(keyOf(node)) || node.remove());
  let next = old.firstChild;
  for (const child of children) {
    let match = next;
    while (match && keyOf(child) !== null && keyOf(match) !== keyOf(child)) match = match.nextSibling;
    if (!match || match.nodeName !== child.nodeName || keyOf(match) !== keyOf(child)) {
      old.insertBefore(child, next);
      continue;
    }
    while (match.previousSibling && next !== match) {
      const passed = /** @type {ChildNode} */ (next);
      next = passed.nextSibling;
      passed.remove();
    }
    patchNode(match, child);
    next = match.nextSibling;
  }
  while (next) {
    const spare = next;
    next = spare.nextSibling;
    spare.remove();
  }
}

/** @type {(old: Node, wanted: Node) => void} */
function patchNode(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") || old.matches(TEXT_FIELDS)) return;
  old.getAttributeNames().forEach((name) => wanted.hasAttribute(name) || name === "open" || old.removeAttribute(name));
  for (const { name, value } of Array.from(wanted.attributes)) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, wanted);
}

/** @type {Record<string, string>} */
const drawn = {};
/** @type {?HTMLElement} */
let openedFrom = null;

/** @param {State} changes */
function draw(changes) {
  const [lastPrompt, lastSheet, lastLine] = [promptForm(), one(".sheet"), all("#chat .said").pop()];
  const [chat, lastQuestion] = [byId("chat"), one(".sheet .prompt")];
  const following = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 40;
  const lastPlaces = places();
  if (!lastSheet) openedFrom = /** @type {?HTMLElement} */ (document.activeElement);
  for (const slot of SLOTS) {
    const html = (state.slots[slot] || []).map((part) => state[part]).join("");
    if (html === drawn[slot]) continue;
    const template = document.createElement("template");
    template.innerHTML = drawn[slot] = html;
    patch(byId(slot), template.content);
  }
  byId("app").className = state.mood;
  if (changes.mood && changes.mood.includes("has-flashcard") && isOn("chat")) toggle("chat"); // It is shown only once.
  all("select[data-use]").forEach((select) => (select.value = (one("[selected]", select) || select).value));
  all(TEXT_FIELDS).forEach(restoreTyped);
  if (following) chat.scrollTop = chat.scrollHeight;
  if (changes.slots && state.mood.split(" ")[0] !== "lobby") byId("main").scrollTop = 0;
  if (!changes.version && all("#chat .said").pop() !== lastLine && !isOn("chat")) root.classList.add("unread");
  if (promptForm() !== lastPrompt) promptChanged(!changes.version);
  if (one(".sheet") !== lastSheet) sheetChanged();
  if (one(".sheet .prompt") && one(".sheet .prompt") !== lastQuestion) guardedUntil = now() + GUARD;
  if (!changes.version && !places().startsWith(lastPlaces)) guardedUntil = now() + GUARD;
  if (byId("zoom").dataset.of && !one(`.picture img[src="${byId("zoom").dataset.of}"]`)) zoom(null);
  document.title = one("form[data-sound]") ? `${root.dataset.yourMove} · Misremember` : "Misremember";
  showSwitches();
  if (changes["stage photos"]) withholdPhotos();
  tick(Boolean(changes.version));
  fit();
}

/** The buttons that can slide into each other's places, in order. A tap just then was meant for another. */
const places = () => all(".photos button, .sheet button[name]").reduce((list, { value }) => `${list}${value}\n`, "");

/** @returns {?HTMLFormElement} */
const promptForm = () => one("#dock form[data-prompt]");

/** @param {boolean} inPlay */
function promptChanged(inPlay) {
  guardedUntil = inPlay ? now() + GUARD : 0;
  draftChanged = false;
  const busy = one(".sheet") || byId("talk").contains(document.activeElement);
  if (!busy) focusOn(promptForm());
}

function sheetChanged() {
  const sheet = one(".sheet");
  byId("app").toggleAttribute("inert", Boolean(sheet));
  if (sheet) focusOn(sheet);
  else if (openedFrom && openedFrom.isConnected && openedFrom !== document.body) openedFrom.focus();
  else focusOn(promptForm());
}

/**
 * A phone's keyboard would hide what has to be read first, so only a field that needs nothing else gets the focus.
 * @param {?HTMLElement} part
 */
function focusOn(part) {
  const fields = matchMedia("(pointer: coarse)").matches ? "[data-eager]" : `.prompt ${TEXT_FIELDS}, [data-eager]`;
  const target = part && (one(fields, part) || one('[tabindex="-1"]', part));
  if (target) target.focus({ preventScroll: true });
}

/** Nobody can scroll a TV, so the stage is made as large as will fit. */
function fit() {
  const [main, stage] = [byId("main"), byId("stage")];
  if (!tv) return;
  for (let size = 1.5; size > 0.3; size *= 0.95) {
    stage.style.fontSize = `${size}rem`;
    if (stage.offsetHeight + byId("seats").offsetHeight <= main.clientHeight && stage.scrollWidth <= main.clientWidth)
      break;
  }
}

// What is being typed

/** @type {WeakSet<Field>} */
const restored = new WeakSet();
let draftChanged = false;
let draftSentAt = 0;

/** @param {HTMLFormElement} form */
const typedIn = (form) => `typed ${form.dataset.prompt || form.dataset.key}`;

/** @param {Field} field */
function restoreTyped(field) {
  if (restored.has(field) || !field.form) return;
  restored.add(field);
  const typed = recall(typedIn(field.form));
  if (typed && typed.key === field.form.dataset.key) field.value = typed.text;
}

/** @param {Event} event */
function onInput({ target }) {
  const field = /** @type {Field} */ (target);
  if (!field.form || !field.matches(TEXT_FIELDS)) return;
  remember(typedIn(field.form), { key: field.form.dataset.key, text: field.value });
  if (field.form === promptForm()) noteDraft();
}

function noteDraft() {
  draftChanged = true;
  if (now() >= draftSentAt + DRAFT_EVERY) sendDraft();
}

function sendDraft() {
  const form = promptForm();
  if (!draftChanged || !form || !send({ token: form.dataset.key, draft: answerOf(form, null) })) return;
  draftChanged = false;
  draftSentAt = now();
}

// The countdown, and the timeline of a reading or a reveal. The server says where each is, and they run on from there.

let guardedUntil = 0;
let clocksSetAt = 0;
/** @type {WeakSet<Element>} */
const appeared = new WeakSet();

/** @param {boolean} [quietly] For what was already there when the socket opened. */
function tick(quietly) {
  const { timeline = { time: 0, running: false, length: 0 }, countdown } = state;
  const since = now() - clocksSetAt;
  const time = timeline.time + (timeline.running ? since : 0);
  runShow(time, Boolean(quietly));
  if (now() >= draftSentAt + DRAFT_EVERY) sendDraft();
  for (const button of all(GUARDED)) {
    if (now() < guardedUntil) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
  showCountdown(time < timeline.length ? undefined : countdown, since);
}

/** @type {(countdown: Countdown | undefined, since: number) => void} */
function showCountdown(countdown, since) {
  const left = countdown ? Math.max(0, countdown.left - since) : 0;
  const whole = Math.ceil(left);
  const text = countdown ? `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}` : "";
  const clock = document.getElementById("clock");
  if (clock && clock.textContent !== text) clock.textContent = text;
  byId("bar").style.setProperty("--left", String(countdown ? Math.min(1, left / countdown.allowed) : 0));
  byId("bar").classList.toggle("hurry", Boolean(countdown && countdown.urgent && left < 6));
}

/** @type {(time: number, quietly: boolean) => void} */
function runShow(time, quietly) {
  let reflowed = false;
  const timed = all("[data-at], [data-until]");
  for (const element of timed) {
    const unseen = time < Number(element.dataset.at || 0) || time >= Number(element.dataset.until || Infinity);
    reflowed = reflowed || (element.matches(".panel, .ending") && element.classList.contains("off") !== unseen);
    element.classList.toggle("off", unseen);
  }
  for (const element of all("[data-sound], [data-announce], [data-scroll]")) {
    if (appeared.has(element) || element.closest(".off")) continue;
    appeared.add(element);
    const late = element.dataset.at && time - Number(element.dataset.at) > 0.5;
    if (element.dataset.sound && !quietly && !late) play(element.dataset.sound);
    if (element.dataset.speak && !late) speak(element.dataset.speak, element.lang);
    if ("announce" in element.dataset) announce(element.textContent);
    if (element.matches(".hand .moves li, [data-scroll]") && !quietly) element.scrollIntoView({ block: "nearest" });
  }
  byId("app").classList.toggle("results", Boolean(one(".ending:not(.off)")));
  if (reflowed) fit();
}

/**
 * For screen readers. It is taken away again, so that a phrase can't be read back.
 * @param {string} text
 */
function announce(text) {
  const line = byId("announcer").appendChild(document.createElement("span"));
  line.textContent = `${text} `;
  setTimeout(() => line.remove(), 1000);
}

// Sound

/** @type {Record<string, number[]>} Semitones above middle C, one after another. */
const TUNES = {
  turn: [12, 19],
  join: [7, 12, 16],
  flip: [19],
  hop: [12],
  good: [12, 16, 19, 24],
  bad: [3, 2, 1, -4],
  accent: [12, 18, 12, 18],
  win: [7, 12, 16, 19, 16, 19, 24, 24],
};
/** @type {?AudioContext} */
let audio = null;

/** A browser allows sound only once the page has been touched. */
function allowSound() {
  const Context = window.AudioContext || /** @type {any} */ (window).webkitAudioContext;
  audio = audio || (Context && new Context());
  if (audio && audio.state !== "running") audio.resume();
}

/** @param {string} name */
function play(name) {
  if (!audio || !isOn("sound") || (name === "turn") === tv) return; // A room needs only the TV's reveal.
  if (name === "turn" && navigator.vibrate) navigator.vibrate(120);
  for (const [at, note] of TUNES[name].entries()) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + at * 0.11];
    tone.type = name === "bad" ? "sawtooth" : "triangle";
    tone.frequency.value = 261.6 * 2 ** (note / 12);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}

/** @type {(text: string, lang: string) => void} */
function speak(text, lang) {
  if (!isOn("voice") || !window.speechSynthesis) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang }));
}

// Switches, which are classes on the root

/** @param {string} name */
const isOn = (name) => root.classList.contains(name);

/** @param {string} name */
function toggle(name) {
  const on = root.classList.toggle(name);
  if (name === "chat") {
    root.classList.remove("unread");
    byId("chat").scrollTop = byId("chat").scrollHeight;
    one(on ? "#chat" : '#bar [data-toggle="chat"]').focus();
  } else if (!tv) remember(name, on);
  if (name === "sound") play(tv ? "join" : "turn");
  showSwitches();
}

function showSwitches() {
  for (const button of all("[data-toggle]")) {
    button.classList.toggle("on", isOn(button.dataset.toggle));
    if (!button.children.length) button.setAttribute("aria-pressed", String(isOn(button.dataset.toggle)));
  }
}

/** @param {?HTMLElement} picture */
function zoom(picture) {
  const [dialog, image] = [byId("zoom"), picture && one("img", picture)];
  const last = one(`.picture img[src="${dialog.dataset.of}"]`);
  dialog.hidden = !image;
  dialog.dataset.of = image ? image.getAttribute("src") : "";
  byId("app").toggleAttribute("inert", Boolean(image));
  if (image) one("img", dialog).src = image.src;
  else one("img", dialog).removeAttribute("src");
  byId("zoomed").textContent = picture && picture.textContent;
  if (image || last) one("button", image ? dialog : last.closest(".picture")).focus();
}

// The socket

/** @type {?WebSocket} */
let socket = null;
/** @type {{from?: HTMLElement, say?: string}[]} Each message gets one reply. These still await theirs. */
let unanswered = [];
/** @type {Record<string, string>} What the address asked for, until the server has had it. */
let arrival = {};
let [failures, heardAt, retry] = [0, 0, 0];

/** @param {HTMLElement} control */
const awaiting = (control) => unanswered.some(({ from }) => from === control);

const tableInAddress = () => location.href.slice(document.baseURI.length).split(/[/?#]/)[0].toUpperCase();

function connect() {
  if (state.ended) return;
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  clearTimeout(retry);
  const [table, last] = [tableInAddress(), recall("place")];
  const place = last && last.table === table && !tv ? last : { table };
  const url = new URL(`socket?${new URLSearchParams({ tab, tv, ...place, ...arrival })}`, document.baseURI);
  socket = new WebSocket(url.href.replace("http", "ws"));
  [unanswered, heardAt] = [[], now()];
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    byId("offline").hidden = Boolean(state.ended) || failures === 0;
    retry = setTimeout(connect, Math.min(3000, 200 * 2 ** Math.min(failures++, 4)));
    if (failures % 5 === 2) reloadIfShutOut();
  };
}

/** A socket is never told why it was refused. It may be that the password has changed. */
async function reloadIfShutOut() {
  const response = await fetch("socket").catch(() => null);
  if (response && response.status === 401) location.reload();
}

/** A socket that died in a pocket can still look open. */
function checkSocket() {
  if (now() - heardAt > 2 * PING_EVERY) {
    byId("offline").hidden = Boolean(state.ended);
    connect();
  } else if (now() - heardAt >= PING_EVERY / 2) send({});
}

/** @type {(message: object, from?: HTMLElement) => boolean} */
function send(message, from) {
  if (!socket || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  unanswered.push({ ...message, from });
  return true;
}

/** @param {State} changes */
function receive(changes) {
  if (changes.version && changes.version !== root.dataset.version) return location.reload();
  if (changes.language && changes.language !== root.lang) return loadIn(changes.language);
  const lastTable = state.table;
  [state, arrival, failures, heardAt] = [{ ...state, ...changes }, { again: "true" }, 0, now()];
  byId("offline").hidden = true;
  const { from, say } = ("refused" in changes && unanswered.shift()) || {};
  if (from instanceof HTMLFormElement && !changes.refused) {
    remember(typedIn(from), null);
    if (say) one("input", from).value = one("input", from).value.replace(say, ""); // They may have typed on.
  }
  if (!changes.timeline && !changes.ended) return; // The reply to a draft has nothing to draw.
  if (changes.ended) remember("place", null);
  else notePlace(lastTable);
  clocksSetAt = now();
  draw(changes);
  if (say) one("#talk .complaint").textContent = changes.refused ? (one("#dock .complaint") || {}).textContent : "";
}

/**
 * Some words are in the page itself, so another language means loading it again.
 * @param {string} language
 */
function loadIn(language) {
  sendDraft();
  location.replace(`${location.pathname}?lang=${language}${location.hash}`);
}

/** @param {?string} lastTable */
function notePlace(lastTable) {
  const { table, you, watching } = state;
  if (!tv && (table || lastTable)) remember("place", table && { table, ...(you ? { seat: you } : { watching }) });
  if (table !== lastTable) history.replaceState(null, "", table ? table + (tv ? "/tv" : "") : "./");
}

// Forms and buttons

/** @type {?HTMLButtonElement} Older browsers do not say which button sent a form. */
let pressed = null;
/** @type {HTMLInputElement[]} In the order that they were ticked. */
let ticked = [];

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const button = (pressed = target.closest("button"));
  allowSound();
  if (target.closest("#zoom")) zoom(null);
  else if (target.id === "sheet") send({ use: "close" });
  else if (!button) return;
  else if (button.getAttribute("aria-disabled") || awaiting(button)) event.preventDefault();
  else if (button.dataset.toggle) toggle(button.dataset.toggle);
  else if ("language" in button.dataset) loadIn(button.lang);
  else if ("ifTaken" in button.dataset) chooseIfTaken(button.dataset.ifTaken || "");
  else if ("zoom" in button.dataset) zoom(button.closest(".picture"));
  else if (button.dataset.use) {
    sendDraft(); // The command may take the prompt away, as stepping back does.
    if (!send({ use: button.dataset.use, value: button.value || null }, button)) byId("offline").hidden = false;
  }
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {?HTMLButtonElement} */ (event.submitter || pressed);
  const { prompt, key, use } = form.dataset;
  if (prompt === "password") return void logIn(form);
  if (awaiting(form) || "upload" in form.dataset) return;
  const answer = answerOf(form, button);
  const message = prompt ? { token: key, answer } : use ? { use, value: answer } : { say: answer };
  if (!send(message, form)) byId("offline").hidden = false;
}

/** @type {(form: HTMLFormElement, button: ?HTMLButtonElement) => string | string[]} */
function answerOf(form, button) {
  if (button && button.form === form && (button.name || "blank" in button.dataset)) return button.value;
  if (one(TEXT_FIELDS, form)) return one(TEXT_FIELDS, form).value;
  const boxes = all("input:checked", form);
  if ("ordered" in form.dataset) boxes.sort((a, b) => ticked.indexOf(a) - ticked.indexOf(b));
  return boxes.map((box) => box.value);
}

/** @param {Event} event */
function onChange({ target }) {
  const control = /** @type {HTMLInputElement} */ (target);
  if (control.dataset.use) send({ use: control.dataset.use, value: control.value });
  else if (control.type === "file") (control.multiple ? uploadPhotos : uploadDeck)(control);
  else if (control.name === "keep") withholdPhotos();
  else if (control.type === "checkbox") {
    ticked = [...ticked.filter((box) => box !== control), control].filter((box) => box.checked && box.isConnected);
    ticked.forEach((box, at) => box.nextElementSibling && box.nextElementSibling.setAttribute("data-nth", `${at + 1}`));
    if (control.form === promptForm()) noteDraft();
  }
}

/** @param {HTMLFormElement} form */
async function logIn(form) {
  const body = new URLSearchParams({ answer: one("input", form).value });
  const response = await fetch("login", { method: "POST", body }).catch(() => null);
  byId("offline").hidden = Boolean(response);
  if (response && response.ok) location.reload();
  else if (response) one(".complaint", form).textContent = await response.text();
}

// Uploads

/** @type {(choice: string) => void} Hears what to do about a deck's name that is in use. */
let chooseIfTaken = () => {};

/** Saying no counts for the photos that have been added already, and for one that was on its way. */
function withholdPhotos() {
  const box = one("[name=keep]:not(:checked)");
  if (box && one("[data-keepable]") && !awaiting(box)) send({ use: "private_photos" }, box);
}

/**
 * One at a time, so that a bad one costs only itself.
 * @param {HTMLInputElement} input
 */
async function uploadPhotos(input) {
  const form = /** @type {HTMLFormElement} */ (input.form);
  const [files, progress, output] = [Array.from(input.files || []), one("progress", form), one("output", form)];
  [input.value, output.textContent, progress.hidden, progress.max, progress.value] = ["", "", false, files.length, 0];
  for (const [done, file] of files.entries()) {
    const keep = one("[name=keep]:not(:checked)", form) ? "no" : "yes";
    const query = new URLSearchParams({ tab, keep, left: String(files.length - done) });
    const { said } = await post(`photos?${query}`, file, form, done);
    if (said) output.textContent += `${file.name}: ${said}\n`;
  }
  progress.hidden = true;
}

/** @param {HTMLInputElement} input */
async function uploadDeck(input) {
  const form = /** @type {HTMLFormElement} */ (input.form);
  const [file] = Array.from(input.files || []);
  const [progress, output, reading] = [one("progress", form), one("output", form), one("small", form)];
  if (!file) return;
  const query = new URLSearchParams(all("[name]", form).map((field) => [field.name, field.value]));
  const stem = file.name.replace(/\.\w+$/, "");
  query.set("name", query.get("name") || stem.replace(/[^\p{L}\p{N}_ -]+/gu, " ").trim());
  [input.value, output.textContent, one("[data-taken]", form).hidden] = ["", "", true];
  const checked = await post(`decks?${query}&check`, null, form);
  if (checked.status === 409) {
    const choice = await askIfTaken(form, checked.said);
    if (!choice) return one("[name=name]", form).focus();
    query.set("if_taken", choice);
  } else if (checked.status !== 204) {
    output.textContent = `${file.name}: ${checked.said}`;
    return;
  }
  [progress.hidden, progress.max, progress.value] = [false, 1, 0];
  const ask = async () => (reading.textContent = await (await fetch("decks/progress")).text());
  const asking = setInterval(() => ask().catch(() => {}), 1000); // A zip of photos takes a while to read.
  const { status, said } = await post(`decks?${query}`, file, form);
  clearInterval(asking);
  [progress.hidden, reading.textContent] = [true, ""];
  output.textContent = status === 200 ? said : `${file.name}: ${said}`;
  // Or the next file would get this one's name.
  if (status === 200) all("input[name]", form).forEach((field) => (field.value = ""));
  if (status === 200) remember(typedIn(form), null);
}

/** @type {(form: HTMLFormElement, question: string) => Promise<string>} */
async function askIfTaken(form, question) {
  const [output, choices] = [one("output", form), one("[data-taken]", form)];
  [output.textContent, choices.hidden] = [question, false];
  choices.scrollIntoView({ block: "nearest" });
  const choice = await new Promise((resolve) => (chooseIfTaken = resolve));
  [output.textContent, choices.hidden] = ["", true];
  return choice;
}

/** @type {(url: string, file: ?File, form: HTMLFormElement, done?: number) => Promise<{status: number, said: string}>} */
async function post(url, file, form, done = 0) {
  const progress = one("progress", form);
  const request = new XMLHttpRequest(); // Unlike fetch, it tells of its progress.
  request.open("POST", url);
  request.upload.onprogress = (sent) => (progress.value = done + (0.9 * sent.loaded) / (sent.total || 1));
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  const said = request.status ? request.responseText.trim() : progress.parentElement.dataset.lost;
  return { status: request.status, said };
}

// Keys, and starting up

/** @param {KeyboardEvent} event */
function onKey(event) {
  const field = /** @type {Field} */ (event.target);
  allowSound();
  const sends = event.ctrlKey || event.metaKey || field.matches("[data-from-memory]");
  if (event.key === "Enter" && sends && field.form && field.matches("textarea") && !event.isComposing) {
    event.preventDefault();
    one("button", field.form).click();
  }
  if (event.key !== "Escape") return;
  if (!byId("zoom").hidden) zoom(null);
  else if (one(".sheet")) send({ use: "close" });
  else if (isOn("chat")) toggle("chat");
}

/** iOS slides its keyboard over the page rather than shrinking it. */
function followKeyboard() {
  const view = window.visualViewport;
  if (!view || view.scale > 1.01) return;
  root.style.setProperty("--height", `${view.height}px`);
  root.classList.toggle("cramped", view.height < 420 && Boolean(one("textarea:focus, input:focus")));
  scrollTo(0, 0);
}

function start() {
  /** @type {(types: string, listener: (event: any) => unknown, target?: ?EventTarget) => void} */
  const on = (types, listener, target = window) =>
    types.split(" ").forEach((type) => target && target.addEventListener(type, listener));
  on("click", onClick);
  on("submit", onSubmit);
  on("resize", followKeyboard, window.visualViewport);
  on("focusin", followKeyboard);
  followKeyboard();
  if (one('[data-prompt="password"]')) return;
  on("input", onInput);
  on("change", onChange);
  on("keydown", onKey);
  on(
    "paste drop",
    (event) => event.target.matches && event.target.matches("[data-from-memory]") && event.preventDefault(),
  );
  on("pointerdown", (event) => event.target.matches(".cover") && event.target.parentElement.classList.add("held"));
  on("pointerup pointercancel", () => all(".held").forEach((secret) => secret.classList.remove("held")));
  on("contextmenu", (event) => event.target.closest(".covered") && event.preventDefault());
  on("resize", fit);
  on("hashchange", () => location.reload());
  on("online", connect);
  on("pageshow", (event) => event.persisted && location.reload());
  on("visibilitychange", () => (document.hidden ? sendDraft() : connect()), document);
  for (const name of tv ? [] : ["sound", "cover-hand", "cover-card"]) {
    root.classList.toggle(name, recall(name) === null ? name !== "cover-card" : recall(name));
  }
  const transfer = /^#seat=(\w+)$/.exec(location.hash);
  arrival = transfer ? { transfer: transfer[1] } : {};
  if (location.hash === "#new") remember("place", { table: tableInAddress(), new_player: true });
  history.replaceState(null, "", location.pathname);
  remember("tab", tab);
  connect();
  setInterval(tick, 100);
  setInterval(checkSocket, (PING_EVERY * 1000) / 2);
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
