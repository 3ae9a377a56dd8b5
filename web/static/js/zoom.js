// One picture, as large as the screen.

import { byId, one } from "./dom.js";

/** The small picture that the large one is of, if it is still on the stage. */
const zoomedImage = () => one(`.picture img[src="${byId("zoom").dataset.of}"]`);

/** @param {HTMLElement} picture */
export function openZoom(picture) {
  const dialog = byId("zoom");
  const image = one("img", picture);
  dialog.hidden = false;
  dialog.dataset.of = image.getAttribute("src");
  one("img", dialog).src = image.src;
  byId("zoomed").textContent = picture.textContent;
  one("button", dialog).focus();
}

export function closeZoom() {
  const dialog = byId("zoom");
  const image = zoomedImage();
  dialog.hidden = true;
  dialog.dataset.of = "";
  byId("main").removeAttribute("inert"); // It can't take the focus until then.
  byId("dock").removeAttribute("inert");
  one("img", dialog).removeAttribute("src");
  byId("zoomed").textContent = "";
  if (image) one("button", image.closest(".picture")).focus();
}

/** A picture that has left the stage may no longer be the guest's to see. */
export function closeZoomIfGone() {
  if (byId("zoom").dataset.of && !zoomedImage()) closeZoom();
}
