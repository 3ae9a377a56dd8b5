// A TV's remote has four arrows and OK. The arrows move between the buttons, and OK is Enter.
import { all, one, tv } from "./dom.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const controls = () => all("#app button, #app a[href], #app input").filter((control) => control.offsetParent);

/** @type {(event: KeyboardEvent) => void} The home screen has these too, since a TV may be opened there. */
export function moveFocus(event) {
  const step = STEPS[event.key];
  const isInAField = one("input:focus") && (event.key === "ArrowLeft" || event.key === "ArrowRight");
  if (!step || isInAField || one(".sheet") || !(tv || one("#app.home"))) return;
  event.preventDefault();
  const inOrder = controls();
  const at = inOrder.indexOf(document.activeElement);
  const next = inOrder[at < 0 ? 0 : (at + step + inOrder.length) % inOrder.length];
  if (next) next.focus();
}

/** So that OK always does something. */
export function focusOnTheTv() {
  const first = controls()[0];
  if (tv && first && !controls().includes(document.activeElement)) first.focus();
}
