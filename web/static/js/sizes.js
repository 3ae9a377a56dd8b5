// Sizes that a stylesheet can't work out.

import { all, byId, one, root, tv } from "./dom.js";
import { showPage } from "./pages.js";

// In rem. On a TV, 1 is the least that can be read from a sofa.
const TV_SIZES = [1.6, 1.4, 1.25, 1.1, 1];
const PHONE_SIZES = [1, 0.92, 0.85];

export function fitStage() {
  if (tv) fitTv();
  else fitPhone();
}

/** Nobody can scroll a TV, so the stage is as large as will fit. If no size fits, it has pages. */
function fitTv() {
  const stage = byId("stage");
  stage.classList.remove("paged");
  const fits = (/** @type {number} */ size) => {
    stage.style.fontSize = `${size}rem`;
    return stage.scrollHeight <= stage.clientHeight + 2 && stage.scrollWidth <= stage.clientWidth;
  };
  stage.classList.toggle("paged", !TV_SIZES.some(fits));
  showPage();
}

/** During a move, the stage shrinks a little if that saves scrolling. */
function fitPhone() {
  const stage = byId("stage");
  stage.style.fontSize = "";
  if (!one("#app.my-move")) return;
  for (const size of PHONE_SIZES) {
    if (stage.offsetHeight <= byId("main").clientHeight - 12) return;
    stage.style.fontSize = `${size}rem`;
  }
}

/** @type {(you: ?string) => void} Scrolls a phone to what its question is about, with the most needed last. */
export function showSubject(you) {
  if (tv || !one("#app.my-move:not(.has-stamp)")) return;
  const ownQuestion = all(".exchange").filter((exchange) => exchange.dataset.key === you);
  const subjects = [byId("stage"), ...all("#stage > .panel:first-child, #stage .card"), ...ownQuestion];
  for (const subject of subjects) subject.scrollIntoView({ block: "nearest" });
}

/** iOS slides its keyboard over the page, and does not shrink the page. */
export function followKeyboard() {
  const view = window.visualViewport;
  if (tv || !view || view.scale > 1.01) return;
  const typing = Boolean(one("textarea:focus, input:focus"));
  root.style.setProperty("--height", `${view.height}px`);
  root.classList.toggle("cramped", typing && view.height < 420);
  scrollTo(0, 0);
}
