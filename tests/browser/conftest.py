"""Chromium against `warroom serve --demo`, in a process of its own."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.forking import demo_servers
from tests.browser.launching import launched_chromium
from tests.browser.steps import PHONE

PATIENCE = 60_000  # ms. CI shares its cores, and a first heavy read starts a process
expect.set_options(timeout=PATIENCE)
A_PLAIN_PAGE = "/verify/"  # to sign in on. The home page has each new server paint the map

# Live pages poll every 2, 3 or 10 seconds. The same polls run here, ten times as often.
QUICK_POLLS = """{
    const later = setTimeout;
    window.setTimeout = (task, delay, ...rest) =>
        later(task, [2000, 3000, 10000].includes(delay) ? delay / 10 : delay, ...rest);
}"""


# Not for the session: Django refuses queries while Playwright's event loop runs.
@pytest.fixture(scope="package")
def chromium():
    with launched_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def served_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="session")
def serve_the_demo(served_folder):
    with demo_servers(served_folder) as serve:
        yield serve


@pytest.fixture
def demo_folder(todays_demo, served_folder):
    shutil.rmtree(served_folder)
    return shutil.copytree(todays_demo(), served_folder)


@pytest.fixture
def site(demo_folder, serve_the_demo):
    with serve_the_demo() as server:
        yield server


@pytest.fixture
def visit(chromium, site):
    """Opens a browser of its own for a demo member. Any script or policy error fails the test."""
    contexts, errors = [], []

    def open_as(username=None, viewport=PHONE, quick_polls=True, at=A_PLAIN_PAGE, **options):
        contexts.append(chromium.new_context(base_url=site.url, viewport=viewport, **options))
        contexts[-1].set_default_timeout(PATIENCE)
        if quick_polls:
            contexts[-1].add_init_script(QUICK_POLLS)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(at)
        if username:
            page.get_by_role("button", name=username, exact=True).click()
        return page

    yield open_as
    for context in contexts:
        context.close()
    assert errors == []
