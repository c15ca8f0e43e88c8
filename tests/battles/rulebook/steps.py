"""What the tests of a forum's own rules share."""

from html.parser import HTMLParser

from ledgers.services import realm
from warroom.world.models import World

KNIGHTS = {"name": "Knights", "points": 1, "per": {"good": "knights", "count": 500, "at_most": 5}}
FORD = {
    "name": "Ford",
    "points": 4,
    "when": {"side": "defender", "ground": "ford", "until_turn": 2},
}


def good(cast, name="Knights", **fields):
    return realm.save_good(name=name, **fields, **cast.by_staff)


def bonuses_in_force():
    return World.load().house_rules.get("bonuses", [])


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.hidden = []

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.hidden.append({})
        elif attrs.get("type") == "hidden":
            self.hidden[-1][attrs["name"]] = attrs.get("value") or ""


def saving_form(page):
    """What the form under a preview sends."""
    forms = _Forms()
    forms.feed(page.text)
    return next(it for it in forms.hidden if it.get("seen")) | {"reason": "A vote"}
