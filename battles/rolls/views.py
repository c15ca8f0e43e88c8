from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.posts.styles import STYLES
from battles.reports.forum import site_of, written_for_forum
from battles.rolls import selectors
from battles.rolls.access import visible_series
from battles.rolls.actions.rolling import MakeRoll
from battles.rolls.models import OutcomeTable, Roll
from battles.rolls.reports import post_of_several
from warroom.accounts.viewer import Viewer
from warroom.notices.models import Forum
from warroom.web.paging import MAX_ID, id_from, page_of

ROLLS_A_PAGE = 25


@never_cache  # Back must not bring a form that was already sent, or a spent commitment
def rolls(request: HttpRequest, submit: Callable[[HttpRequest], HttpResponse]) -> HttpResponse:
    if request.method == "POST":
        return submit(request)
    viewer = Viewer.of(request)
    context = {
        "form": viewer.member and MakeRoll(viewer.member, {}, request.GET.dict()),
        "page": page_of(selectors.public_rolls(viewer), request, ROLLS_A_PAGE),
    }
    return render(request, "rolls/rolls.html", context)


def roll(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(selectors.listed_rolls(Viewer.of(request)), pk=pk)
    total = found.rolled_data["total"]
    rows = selectors.rows_shown(found.outcomes.rows, total) if found.outcomes else []
    context = {"roll": found, "together": selectors.made_with(found), "rows": rows}
    return render(request, "rolls/roll.html", context)


def post_of_all_lines(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(selectors.listed_rolls(Viewer.of(request)), pk=pk)
    style = request.GET.get("style", "")
    style = style if style in STYLES else Forum.load().style
    told = post_of_several(selectors.made_with(found), site_of(request) + found.get_absolute_url())
    parts = written_for_forum(told, style)
    context = {"subject": found, "parts": parts, "style": style, "styles": STYLES}
    return render(request, "posts/proven_post.html", context)


def record_asked_for(request: HttpRequest, member_id: int) -> selectors.Record:
    topic_id = id_from(asked := request.GET.get("topic", ""))
    if member_id > MAX_ID or (asked and topic_id is None):
        raise Http404
    if record := selectors.record_of(Viewer.of(request), member_id, topic_id):
        return record
    raise Http404


def member_rolls(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, record = Viewer.of(request), record_asked_for(request, pk)
    own = Roll.objects.filter(series=record.series.pk or 0).select_related("topic", "beacon")
    page = page_of(own, request, ROLLS_A_PAGE)
    withheld = set(selectors.withheld_from(viewer, record.series).values_list("number", flat=True))
    others = visible_series(viewer).filter(member=pk).exclude(pk=record.series.pk)
    context: dict[str, Any] = {
        "record": record,
        "page": page,
        "numbered": [(it.number, None if it.number in withheld else it) for it in page.rows],
        "others": others.select_related("member", "topic").order_by("pk"),
    }
    return render(request, "rolls/member.html", context)


def tables(request: HttpRequest) -> HttpResponse:
    return render(request, "rolls/tables.html", {"tables": OutcomeTable.objects.defer("text")})


@never_cache
def table(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = Viewer.of(request), get_object_or_404(OutcomeTable, pk=pk)
    context = {
        "table": found,
        "rows": selectors.rows_shown(found.outcomes.rows),
        "form": viewer.member and MakeRoll(viewer.member, {}, {}),
        "page": page_of(selectors.public_rolls(viewer).filter(table=found), request, ROLLS_A_PAGE),
    }
    return render(request, "rolls/table.html", context)
