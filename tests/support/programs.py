"""Programs that some tests need. Without one, those tests are left out, loudly; in CI they fail."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
LEFT_OUT = "Needs "


def needed(found, what, how):
    if not found:
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(f"{LEFT_OUT}{what}. To have it: {how}")
    return found


def program(name, package):
    return needed(shutil.which(name), name, f"sudo apt install {package}")


def axe():
    path = ROOT / "node_modules/axe-core/axe.min.js"
    return needed(path.exists() and path, "axe", "install Node, and run `make test` again").read_text()


def chromium():
    return needed(_chromium(), "Chromium", "sudo apt install chromium, or set CHROMIUM to its path")


def firefox():
    return shutil.which("firefox-esr") or program("firefox", "firefox-esr")


def _installed_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@cache
def _chromium():
    # Playwright's synchronous API can't run inside a test's event loop.
    ask = [sys.executable, "-m", __name__, "--where"]
    return _installed_chromium() or subprocess.run(ask, cwd=ROOT, capture_output=True, text=True).stdout.strip()


def _downloaded_chromium():
    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if os.path.exists(path) else ""


if __name__ == "__main__":
    if "--where" in sys.argv:
        print(_downloaded_chromium())
    elif not _installed_chromium() and not _downloaded_chromium():
        print("There is no Chromium for the page's tests, so Playwright is fetching one.", flush=True)
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
