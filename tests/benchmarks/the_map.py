"""The map of 2,000 places and 2,000 forces against the demo's: its size, and a frame of panning."""

import json
from argparse import ArgumentParser
from functools import partial
from gzip import decompress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from tests.benchmarks.realms import Realm, in_ms, medians
from tests.benchmarks.report import Report
from tests.browser.launching import launched_chromium
from tests.browser.mapping import zoom
from tests.browser.steps import DESKTOP, PHONE
from tests.commands import serving

SIZE = 2_000
GENERATE = f"from warroom.ops.generating import generate; generate({SIZE // 2}, 3, 2)"

# Drags round a square, a step to a frame, and lets go at each corner, where the map redraws.
PAN = """async ({ map }) => {
    const frame = () => new Promise(requestAnimationFrame);
    const canvas = map.getContainer();
    const send = (type, clientX, clientY) =>
        canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY, which: 1, bubbles: true }));
    map.options.inertia = false;
    await frame();
    const [began, where] = [performance.now(), new Set()];
    for (const [east, south] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
        send("mousedown", 0, 0);
        for (let step = 1; step <= 20; step++) {
            send("mousemove", east * step * 7, south * step * 7);
            await frame();
        }
        send("mouseup", 0, 0);
        where.add(String(map.getCenter()));
    }
    await frame();
    await frame();
    if (where.size < 4) throw new Error("The map did not move.");
    return (performance.now() - began) / 82 / 1000;
}"""


def size(report, url):
    ask = partial(Request, headers={"Accept-Encoding": "gzip"})
    packed = [urlopen(ask(f"{url}/realm/{it}.json")).read() for it in ("geography", "situation")]
    geography, situation = (json.loads(decompress(it)) for it in packed)
    places, forces = len(geography["places"]), len(situation["pieces"])
    assert min(places, forces) >= SIZE
    note = f"[{places:,} places, {len(geography['roads']):,} roads and {forces:,} forces]"
    report.add("Its data, in KB compressed", sum(map(len, packed)) / 1000, most=300, note=note)


def panning(report, browser, urls):
    for screen, viewport in (("a desktop", DESKTOP), ("a phone", PHONE)):
        pages = [browser.new_page(viewport=viewport) for _ in urls]
        for page, url in zip(pages, urls, strict=True):
            page.goto(f"{url}/realm/")
            page.wait_for_selector("war-map:not([aria-busy])", timeout=120_000)
        for view in ("whole", "4 times closer", "16 times closer"):
            pans = (partial(it.locator("war-map").evaluate, PAN) for it in pages)
            small, large = medians(*pans, times=3)
            what = f"A frame of panning over the demo's, on {screen}, {view}"
            report.add(what, large / small, most=2, note=in_ms(small, large))
            for page in pages:
                zoom(page, 2)
        for page in pages:
            page.close()


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the realms between runs")
    keep, report = parser.parse_args().keep, Report("The map")
    with TemporaryDirectory(prefix="warroom-bench-") as scratch:
        folder = keep or Path(scratch)
        if not (folder / "large").exists():
            realm = Realm(folder / "large")
            realm.run("migrate")
            realm.run("shell", "-c", GENERATE)
        with (
            serving("--demo", folder=folder / "demo") as demo,
            serving(folder=folder / "large", lines=1) as large,
            launched_chromium() as browser,
        ):
            size(report, large.url)
            panning(report, browser, [demo.url, large.url])
    report.finish()


if __name__ == "__main__":
    main()
