from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.access import visible_topics
from battles.posts.styles import STYLES
from battles.reports.api import PostQuery, parts_for
from battles.reports.sieges import last_day
from warroom.accounts.viewer import Viewer, require_staff, signed_in
from warroom.core.errors import Refusal
from warroom.notices.models import Delivery, Forum, Webhook
from warroom.web.errors import refusal_page

DAYS_LISTED = 30


@never_cache
def post(request: HttpRequest, pk: int) -> HttpResponse:
    topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk)
    query = PostQuery(data=request.GET)
    try:
        if not query.is_valid():
            raise Refusal("invalid", f"This link has a wrong {next(iter(query.errors))}.")
        parts = parts_for(request, topic, query.validated_data)
    except Refusal as refusal:
        return refusal_page(request, refusal)
    last = last_day(topic) if topic.is_siege else 0
    context = {
        "topic": topic,
        "parts": parts,
        "asked": query.validated_data,
        "style": query.validated_data.get("style") or Forum.load().style,
        "styles": STYLES,
        "battles": topic.engagements.filter(state_data__isnull=False),
        "days": range(max(1, last - DAYS_LISTED + 1), last + 1),
    }
    return render(request, "posts/post.html", context)


@never_cache
@login_required
def outbox(request: HttpRequest) -> HttpResponse:
    try:
        require_staff(signed_in(request))
    except Refusal as refusal:
        return refusal_page(request, refusal)
    webhooks = Webhook.objects.defer("address").annotate(
        sent=Count("deliveries", filter=Q(deliveries__state=Delivery.State.SENT)),
        unsent=Count("deliveries", filter=Q(deliveries__state__in=Delivery.UNSENT)),
    )
    topics = visible_topics(Viewer.of(request)).filter(pk__in=Webhook.objects.values("topic_id"))
    troubled = Delivery.objects.filter(state__in=Delivery.UNSENT, member=None).exclude(problem="")
    forum = Forum.load()
    context = {
        "webhooks": webhooks.order_by("id"),
        "topics": topics.in_bulk(),
        "troubled": troubled.select_related("webhook").defer("webhook__address"),
        "forum": forum,
        "forum_style": STYLES[forum.style].label,
        "has_links": bool(settings.SITE_URL),
    }
    return render(request, "posts/outbox.html", context)
