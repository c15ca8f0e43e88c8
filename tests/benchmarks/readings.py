"""Every list, ledger page and log of a generated realm, with its last page.

The benchmark times these, and a test counts their queries.
"""

from base64 import b64encode
from urllib.parse import quote

from battles.models import Topic
from ledgers.models import Castle, Character, Entry, House, Movement, Place, Road
from warroom.world.models import StaffLogEntry

LAST = "page=999999"


def readings():
    """By name: who reads it, and its address."""
    house = House.objects.order_by("id").last()
    castle, holder = Castle.objects.get(pk=house.seat_id), house.holders.get().username
    settled = Topic.objects.filter(kind="field", state="finished").last()
    live = Topic.objects.filter(kind="field", state="fighting").last()
    ledger = house.get_absolute_url()
    pages = {
        "home": "/",
        "Houses": "/houses/",
        "Houses, last": f"/houses/?{LAST}",
        "Houses by men": "/houses/?sort=-men",
        "Houses by men, last": f"/houses/?sort=-men&{LAST}",
        "a ledger": ledger,
        "a ledger, daily": f"{ledger}?daily=1",
        "a ledger, last": f"{ledger}?daily=1&{_oldest(house.entries, 25)}",
        "a castle": castle.get_absolute_url(),
        "an army": house.forces.get(kind="army").get_absolute_url(),
        "a place": castle.place.get_absolute_url(),
        "the realm": "/realm/",
        "the realm, last": f"/realm/?{LAST}",
        "characters": "/characters/",
        "characters, last": f"/characters/?{LAST}",
        "captives": "/captives/",
        "journal": "/journal/",
        "journal, last": f"/journal/?daily=1&{_oldest(Entry.objects, 50)}",
        "movements": "/movements/",
        "movements, last": f"/movements/?{_oldest(Movement.objects, 50)}",
        "topics": "/topics/",
        "topics, last": f"/topics/?{_oldest(Topic.objects, 50)}",
        "a settled battle": settled.get_absolute_url(),
        "a live battle": live.get_absolute_url(),
        "staff log": "/staff/log/",
        "staff log, last": f"/staff/log/?{_oldest(StaffLogEntry.objects, 50)}",
        "notices": "/notices/",
    }
    for_staff = {
        "staff desk": "/staff/",
        "members": "/members/",
        "members, last": f"/members/?{LAST}",
        "a live battle, as staff": live.get_absolute_url(),
    }
    routes = {
        "a ledger": f"ledgers/{house.slug}/",
        "a House's journal": f"journal/?house={house.slug}",
        "a topic": f"topics/{settled.pk}/",
        "turns": f"topics/{settled.pk}/turns/",
        "a proof": f"topics/{settled.pk}/proof/",
        "a post": f"topics/{settled.pk}/post/",
        "a castle's days": f"castles/{castle.pk}/days/",
    }
    lists = {"ledgers": House, "journal": Entry, "movements": Movement, "topics": Topic}
    for name, model in (lists | {"places": Place, "roads": Road, "characters": Character}).items():
        routes |= {name: f"{name}/", f"{name}, last": f"{name}/?{_newest(model)}"}
    return {
        **{name: (holder, url) for name, url in pages.items()},
        **{name: ("staff", url) for name, url in for_staff.items()},
        **{f"API {name}": (holder, f"/api/v1/{url}") for name, url in routes.items()},
    }


def of_the_whole_map():
    """These grow with the realm, but their queries must not."""
    house = House.objects.order_by("id").last()
    addresses = (
        *("/realm/geography.json", "/realm/situation.json", "/realm/situation.json?day=2"),
        f"/places/{house.seat.place_id}/on-map/",
        f"/forces/{house.seat.garrison_id}/on-map/?to={Place.objects.first().pk}",
        f"/houses/{house.slug}/on-map/",
    )
    return {f"the map {n}": (house.holders.get().username, it) for n, it in enumerate(addresses)}


def _oldest(rows, size):
    ids = list(rows.order_by("pk").values_list("pk", flat=True)[:size])
    return f"before={ids[-1] + 1}"


def _newest(model):
    ids = list(model.objects.order_by("-pk").values_list("pk", flat=True)[:100])
    return "cursor=" + quote(b64encode(f"p={ids[-1] - 1}".encode()))
