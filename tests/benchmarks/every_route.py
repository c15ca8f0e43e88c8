"""Every route that answers a GET, filled in with rows of a generated realm, or else excused."""

import re
from fnmatch import fnmatchcase

from django.db.models import Max
from django.urls import resolve

from battles.games.azgh_raban.models import Bet, Entrant, Patron, Table, Tournament
from battles.games.beer_cart.models import Match
from battles.models import Declaration, Revision, Topic, War
from battles.plots.models import Plot
from battles.rolls.models import OutcomeTable, Roll
from battles.tourneys import models as lists
from ledgers import models as ledgers
from tests.routes import every_action, routes

API = "api/v1/"
KEYWORD = re.compile(r"<(?:\w+:)?(\w+)>")

# By reason, the routes that are not timed. One that ends in * stands for all that begin so.
EXCUSED = {
    "django-allauth's, and about one member": "accounts/*",
    "takes only a POST": "account/tokens/<pk>/revoke/ demo/* notices/mail/ rules/upload/ "
    "batches/upload/",
    "needs an empty site, Discord or a picture, and reads one row": "setup/* discord/* "
    "account/discord/ staff/discord/ pictures/*",
    "cards.py times it": "topics/<pk>/card.png houses/<slug>/card.png tourneys/<pk>/card.png "
    "realm/card.png",
    "the schema reads no row": "api/v1/schema/",
    "a form about one row, of a kind that the realms lack": "batches/<pk>/undo/ columns/<pk>/* "
    "invitations/<pk>/* house-requests/* injuries/* offers/* champions/* pledges/* disputes/* "
    "posts/<pk>/* commands/* modifiers/* webhooks/<pk>/* beacons/*",
    "a form about one row, for another member": "characters/<pk>/gods-coin/ duels/<pk>/accept/ "
    "plots/<pk>/open-to-staff/ tavern/bets/<pk>/withdraw/ "
    + " ".join(
        f"tavern/tables/<pk>/{it}/"
        for it in ("players", "splits", "rolls", "take-back", "tactics", "call", "announce")
    ),
}
_FOR_STAFF = re.compile(
    r"staff/(outbox/)?$|members/|realm/(edit|import)|rules/bonuses|sheets/import|batches|columns|"
    r"invitations|tavern/(bets|tables/<pk>/(bet|onlookers)/|tournaments/<pk>/.)"
)
_QUERIES = {"api/v1/tavern/odds/": "?mine=20-40-40&theirs=0-46-54"}


def is_excused(route):
    return any(fnmatchcase(route, it) for names in EXCUSED.values() for it in names.split())


def plain(route):
    """As the benchmark names it."""
    return KEYWORD.sub(r"<\1>", route)


def of_every_route():
    """By route: who reads it, and its address. Staff read the forms, since they may use all."""
    examples, found = _examples(), {}
    forms = {plain(it.route) for it in every_action().values()}
    for route in map(plain, routes()):
        within = route.removeprefix(API)
        fits = (values for pattern, values in examples.items() if re.match(pattern, within))
        values = {"number": 1, "suffix": "csv", "kind": "houses"} | next(fits)
        address = "/" + KEYWORD.sub(lambda it, values=values: str(values.get(it[1], 0)), route)
        if is_excused(route) or (route != within and _takes_no_get(address)):
            continue
        is_game = route.startswith(("tavern", "beer-cart"))
        for_staff = _FOR_STAFF.match(route) or (route in forms and not is_game)
        who = "staff" if for_staff else examples[""]["username"]
        found[f"/{route}"] = (who, address + _QUERIES.get(route, ""))
    return found


def _takes_no_get(address):
    view = getattr(resolve(address).func, "cls", None)
    return view is not None and not hasattr(view, "get")


def _examples():
    """The first pattern that fits a route gives its keywords. They are the last region's."""
    house = ledgers.House.objects.latest("pk")
    battles, sieges = (Topic.objects.filter(kind=it) for it in ("field", "siege"))
    of_the_settled = "(check|post/|proof|void|log|turns|engagements/.*/(replay|correct|history))"
    topics = {
        of_the_settled: battles.filter(state="finished"),
        "(assault|raid|archers|sally|lift|yield|phrase|relieve|besiegers|ruling|odds)": sieges,
        "": battles.filter(state="fighting"),
    }
    rows = {
        **{f"topics/<\\w+>/{ending}": found for ending, found in topics.items()},
        "forces/<pk>/(passage|hold-landing)": house.forces.filter(kind="fleet"),
        "forces": house.forces.filter(kind="army", claim=None),
        "castles": ledgers.Castle.objects,
        "places": ledgers.Place.objects,
        "regions": ledgers.Region.objects,
        "roads": ledgers.Road.objects,
        "dragons": ledgers.Dragon.objects,
        "characters": house.characters,
        "movements/<pk>/(halt|intercept|redirect|recall)": ledgers.Movement.objects.filter(
            state="accepted"
        ),
        "movements": ledgers.Movement.objects.filter(state="pending"),
        "deals": ledgers.Deal.objects,
        "standing-payments": ledgers.StandingPayment.objects.filter(state="running"),
        "petitions": ledgers.Petition.objects,
        "journal": ledgers.Posting.objects.filter(cause="battle"),
        "wars": War.objects,
        "revisions": Revision.objects,
        "declarations": Declaration.objects,
        "rolls/members": house.holders,
        "rolls/tables": OutcomeTable.objects,
        "rolls": Roll.objects,
        "plots/<pk>/(post|check|proof)": Plot.objects.exclude(revealed_at=None),
        "plots": Plot.objects,
        "duels/<pk>/(accept|decline)": lists.Duel.objects.filter(state="offered"),
        "duels": lists.Duel.objects.filter(state="finished"),
        "tourneys/<pk>/(enter|entrants|start|play|closing|call)": lists.Tourney.objects,
        "tourneys": lists.Tourney.objects.filter(state="finished"),
        "tourney-entrants": lists.Entrant.objects,
        "tavern/tables/<pk>/(post|check|proof)": Table.objects.filter(state="finished"),
        "tavern/tables": Table.objects,
        "tavern/players": Patron.objects.filter(member__houses=house),
        "tavern/tournaments/<pk>/.": Tournament.objects.exclude(state="finished"),
        "tavern/tournaments": Tournament.objects,
        "tavern/bets": Bet.objects,
        "tavern/entrants": Entrant.objects,
        "beer-cart/games/<pk>/(post|check|proof)": Match.objects.filter(state="finished"),
        "beer-cart": Match.objects,
    }
    # A year on, some are gone. None of those is read there.
    ids = {it: found.aggregate(last=Max("pk", default=0))["last"] for it, found in rows.items()}
    return {pattern: {"pk": pk, "topic": pk} for pattern, pk in ids.items()} | {
        "goods": {"slug": "gold"},
        "skills": {"slug": "arms"},
        "": {"slug": house.slug, "username": house.holders.get().username},
    }
