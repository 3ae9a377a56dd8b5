// What is wrong with a TV's screen: small text, text over other text, a cut name, or an empty stage.
() => {
  const faults = [];
  const main = document.getElementById("main").getBoundingClientRect();
  const stage = document.getElementById("stage");
  const isPaged = stage.classList.contains("paged");
  const smallest = (22 * innerHeight) / 720 - 0.1;
  const lines = [];
  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode.data.trim();
    const element = walker.currentNode.parentElement;
    if (!text || element.closest(".unseen") || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (parseFloat(getComputedStyle(element).fontSize) < smallest) faults.push(`small: ${text}`);
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    const inPages = isPaged && stage.contains(element);
    const limits = (
      element.closest("#stage, #bar") ||
      (element.closest("#main") && document.getElementById("main")) ||
      document.body
    ).getBoundingClientRect();
    for (const box of range.getClientRects()) {
      if (box.width < 1 || (inPages && (box.left >= limits.right - 1 || box.right <= limits.left + 1))) continue;
      // A line's box is taller than its letters.
      const top = box.top + box.height / 5;
      const bottom = box.bottom - box.height / 5;
      const sticksOut =
        box.left < limits.left - 2 ||
        box.right > limits.right + 2 ||
        top < limits.top - 2 ||
        bottom > limits.bottom + 2;
      const isTheEndOfChat = element.closest("#chat") && !element.closest(".who");
      if (sticksOut && !isTheEndOfChat) faults.push(`cut: ${text}`);
      if (!sticksOut) lines.push({ text, element, left: box.left + 1, right: box.right - 1, top, bottom });
    }
  }
  for (const name of document.querySelectorAll(".who")) {
    if (name.scrollWidth > name.clientWidth + 1 && name.clientWidth) faults.push(`cut: ${name.textContent}`);
  }
  const qrCodes = [...document.querySelectorAll(".qr")].filter((qr) => qr.checkVisibility());
  const boxes = [...lines, ...qrCodes.map((qr) => ({ ...qr.getBoundingClientRect().toJSON(), text: "the QR code" }))];
  for (const [at, one] of boxes.entries()) {
    for (const other of boxes.slice(at + 1)) {
      const overlaps =
        one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
      if (overlaps && one.element !== other.element) faults.push(`overlap: ${one.text} / ${other.text}`);
    }
  }
  const onTheStage = lines.filter(({ element }) => element.closest("#stage, #slide"));
  if (!onTheStage.length || main.height < innerHeight / 2) faults.push("empty");
  return [...new Set(faults)].map((fault) => fault.slice(0, 90));
}
