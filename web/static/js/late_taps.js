// A tap that comes just after the buttons have changed was meant for the old ones, so it is ignored.

import { all, now } from "./dom.js";

const LATE_TAP_SECONDS = 0.4;
const CHANGING_BUTTONS =
  "#dock button[name=answer], #dock [data-blank], #dock [data-use], .sheet button[name], .photos button";

let ignoreUntil = 0;

export function ignoreLateTaps() {
  ignoreUntil = now() + LATE_TAP_SECONDS;
}

export function disableIfLate() {
  for (const button of all(CHANGING_BUTTONS)) {
    if (now() < ignoreUntil) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

/** The buttons that can slide into each other's places, in order. */
export function buttonOrder() {
  const buttons = all(".photos button, .sheet button[name]");
  return buttons.map(({ value }) => `${value}\n`).join("");
}
