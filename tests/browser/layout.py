"""Looks for broken words, split boxes, hidden columns and sideways scrolling: see layout.js."""

from pathlib import Path

from tests.browser.steps import PHONE

SOURCE = (Path(__file__).parent / "layout.js").read_text("utf-8")
WIDE = {"width": 1280, "height": 800}

# What staff and members named in the demo and its scenes. Whole names come before their parts.
NAMES = [
    r"The (?:burning|battle|siege|ambush|War|Tourney) (?:of|at|for)(?: the)?(?: [A-Z]\w+)+",
    r"The (?:\w+ Tankard|Nameday Tourney|Grey Knight|Seven Kingdoms|Eyrie|Twins|Green Fork)",
    r"The (?:North|Vale|Riverlands|Westerlands|Reach|Stormlands|Crownlands)",
    r"(?:Robb|Greatjon|Tywin|Jaime|Kevan|Brynden|Edmure|Addam|Daenerys|Joffrey) [A-Z]\w+",
    "Stark|Lannister|Arryn|Tully|Tyrell|Baratheon|Targaryen|Greyjoy|Redwyne|Frey|Manderly",
    "Winterfell|Casterly Rock|Riverrun|Highgarden|Dragonstone|New Castle|White Harbor|Gulltown",
    "stark|lannister|Dori|Thrain|Elfwine|Ash|Ember|Spark|Ballistas|Intrigue|Weather|Ambush",
    "Lean on the clerk|A bitter cup for the King",
]
LONGEST_NAMES = [
    "Maegor Blackwater of Whisperingwood and of the Summer Island",
    "MaegorionBlackwaterOfTheWestmarchAndOfTheFarOffSummerIslands",
]

# Each element's tag and classes, with those of all that it is inside.
NESTINGS = """() => {
    const path = (it) => (it ? `${path(it.parentElement)} ${it.localName}.${it.classList}` : "");
    return [...new Set([...document.querySelectorAll("body *")].map(path))];
}"""


def layout_faults(page):
    """Each fault's kind and place, at both widths. A theme changes no size."""
    own, found = page.viewport_size, []
    for viewport in (PHONE, WIDE) if own == WIDE else (WIDE, PHONE):
        page.set_viewport_size(viewport)
        faults = page.evaluate(SOURCE, {"names": NAMES, "standIns": LONGEST_NAMES})
        found += [(kind, f"({viewport['width']} px) {where}") for kind, where in faults]
    page.set_viewport_size(own)
    return list(dict.fromkeys(found))
