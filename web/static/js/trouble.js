// Saying that the link is down, and why if the server knows.
import { byId, one } from "./dom.js";

/** What the server last gave as the cause. */
let cause = "";

/** @param {boolean} offline */
export function showOffline(offline) {
  if (!offline) cause = "";
  byId("offline").hidden = !offline;
  one("#offline span").textContent = cause;
}

/** A socket is never told why it was refused. The cause is shown only if the next socket fails too. */
export async function askWhy() {
  const response = await fetch("socket", { method: "POST" }).catch(() => null);
  if (response && response.status === 401) location.reload(); // The password has changed.
  const isOurs = response && (response.headers.get("Content-Type") || "").startsWith("text/plain");
  cause = isOurs ? await response.text() : "";
}
