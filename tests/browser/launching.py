import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The first is Chromium with no window to draw, and needs a third of the processor time.
PROGRAMS = ("chromium-headless-shell", "chromium", "google-chrome")


@contextmanager
def launched_chromium():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    assert path, "Install Chromium, or name it in CHROMIUM."
    with sync_playwright() as playwright:
        # Or the headless shell rounds each letter's width, as no phone does.
        yield playwright.chromium.launch(executable_path=path, args=["--font-render-hinting=none"])
