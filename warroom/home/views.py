from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.models import Topic
from battles.selectors.topics import listed_topics, open_topics
from battles.selectors.waiting import Step, next_steps
from ledgers.models import (
    Castle,
    Character,
    Deal,
    Dragon,
    Force,
    House,
    HouseRequest,
    Movement,
    Petition,
    Place,
    Region,
)
from ledgers.selectors.forces import listed_movements
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_staff, signed_in
from warroom.errors import Refusal
from warroom.web.errors import refusal_page

View = Callable[[HttpRequest], HttpResponse]


def staff_only(view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        try:
            require_staff(signed_in(request))
        except Refusal as refusal:
            return refusal_page(request, refusal)
        return view(request)

    return guarded


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def home(request: HttpRequest) -> HttpResponse:
    member = Viewer.of(request).member
    finished = listed_topics().filter(state=Topic.State.FINISHED)
    context = {
        "steps": _steps_for(member) if member else [],
        "deals": Deal.objects.filter(state=Deal.State.OPEN, partner__holders=member)
        if member
        else [],
        "borrowed": Force.objects.active().filter(lent_to=member) if member else [],
        "houses": member.houses.all() if member else [],
        "open_topics": open_topics().order_by("-id")[:20],
        "finished_topics": finished.order_by("-finished_at")[:5],
        "movements": listed_movements().filter(state__in=Movement.UNDER_WAY).order_by("-id")[:10],
    }
    return render(request, "home/home.html", context)


def _steps_for(member: Member) -> list[Step]:
    own = Topic.objects.filter(parties__captain=member) | Topic.objects.filter(
        engagements__commands__character__player=member
    )
    topics = open_topics().filter(pk__in=own.values("pk"))
    return [step for topic in topics for step in next_steps(topic) if step.who == member]


@staff_only
def staff_desk(request: HttpRequest) -> HttpResponse:
    steps = [step for topic in open_topics() for step in next_steps(topic)]
    context = {
        "movements": listed_movements().filter(state=Movement.State.PENDING),
        "requests": HouseRequest.objects.select_related("member", "house"),
        "characters": Character.objects.filter(state=Character.State.PROPOSED).order_by("id"),
        "dragons": Dragon.objects.filter(awaits_fate=True),
        "recalls": listed_movements()
        .filter(state=Movement.State.ACCEPTED)
        .exclude(recall_asked_at=None),
        "petitions": Petition.objects.filter(state=Petition.State.PENDING).select_related("house"),
        "deals": Deal.objects.filter(state=Deal.State.OPEN, partner__holders=None),
        "faulty_castles": Castle.objects.exclude(fault=""),
        "own_steps": [step for step in steps if step.who is None],
        "others_steps": [step for step in steps if step.who is not None],
        "has": {
            "regions": Region.objects.exists(),
            "places": Place.objects.exists(),
            "houses": House.objects.exists(),
            "castles": Castle.objects.exists(),
            "topics": Topic.objects.exists(),
        },
    }
    return render(request, "home/staff_desk.html", context)


@staff_only
def members(request: HttpRequest) -> HttpResponse:
    everyone = Member.objects.prefetch_related("houses", "characters")
    return render(request, "home/members.html", {"members": everyone})
