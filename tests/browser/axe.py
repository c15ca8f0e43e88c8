"""axe-core, from its makers' npm package, which package-lock.json pins."""

from collections import defaultdict
from pathlib import Path

from tests.browser.crawl import route_of
from tests.browser.layout import NESTINGS, layout_faults

SOURCE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"

RUN = """async () => {
    if (!window.axe) loadAxe();
    // The site's frame is most of a small page, so each form of it is checked only once a tab.
    const parts = [...document.querySelectorAll("body > :is(aside, header, footer)")];
    const frame = parts.map((it) => it.outerHTML.replace(/ value="[^"]*"/g, "")).join();
    const exclude = sessionStorage[frame] ? parts : [];
    sessionStorage[frame] = true;

    // A theme changes colours and nothing else, so the second needs only the rules on colour.
    const themes = {
        light: {},
        dark: { runOnly: ["color-contrast", "link-in-text-block"] },
    };
    // Text that is still fading in has no contrast to measure.
    document.getAnimations().forEach((it) => it.finish());
    const found = [];
    for (const [theme, rules] of Object.entries(themes)) {
        document.documentElement.dataset.theme = theme;
        const options = { resultTypes: ["violations"], preload: false, ...rules };
        for (const { id, nodes } of (await axe.run({ exclude }, options)).violations)
            found.push(...nodes.map((it) => [it.impact, id, theme, it.html, it.failureSummary]));
    }
    return found;
}"""

# Loading a page and axe costs more than checking it. So a page with the same scripts and styles as
# the one in the tab only takes over its <main>. Pages that fetch or draw more are loaded in full.
SHOW = """(html) => {
    const next = new DOMParser().parseFromString(html, "text/html");
    const assets = (it) =>
        [...it.querySelectorAll("script, link[rel=stylesheet]")].map((tag) => tag.outerHTML).join();
    if (assets(next) !== assets(document)) return false;
    document.title = next.title;
    document.querySelector("main").replaceWith(next.querySelector("main"));
    enhance();
    return true;
}"""


class Audit:
    def __init__(self, visit):
        assert SOURCE.exists(), "Install axe-core: npm ci --prefix tests/browser"
        self.visit, self.routes, self.found = visit, set(), defaultdict(list)
        self.plain_tabs, self.nestings = {}, set()

    def open_as(self, username=None, **options):
        page = self.visit(username, quick_polls=False, **options)
        # The debugger's own scripts are outside the page's security policy, which stays on.
        page.context.add_init_script(f"window.loadAxe = () => {{\n{SOURCE.read_text()}\n}}")
        return page

    def check(self, page, address=None, status=200):
        if address:
            assert page.goto(address).status == status, address
        page.wait_for_load_state()
        page.locator(".htmx-request").first.wait_for(state="detached")  # the odds come later
        self._run(page, page.url)

    def check_crawled(self, page, address, html):
        if page not in self.plain_tabs:
            self.plain_tabs[page] = page.context.new_page()
            self.check(self.plain_tabs[page], "/")
        if self.plain_tabs[page].evaluate(SHOW, html):
            self._run(self.plain_tabs[page], address)
        else:
            self.check(page, address)

    def _run(self, page, address):
        self.routes.add(route_of(address))
        for impact, rule, theme, html, why in page.evaluate(RUN):
            why = " ".join(why.split())
            self.found[impact, rule].append(f"{address} ({theme}) {html[:160]} {why[:240]}")
        # Most pages are forms of the same few parts, and laying one out six times is slow.
        if new := set(page.evaluate(NESTINGS)) - self.nestings:
            self.nestings |= new
            for fault, where in layout_faults(page):
                self.found["layout", fault].append(f"{address} {where}")

    def report(self):
        return "\n".join(
            f"{impact}: {rule}, {len(places)} times\n  " + "\n  ".join(places[:20])
            for (impact, rule), places in self.found.items()
        )
