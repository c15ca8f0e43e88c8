"""The chronicle's last weeks, for a feed reader."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from battles.reports.forum import site_of
from warroom.core.text import without_direction_controls
from warroom.dashboard.chronicle.spans import Span
from warroom.dashboard.chronicle.telling import chronicle_of
from warroom.world.models import World

FEED_DAYS = 30
# A name that an older release stored may hold these, and one would spoil the whole feed.
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def feed(request: HttpRequest) -> HttpResponse:
    world, site = World.load(), site_of(request)
    span = Span.asked(world, world.real_day(timezone.now()) - timedelta(days=FEED_DAYS - 1))
    home, realm = site + reverse("chronicle"), _for_xml(world.name)
    atom = Atom1Feed(
        title=f"The chronicle of {realm}",
        link=home,
        description=None,
        author_name=realm,
        feed_url=site + reverse("chronicle-feed"),
        language="en",
    )
    for day in reversed(chronicle_of(span).days):
        for it in reversed(day.news):
            atom.add_item(
                title=_for_xml(it.text),
                link=site + it.url,
                description=escape(_for_xml(f"{day}: {it.text}")),  # which a reader takes as HTML
                unique_id=f"{home}#{it.id}",
                pubdate=it.at,
                updateddate=it.at,
                categories=[it.kind],
            )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _for_xml(text: str) -> str:
    return _NOT_XML.sub(" ", without_direction_controls(text))
