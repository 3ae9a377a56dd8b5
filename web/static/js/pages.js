// A stage that is too long for a TV is laid out in columns. Each is a page, and they turn at a reader's speed.
import { all, byId, now, root } from "./dom.js";

let page = 0;
let turnedAt = 0;
let hasBeenRead = false;
/** @type {?Element} */
let subject = null;

const isPaged = () => byId("stage").classList.contains("paged");

/** @param {Element} element */
function pageOf(element) {
  const stage = byId("stage");
  const lastPiece = Array.from(element.getClientRects()).pop();
  const left = lastPiece ? lastPiece.left - stage.getBoundingClientRect().left + stage.scrollLeft : 0;
  return Math.floor((left + 2) / stage.clientWidth);
}

/** The parts of a reveal that are still to come have their places already, but their pages are not shown yet. */
function countPages() {
  const inSight = all("#stage p, #stage li, #stage h2").filter((element) => !element.closest(".off"));
  return 1 + Math.max(0, ...inSight.map(pageOf));
}

/** @param {number} number */
function turnTo(number) {
  page = number;
  turnedAt = now();
  showPage();
}

/** Called whenever the stage has been laid out. A story keeps its page while questions and votes come in. */
export function showPage() {
  const stage = byId("stage");
  const first = all(".told, .ending:not(.off), .panel", stage).find((each) => each.offsetHeight) || null;
  const story = first && (first.querySelector(".told, .ending:not(.off)") || first);
  if (story !== subject) {
    subject = story;
    page = 0;
    turnedAt = now();
    hasBeenRead = false;
  }
  const pages = isPaged() ? countPages() : 1;
  page = Math.min(page, pages - 1);
  stage.scrollLeft = page * stage.clientWidth;
  byId("page").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
}

export function turnPageIfDue() {
  const shortest = Number(root.dataset.shortestPage);
  if (!isPaged() || now() - turnedAt < shortest) return;
  const stage = byId("stage");
  const characters = stage.innerText.length / Math.round(stage.scrollWidth / stage.clientWidth);
  if (now() - turnedAt < characters / Number(root.dataset.readingSpeed)) return;
  const next = (page + 1) % countPages();
  if (next === 0) hasBeenRead = true;
  turnTo(next);
}

/** @type {(element: HTMLElement) => void} An answer does not interrupt the first reading of a story, as a reveal does. */
export function turnToNews(element) {
  const mustWait = "new" in element.dataset && !hasBeenRead;
  if (isPaged() && !mustWait && byId("stage").contains(element) && element.offsetHeight) turnTo(pageOf(element));
}
