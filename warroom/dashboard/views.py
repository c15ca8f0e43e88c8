from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.cards.addresses import card_url
from battles.games.azgh_raban.selectors.waiting import tables_waiting_for
from battles.games.beer_cart.selectors import matches_waiting_for
from battles.models import Topic
from battles.selectors.contacts import Contact, contacts_at, own_first
from battles.selectors.declarations import holds_or_borrows
from battles.selectors.topics import listed_topics, open_topics
from battles.tourneys.models import Tourney
from battles.tourneys.selectors.programme import listed_tourneys
from battles.tourneys.selectors.waiting import duels_waiting_for
from ledgers.access import visible_staff_log
from ledgers.models import (
    Castle,
    Deal,
    Force,
    House,
    Movement,
    Place,
    Region,
)
from ledgers.selectors.forces import listed_movements
from ledgers.services.arms import RED_AND_GOLD
from warroom.accounts.viewer import Viewer
from warroom.dashboard.awaited import awaited_by
from warroom.dashboard.desk import SHOWN, staff_rows, steps_of
from warroom.web.guards import staff_only
from warroom.web.paging import page_of

CONTACTS_AT_HOME = 3  # or more, if they are the member's own


def home(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    finished = listed_topics(viewer).filter(state=Topic.State.FINISHED)
    moving = listed_movements(viewer).filter(state__in=Movement.UNDER_WAY)
    context: dict[str, object] = {
        "open_topics": open_topics(viewer).order_by("-id")[:20],
        "finished_topics": finished.order_by("-finished_at")[:5],
        "movements": moving.order_by("-id")[:10],
        "map_card": Place.objects.exists() and card_url(None),
        "contacts": _contacts_at_home(viewer),
        "tourneys": listed_tourneys().filter(state__in=Tourney.OPEN).order_by("closes_at")[:5],
    }
    if member := viewer.member:
        context |= {
            "steps": steps_of(member),
            "awaited": awaited_by(member),
            "deals": Deal.objects.filter(state=Deal.State.OPEN, partner__holders=member),
            "borrowed": Force.objects.active().filter(lent_to=member),
            "tables": tables_waiting_for(member),
            "matches": matches_waiting_for(member),
            "duels": duels_waiting_for(member)[:SHOWN],
            "houses": member.houses.all(),
        }
    return render(request, "dashboard/home.html", context)


def _contacts_at_home(viewer: Viewer) -> list[Contact]:
    contacts = contacts_at(viewer, own_first(viewer)[:SHOWN])
    own = sum(any(holds_or_borrows(viewer.member, it) for it in at.forces) for at in contacts)
    return contacts[: max(own, CONTACTS_AT_HOME)]


def staff_log(request: HttpRequest) -> HttpResponse:
    entries = visible_staff_log(Viewer.of(request))
    return render(request, "dashboard/staff_log.html", {"page": page_of(entries, request)})


@staff_only
def staff_desk(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    for_staff, for_players = staff_rows(viewer)
    houses = House.objects.aggregate(all=Count("pk"), alike=Count("pk", filter=RED_AND_GOLD))
    context = {
        "for_staff": for_staff,
        "contacts": contacts_at(viewer, own_first(viewer)[:SHOWN]),
        "shown": SHOWN,
        "for_players": for_players,
        "has": {
            "regions": Region.objects.exists(),
            "places": Place.objects.exists(),
            "houses": houses["all"],
            "red_and_gold": houses["alike"],
            "castles": Castle.objects.exists(),
            "topics": Topic.objects.exists(),
        },
    }
    return render(request, "dashboard/staff_desk.html", context)
