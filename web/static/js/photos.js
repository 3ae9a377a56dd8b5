// Sending photos for the night.

import { one } from "./dom.js";
import { post } from "./post.js";
import { awaitsReply, sendPress } from "./socket.js";
import { tab } from "./storage.js";

/** Saying that photos may not be kept counts also for those already added, and for one that is on its way. */
export function withholdPhotos() {
  const box = one("[name=keep]:not(:checked)");
  if (box && one("[data-keepable]") && !awaitsReply(box)) sendPress({ use: "private_photos" }, box);
}

/** @type {(files: File[]) => Promise<void>} They go one at a time, so that a bad one costs only itself. */
export async function uploadPhotos(files) {
  const form = one("form[data-upload]");
  if (!form) return;
  const output = one("output", form);
  const progress = one("progress", form);
  output.textContent = "";
  Object.assign(progress, { hidden: false, max: files.length, value: 0 });
  for (const [done, file] of files.entries()) {
    const keep = one("[name=keep]:not(:checked)", form) ? "no" : "yes";
    const query = new URLSearchParams({ tab, keep, left: String(files.length - done) });
    const reply = await post(`photos?${query}`, file, (share) => (progress.value = done + 0.9 * share));
    if (!reply.ok) output.textContent += `${file.name}: ${reply.text}\n`;
  }
  progress.hidden = true;
}
