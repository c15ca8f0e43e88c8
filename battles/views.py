from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles import access
from battles.models import Topic
from battles.selectors.boards import Board
from battles.selectors.topics import listed_topics, parley_of
from battles.selectors.waiting import next_steps
from warroom.accounts.viewer import Viewer
from warroom.web.paging import id_from, page_of


def topics(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    state = state if state in Topic.State.values else ""
    found = listed_topics().filter(state=state) if state else listed_topics()
    context = {"page": page_of(found, request), "state": state, "states": Topic.State.choices}
    return render(request, "battles/topics.html", context)


@never_cache
def topic(request: HttpRequest, pk: int, status: int = 200) -> HttpResponse:
    return render(request, "battles/topic.html", _context(request, pk), status=status)


def page_about(request: HttpRequest, subject: Any, status: int) -> HttpResponse:
    """The page of the topic that `subject` is, or belongs to."""
    return topic(request, getattr(subject, "topic", subject).pk, status)


def live(request: HttpRequest, pk: int) -> HttpResponse:
    """What changed since the reader's page was drawn. With no news, it costs one query."""
    revision = Topic.objects.filter(pk=pk).values_list("revision", flat=True).first()
    if revision is None:
        raise Http404
    if str(revision) == request.GET.get("revision"):
        return HttpResponse(status=204)
    context = _context(request, pk)
    if context["phase"] != request.GET.get("phase"):
        return render(request, "battles/live_whole.html", context)
    after = id_from(request.GET.get("after", "")) or 0
    context["new_turns"] = [turn for turn in context["board"].turns if turn.number > after]
    return render(request, "battles/live_turns.html", context)


def _context(request: HttpRequest, pk: int) -> dict[str, Any]:
    viewer = Viewer.of(request)
    topic = get_object_or_404(listed_topics(), pk=pk)
    battle = topic.engagements.all()[0]
    board = Board(battle, viewer)
    return {
        "topic": topic,
        "battle": battle,
        "board": board,
        # While this stays the same, a poll adds the new turns and leaves the old ones alone.
        "phase": f"{battle.stage}-{board.sheet.version}-{battle.next_turn > 1}",
        "steps": next_steps(topic),
        "parley": parley_of(topic),
        "names": {party.side: party.name for party in topic.parties.all()},
        "captained": access.sides_captained(viewer, topic),
        "may_post": access.may_post(viewer, topic) and not topic.is_over,
        "may_offer": board.is_editable,
    }
