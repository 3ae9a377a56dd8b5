// A long list of cards. A browser slows down with each form in the page, so only the cards near the screen are in it.

import { all, byId } from "./dom.js";

const FAR_PIXELS = 4000;
const CARDS_IN_A_GAP = 60; // It fills whole rows of a grid of up to six columns.
const RETRY_AFTER_MS = 3000;

/** @type {WeakMap<Element, Element[]>} The cards that each gap stands for. */
const putAway = new WeakMap();
/** @type {Set<string>} The server sends these again, at the end of the deck. */
const addedAtTheTop = new Set();
const nearTheScreen = new IntersectionObserver(fillIn, { rootMargin: "1200px" });

/** @type {(html: string) => Element[]} */
export function elementsOf(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return Array.from(template.content.children);
}

/** @type {(card: Element) => void} A new card goes at the top, where it was typed. */
export function addAtTheTop(card) {
  addedAtTheTop.add(card.id);
  byId("cards").prepend(card);
}

/** @type {(within?: ParentNode) => boolean} A field's default value is what the server has. */
export function hasUnsaved(within) {
  return all("[data-field]", within).some((field) => field.value.trim() !== field.defaultValue);
}

export function watchForMore() {
  for (const marker of all("[data-more]")) nearTheScreen.observe(marker);
}

/** @param {IntersectionObserverEntry[]} entries */
function fillIn(entries) {
  for (const entry of entries.filter((each) => each.isIntersecting)) {
    nearTheScreen.unobserve(entry.target);
    const cards = putAway.get(entry.target);
    if (cards) entry.target.replaceWith(...cards);
    else loadMore(/** @type {HTMLElement} */ (entry.target));
  }
  putAwayFarCards();
}

/** @param {HTMLElement} marker */
async function loadMore(marker) {
  const response = await fetch(marker.dataset.more || "").catch(() => null);
  if (!response || !response.ok) return void setTimeout(watchForMore, RETRY_AFTER_MS);
  const cards = elementsOf(await response.text());
  marker.replaceWith(...cards.filter((card) => !addedAtTheTop.has(card.id)));
  watchForMore();
}

function putAwayFarCards() {
  /** @type {Element[]} */
  let run = [];
  for (const card of all("#cards > li")) {
    if (!canBePutAway(card)) run = [];
    else if (run.length || startsARow(card)) run.push(card);
    if (run.length === CARDS_IN_A_GAP) {
      leaveGapFor(run);
      run = [];
    }
  }
}

/** @param {Element} card */
function canBePutAway(card) {
  if (!card.matches(".phrase, .picture") || card.contains(document.activeElement) || hasUnsaved(card)) return false;
  const box = card.getBoundingClientRect();
  return box.bottom < -FAR_PIXELS || box.top > innerHeight + FAR_PIXELS;
}

/** @param {Element} card */
function startsARow(card) {
  const before = card.previousElementSibling;
  return !before || before.getBoundingClientRect().top !== card.getBoundingClientRect().top;
}

/** @type {(cards: Element[]) => void} The gap is as tall as they were, so nothing on the screen moves. */
function leaveGapFor(cards) {
  const top = cards[0].getBoundingClientRect().top;
  const bottom = cards[cards.length - 1].getBoundingClientRect().bottom;
  const gap = document.createElement("li");
  gap.className = "gap";
  gap.style.height = `${bottom - top}px`;
  cards[0].before(gap);
  for (const card of cards) card.remove();
  putAway.set(gap, cards);
  nearTheScreen.observe(gap);
}
