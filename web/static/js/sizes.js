// Sizes that a stylesheet can't work out.

import { byId, one, root, tv } from "./dom.js";

/** Nobody can scroll a TV, so the stage is made as large as will fit. */
export function fitStage() {
  if (!tv) return;
  const main = byId("main");
  const stage = byId("stage");
  for (let size = 1.5; size > 0.3; size *= 0.95) {
    stage.style.fontSize = `${size}rem`;
    const height = stage.offsetHeight + byId("seats").offsetHeight;
    if (height <= main.clientHeight && stage.scrollWidth <= main.clientWidth) return;
  }
}

/** iOS slides its keyboard over the page, and does not shrink the page. */
export function followKeyboard() {
  const view = window.visualViewport;
  if (!view || view.scale > 1.01) return;
  const typing = Boolean(one("textarea:focus, input:focus"));
  root.style.setProperty("--height", `${view.height}px`);
  root.classList.toggle("cramped", typing && view.height < 420);
  scrollTo(0, 0);
}
