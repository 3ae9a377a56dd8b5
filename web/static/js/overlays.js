// What can cover the table: a sheet, the chat or a zoomed picture. The bar stays above them, with the move and its clock.
import { restoreAddress } from "./address.js";
import { all, byId, isOn, one } from "./dom.js";
import { send } from "./socket.js";
import { toggle } from "./switches.js";
import { closeZoom } from "./zoom.js";

const hasDialog = () => Boolean(one(".sheet")) || !byId("zoom").hidden;
const isCovered = () => hasDialog() || isOn("chat");

/** An overlay gets an entry in the history, so that Back closes it and does not leave the game. */
export function followOverlays() {
  showOverlays();
  if (isCovered() && !history.state) history.pushState("overlay", "");
}

function showOverlays() {
  for (const part of all("#main, #dock, #talk")) part.toggleAttribute("inert", hasDialog());
  document.documentElement.classList.toggle("overlaid", isCovered());
}

export function closeTopOverlay() {
  if (!byId("zoom").hidden) closeZoom();
  else if (one(".sheet")) send({ use: "close" });
  else if (isOn("chat")) toggle("chat");
}

export function closeOverlays() {
  if (isOn("chat")) toggle("chat");
  closeTopOverlay();
}

/** If the overlay was closed in another way, its entry is still there, and Back is meant for the entry before. */
export function onBack() {
  if (location.hash) return; // A link such as "#new" was followed, and the page is about to load again.
  restoreAddress();
  if (history.state) return;
  if (isCovered()) closeOverlays();
  else history.back();
  showOverlays();
}
