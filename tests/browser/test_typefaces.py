import pytest

pytestmark = pytest.mark.browser

SAMPLE = """(html) => {
    document.querySelector("main").innerHTML = html;
    document.body.getBoundingClientRect(); // a face is fetched when text is laid out in it
    return document.fonts.ready.then(() => null);
}"""
FACES = {
    "#text": "SourceSansPro-Regular",
    "#text + b": "SourceSansPro-Semibold",
    "main > i": "SourceSansPro-It",
    "main > i > b": "SourceSansPro-SemiboldIt",
    "main button": "SourceSansPro-Semibold",
    "h1": "SourceSerifPro-Bold",
    "h1 i": "SourceSerifPro-BoldIt",
    ".prose": "SourceSerifPro-Regular",
    ".prose i": "SourceSerifPro-It",
}


def test_text_is_drawn_in_the_sites_own_faces(visit):
    page = visit()
    name = "Þórr Łęcki-Őz"
    page.evaluate(
        SAMPLE,
        f'<span id="text">{name} −3 × 2 → ▲▼ ✓</span><b>{name}</b><i>{name}<b>{name}</b></i>'
        f'<button>{name}</button><h1>{name}<i>{name}</i></h1><p class="prose">{name}<i>{name}</i>',
    )
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for selector, face in FACES.items():
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        used = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert face in [it["postScriptName"] for it in used], selector
        assert all(it["isCustomFont"] for it in used), selector


def test_figures_are_all_as_wide(visit):
    page = visit()
    page.evaluate(SAMPLE, '<span class="figure">1111</span> <span class="figure">8080</span>')
    ones, others = (it.bounding_box()["width"] for it in page.locator(".figure").all())
    assert ones == pytest.approx(others, abs=0.1)
