// Sending a form or a file, and saying in our own words why it failed.

import { one, root } from "./dom.js";

/** @typedef {{ok: boolean, text: string, code: ?string}} Reply If it is not ok, the text is for the guest. */

/** @type {(url: string, body: XMLHttpRequestBodyInit, onProgress?: (share: number) => void) => Promise<Reply>} */
export async function post(url, body, onProgress) {
  const request = new XMLHttpRequest(); // Unlike fetch, it reports its progress.
  request.open("POST", url);
  if (onProgress) request.upload.onprogress = (sent) => onProgress(sent.loaded / (sent.total || 1));
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body);
  });
  const ok = request.status >= 200 && request.status < 300;
  return {
    ok,
    text: ok ? request.responseText : whyItFailed(request),
    code: request.getResponseHeader("Misremember-Code"),
  };
}

/** @param {XMLHttpRequest} request */
function whyItFailed(request) {
  const words = (one("[data-lost]") || root).dataset;
  if (!request.status) return words.lost;
  // This server refuses in plain text. A page of HTML is a proxy's.
  if ((request.getResponseHeader("Content-Type") || "").startsWith("text/plain")) return request.responseText.trim();
  return request.status === 413 ? words.proxyFull : words.proxyFailed;
}

/** @type {(take: (files: File[]) => void) => void} The browser would leave the page, to show a dropped file. */
export function catchDroppedFiles(take) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer && event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    take(Array.from(event.dataTransfer.files));
  });
}

/** @type {(input: HTMLInputElement) => File[]} It is emptied, so that the same file can be chosen again. */
export function takeFiles(input) {
  const files = Array.from(input.files || []);
  input.value = "";
  return files;
}
