// Says so if the browser could not run the page's script. It is written for the oldest of browsers.
addEventListener("load", function () {
  if (document.documentElement.getAttribute("data-started") && CSS.supports("width", "max(1px, 1em)")) return;
  var notice = document.getElementById("too-old");
  if (notice) notice.removeAttribute("hidden");
  new Image().src = "too-old"; // The server logs this, for whoever runs it.
});
