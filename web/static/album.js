// The album's Share button. It shares the saved file, since a link opens only for those who played.

const save = /** @type {HTMLAnchorElement} */ (document.getElementById("save"));

/** Made from this page, because a browser opens its share sheet only straight after a tap. */
function albumAsAFile() {
  const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  copy.querySelectorAll("nav, script, #saved").forEach((part) => part.remove());
  return new File([`<!doctype html>\n${copy.outerHTML}`], save.download, { type: "text/html" });
}

async function share() {
  try {
    await navigator.share({ files: [albumAsAFile()] });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // A page on plain HTTP has no share sheet, and nor have most computers.
    save.click();
    /** @type {HTMLElement} */ (document.getElementById("saved")).hidden = false;
  }
}

/** @type {HTMLElement} */ (document.getElementById("share")).addEventListener("click", share);
