"""Using the map."""

from io import BytesIO
from itertools import combinations

from PIL import Image, ImageDraw
from playwright.sync_api import expect


def open_map(page, address="/realm/"):
    page.goto(address)
    wait_for_map(page)


def wait_for_map(page):
    page.locator("war-map").scroll_into_view_if_needed()
    expect(page.locator("war-map:not([aria-busy])")).to_be_visible()


def mark(page, name):
    return page.locator(".map-canvas").get_by_role("button", name=name)


def card(page):
    return page.get_by_role("region", name="On the map")


def says(page, words):
    expect(page.locator(".map-status")).to_contain_text(words)


def on_screen(page, across, down):
    """Where that spot of the map now is."""
    return page.locator("war-map").evaluate(
        """({ map, realm: { size } }, [across, down]) => {
            const at = [size.y * down / 100, size.x * across / 100];
            const { x, y } = map.latLngToContainerPoint(at);
            const corner = map.getContainer().getBoundingClientRect();
            return [corner.x + x, corner.y + y];
        }""",
        [across, down],
    )


def zoom(page, by):
    page.locator("war-map").evaluate(
        "({ map }, by) => void map.setZoom(map.getZoom() + by, { animate: false })", by
    )


def collisions(page):
    """Of names as they are lettered, and of all else that stands on the map."""
    boxes = page.locator(".mark > *").evaluate_all(
        """(marks) => marks.map((it) => {
            const letters = document.createRange();
            letters.selectNodeContents(it);
            const { top, bottom } = it.getBoundingClientRect();
            const { left, right } = (it.matches(".name") ? letters : it).getBoundingClientRect();
            return { name: it.ariaLabel ?? it.textContent, left, right, top, bottom };
        })"""
    )

    def overlap(a, b, start, end):
        return min(a[end], b[end]) - max(a[start], b[start]) > 1  # Leaflet rounds to a pixel

    return [
        (a["name"], b["name"])
        for a, b in combinations(boxes, 2)
        if overlap(a, b, "left", "right") and overlap(a, b, "top", "bottom")
    ]


def a_picture(width, height):
    picture = Image.new("RGB", (width, height), "#88aabb")
    ImageDraw.Draw(picture).ellipse((0, 0, width, height), fill="#d8c890")
    picture.save(file := BytesIO(), "JPEG")
    return {"name": "realm.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}
