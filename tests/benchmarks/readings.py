"""Every page and read route of a generated realm, and the last page of each long list.

The benchmark times these, and a test counts their queries.
"""

from base64 import b64encode
from urllib.parse import quote

from battles.models import Topic, War
from ledgers.models import Castle, Character, Entry, House, Movement, Place, Road
from tests.benchmarks.every_route import of_every_route
from warroom.world.models import StaffLogEntry

LAST = "page=999999"
# The usual realm has too few of these to fill a page of 100, and a longer page is not a slower one.
SHORT_LISTS = (
    *("wars", "standing-payments", "deals", "petitions", "contacts", "declarations", "duels"),
    *("plots", "plots/seals", "tourneys", "tavern/tables", "tavern/players", "tavern/tournaments"),
    "beer-cart/games",
)


def readings():
    """By name: who reads it, and its address."""
    house = House.objects.order_by("id").last()
    castle, holder = Castle.objects.get(pk=house.seat_id), house.holders.get().username
    settled = Topic.objects.filter(kind="field", state="finished").last()
    live = Topic.objects.filter(kind="field", state="fighting").last()
    ledger, war = house.get_absolute_url(), War.objects.latest("pk")
    siege = Topic.objects.filter(kind="siege").latest("pk")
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
        "a siege": siege.get_absolute_url(),
        "a war, last": f"{war.get_absolute_url()}?{_oldest(war.topics, 20)}",
        "a place on the map, on day 2": f"/places/{castle.place_id}/on-map/?day=2",
        "staff log": "/staff/log/",
        "staff log, last": f"/staff/log/?{_oldest(StaffLogEntry.objects, 50)}",
        "notices": "/notices/",
    }
    for_staff = {
        "opening a topic at a place": f"/topics/new/?place={castle.place_id}",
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
    named = {
        **{name: (holder, url) for name, url in pages.items()},
        **{name: ("staff", url) for name, url in for_staff.items()},
        **{f"API {name}": (holder, f"/api/v1/{url}") for name, url in routes.items()},
    }
    taken = {url for _, url in (named | of_the_whole_realm()).values()}
    others = {name: it for name, it in of_every_route().items() if it[1] not in taken}
    for it in SHORT_LISTS:
        who, url = others.pop(f"/api/v1/{it}/")
        others[f"/api/v1/{it}/, a page of 20"] = (who, f"{url}?page_size=20")
    return named | others


def of_the_whole_realm():
    """These hold, or search, the whole of something. Their queries must not grow with it."""
    house, war = House.objects.latest("pk"), War.objects.latest("pk")
    force, goal = house.seat.garrison_id, Place.objects.get(name="Field 0001").pk
    addresses = {
        "the map's geography, for each place": "/realm/geography.json",
        "the map's forces, for each": "/realm/situation.json",
        "the map's forces on day 2, for each": "/realm/situation.json?day=2",
        "a war's map, for each castle": f"/realm/situation.json?war={war.pk}",
        "a march across the map, for each road": f"/forces/{force}/on-map/?to={goal}",
        "its line in the form, for each road": f"/forces/{force}/route/?destination={goal}",
        "a war with all its Houses, for each": f"{war.get_absolute_url()}?all=1",
        "API a war, for each topic": f"/api/v1/wars/{war.pk}/",
        "the sheet of Houses, for each row": "/sheets/houses.csv",
        "the journal's sheet, for each row": "/sheets/journal.csv",
    }
    return {name: (house.holders.get().username, it) for name, it in addresses.items()}


def _oldest(rows, size):
    ids = list(rows.order_by("pk").values_list("pk", flat=True)[:size])
    return f"before={ids[-1] + 1}"


def _newest(model):
    ids = list(model.objects.order_by("-pk").values_list("pk", flat=True)[:100])
    return "cursor=" + quote(b64encode(f"p={ids[-1] - 1}".encode()))
