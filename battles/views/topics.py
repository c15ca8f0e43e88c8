from typing import Any
from urllib.parse import urldefrag

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import resolve
from django.views.decorators.cache import never_cache

from battles import access
from battles.models import Engagement, Topic, War
from battles.selectors.boards import Board
from battles.selectors.sieges import Siege
from battles.selectors.topics import listed_topics, parley_of, revision_of
from battles.selectors.waiting import next_steps, rolls_awaited
from battles.selectors.wars import timeline_of, toll_of
from ledgers.selectors.journal import listed_entries
from warroom.accounts.viewer import Viewer
from warroom.web.answers import shared_by_onlookers
from warroom.web.paging import MAX_ID, id_from, page_of


def topics(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    state = state if state in Topic.State.values else ""
    found = listed_topics(Viewer.of(request)).filter(**{"state": state} if state else {})
    context = {
        "page": page_of(found, request),
        "state": state,
        "states": Topic.State.choices,
        "wars": War.objects.order_by("-id"),
    }
    return render(request, "battles/topics.html", context)


def war(request: HttpRequest, pk: int) -> HttpResponse:
    war, viewer = get_object_or_404(War, pk=pk), Viewer.of(request)
    camps = [(war.first_camp, war.first_houses.all()), (war.second_camp, war.second_houses.all())]
    context = {
        "war": war,
        "camps": camps,
        "timeline": timeline_of(viewer, war),
        "toll": toll_of(viewer, war),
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


def live(request: HttpRequest, pk: int) -> HttpResponse:
    """What changed since the reader's page was drawn. With no news, it costs one query."""
    found = revision_of(min(pk, MAX_ID))
    if found is None:
        raise Http404
    revision, is_hidden = found
    if is_hidden:
        get_object_or_404(access.visible_topics(Viewer.of(request)), pk=pk)
    if str(revision) == request.GET.get("revision"):
        return HttpResponse(status=204)
    return _news(request, pk=pk)


@shared_by_onlookers
def _news(request: HttpRequest, pk: int) -> HttpResponse:
    context = _context(request, pk, id_from(request.GET.get("engagement", "")))
    if "board" not in context or context["phase"] != request.GET.get("phase"):
        return render(request, "battles/live_whole.html", context)
    after = id_from(request.GET.get("after", "")) or 0
    context["new_turns"] = [turn for turn in context["board"].turns if turn.number > after]
    return render(request, "battles/live_turns.html", context | {"is_news": True})


def _context(request: HttpRequest, pk: int, number: int | None) -> dict[str, Any]:
    """A siege has a page of its own, and one for each of its fights."""
    viewer = Viewer.of(request)
    topic = get_object_or_404(listed_topics(viewer), pk=pk)
    has_a_part = access.may_post(viewer, topic)
    context = {
        "topic": topic,
        "follows": access.visible_topics(viewer).filter(sequels=topic).first(),
        "sequels": access.visible_topics(viewer).filter(follows=topic),
        "steps": next_steps(topic),
        "parley": parley_of(topic),
        "events": topic.events.select_related("engagement__topic").defer("engagement__proof_data"),
        "names": {party.side: party.name for party in topic.parties.all()},
        "captained": access.sides_captained(viewer, topic),
        "may_post": has_a_part and not topic.is_over,
        # Until the tally is confirmed, and in a siege, anyone may yet be called in.
        "is_onlooker": not (has_a_part or topic.is_siege) and topic.state == Topic.State.FIGHTING,
    }
    if topic.is_siege and number is None:
        return context | _siege_context(Siege(topic), viewer)
    fights = topic.engagements.exclude(kind=Engagement.Kind.DUEL)
    engagement = get_object_or_404(fights, number=number or 1)
    if engagement.kind in Engagement.BLOWS:
        entries = listed_entries(viewer).filter(posting__engagement_id=engagement.pk)
        return context | {
            "body": "battles/parts/blow_page.html",
            "battle": engagement,
            "entries": entries,
        }
    board = Board(engagement, viewer)
    orders = engagement.orders.count()
    phase = engagement.stage, board.sheet.version, orders, bool(board.turns)
    return context | {
        "body": "battles/parts/whole.html",
        "battle": engagement,
        "board": board,
        # While this stays the same, a poll adds the new turns and leaves the old ones alone.
        "phase": "-".join(map(str, phase)),
        # Only a sealed order makes one reader's odds differ from another's.
        "shares_odds": not (topic.is_hidden or viewer.is_staff or (orders and has_a_part)),
        "may_offer": board.is_editable and not engagement.has_rolled,
    }


def _siege_context(siege: Siege, viewer: Viewer) -> dict[str, Any]:
    topic = siege.topic
    posted = listed_entries(viewer).filter(posting__topic_id=topic.pk)
    fights = topic.engagements.exclude(kind=Engagement.Kind.DUEL)  # which have pages of their own
    return {
        "body": "battles/parts/siege.html",
        "siege": siege,
        "prospect": siege.prospect(viewer),
        "moves": siege.moves(viewer),
        "awaited": rolls_awaited(topic),
        "may_offer": not siege.why_not_now(),
        "entries": posted.exclude(
            posting__engagement_id__in=list(fights.values_list("pk", flat=True))
        ),
    }
