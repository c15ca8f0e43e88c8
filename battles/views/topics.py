from typing import Any
from urllib.parse import urldefrag

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import resolve
from django.views.decorators.cache import never_cache

from battles import access
from battles.kinds.table import kinds_with_pages
from battles.models import Engagement, Topic, War
from battles.selectors.logs import TURNS_A_PAGE, Log
from battles.selectors.topics import engagement_shown, listed_topics, parley_of
from battles.selectors.waiting import next_steps
from battles.selectors.wars import timeline_of, toll_of, topics_of
from battles.views.onlookers import chances_for, is_shared, shared_by_onlookers
from battles.views.polls import MAX_ODDS_TRIES, poll_url
from warroom.accounts.viewer import Viewer
from warroom.web.paging import id_from, page_of
from warroom.web.polling import NEXT_POLL, polled
from warroom.world.models import World

SHOWN_OF_A_WAR = 20  # topics, Houses in a camp, lines of losses, and the fallen
LATEST_WARS = 20


def topics(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    state = state if state in Topic.State.values else ""
    found = listed_topics(Viewer.of(request)).filter(**{"state": state} if state else {})
    wars = list(War.objects.order_by("-id")[: None if "all" in request.GET else LATEST_WARS + 1])
    has_more_wars = "all" not in request.GET and len(wars) > LATEST_WARS
    context = {
        "page": page_of(found, request),
        "state": state,
        "states": Topic.State.choices,
        "wars": wars[:-1] if has_more_wars else wars,
        "has_more_wars": has_more_wars,
    }
    return render(request, "battles/topics.html", context)


def war(request: HttpRequest, pk: int) -> HttpResponse:
    war, viewer = get_object_or_404(War, pk=pk), Viewer.of(request)
    most = None if "all" in request.GET else SHOWN_OF_A_WAR
    camps = [
        (name, shown := list(houses.all()[:most]), houses.count() - len(shown))
        for name, houses in (
            (war.first_camp, war.first_houses),
            (war.second_camp, war.second_houses),
        )
    ]
    page = page_of(topics_of(viewer, war).select_related("place"), request, SHOWN_OF_A_WAR)
    context = {
        "war": war,
        "camps": camps,
        "page": page,
        "timeline": timeline_of(page.rows),
        "toll": toll_of(viewer, war, most),
    }
    return render(request, "battles/war.html", context)


@never_cache
def topic(
    request: HttpRequest, pk: int, number: int | None = None, status: int = 200
) -> HttpResponse:
    return render(request, "battles/topic.html", _context(request, pk, number), status=status)


def page_about(request: HttpRequest, subject: Any, status: int) -> HttpResponse:
    """The page of the topic or the engagement that `subject` is, or belongs to."""
    return topic(
        request, status=status, **resolve(urldefrag(subject.get_absolute_url()).url).kwargs
    )


@polled(Topic, access.visible_topics)
@shared_by_onlookers
def live(request: HttpRequest, pk: int) -> HttpResponse:
    """What changed since the reader's page was drawn."""
    context = _context(request, pk, id_from(request.GET.get("engagement", "")), is_poll=True)
    if is_shared(request) and "board" in context and World.load().shows_odds:
        context["chances"] = chances = chances_for(request, context["battle"])
        tries = id_from(request.GET.get("tries", "")) or 0
        if None in chances.values() and tries < MAX_ODDS_TRIES and not context["topic"].is_over:
            context["odds_tries"] = tries + 1
            context["poll_url"] = poll_url(context)
    after, log = id_from(request.GET.get("after", "")) or 0, context.get("log")
    is_alike = context.get("phase") == request.GET.get("phase")
    if log and is_alike and len(log.turns) - after <= TURNS_A_PAGE:
        # A reader who has turned to an earlier page of the log is left there.
        context["new_turns"] = [] if log.asked else log.turns[after:]
        news = render(request, "battles/live_turns.html", context)
    else:
        news = render(request, "battles/live_whole.html", context)
    news[NEXT_POLL] = context["poll_url"]
    return news


def _context(
    request: HttpRequest, pk: int, number: int | None, is_poll: bool = False
) -> dict[str, Any]:
    """A siege has a page of its own, and one for each of its fights."""
    viewer = Viewer.of(request)
    topic = get_object_or_404(listed_topics(viewer), pk=pk)
    has_a_part = access.may_post(viewer, topic)
    context: dict[str, Any] = {
        "topic": topic,
        "follows": topic.follows and access.visible_topics(viewer).filter(sequels=topic).first(),
        "sequels": access.visible_topics(viewer).filter(follows=topic),
        "steps": next_steps(topic),
        "parley": parley_of(topic),
        "events": topic.events.select_related("engagement__topic").defer("engagement__proof_data"),
        "names": {party.side: party.name for party in topic.parties.all()},
        "captained": access.sides_captained(viewer, topic),
        "may_post": has_a_part and not topic.is_over,
    }
    if number is None:
        context |= topic.nature.shown(topic, viewer)
    else:
        fights = topic.engagements.filter(kind__in=kinds_with_pages())
        context |= engagement_shown(get_object_or_404(fights, number=number), viewer)
    if board := context.get("board"):
        asked = id_from(request.GET.get("turn", ""))
        context["log"] = Log(board.turns, asked, from_the_end=is_poll or board.battle.is_open)
    # Until the tally is confirmed, and between a siege's fights, anyone may yet be called in.
    is_fought = board and board.battle.is_open and board.battle.stage != Engagement.Stage.TALLY
    context["is_onlooker"] = is_fought and not has_a_part
    return context | {"poll_url": poll_url(context)}
