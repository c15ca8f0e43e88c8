"""Marches, contacts, tourneys and the week's chronicle, as a visitor may see them."""

from datetime import date, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from battles.access import visible_topics
from battles.models import Topic
from battles.posts.blocks import Line
from battles.posts.splitting import write_post
from battles.reports.contacts import Meeting, meetings
from warroom.accounts.viewer import Viewer
from warroom.dashboard.chronicle import sources
from warroom.dashboard.chronicle.spans import Span
from warroom.dashboard.chronicle.telling import chronicle_of, post_of
from warroom.discord.news.fitting import STYLE, fitted, link_to
from warroom.notices.discord import Message
from warroom.notices.models import Delivery, Webhook
from warroom.notices.webhooks import enqueue_drawn
from warroom.web.answers import remembered
from warroom.world.models import World

Kind = Delivery.Kind

FRESH_DAYS = 3  # today among them. What is older is left to the chronicle.
CHRONICLE_PARTS = 5
_SOURCES = {
    Kind.MARCHES.value: (sources.departures, sources.arrivals),
    Kind.TOURNEYS.value: (sources.tourneys_announced, sources.tourneys_won),
}


def look_for_lines(webhook: Webhook, kind: str) -> None:
    since = webhook.since(kind)
    new = [it.id for it in _lately(kind) if it.at >= since]
    # A secret march comes to light as it arrives, when its setting out is no longer news.
    outrun = {it.replace("arrival", "departure") for it in new if it.startswith("arrival")}
    enqueue_drawn(webhook, kind, [it for it in new if it not in outrun])


def draw_line(webhook: Webhook, post: Delivery) -> Message | None:
    news = next((it for it in _lately(post.kind) if it.id == post.key), None)
    return Message(fitted([Line(news.text)], link_to(news.url, "See it"))) if news else None


def _lately(kind: str) -> list[sources.News]:
    world = World.load()
    span = Span.asked(world, world.real_day(timezone.now()) - timedelta(days=FRESH_DAYS - 1))

    def gather() -> list[sources.News]:
        return sorted(
            (it for source in _SOURCES[kind] for it in source(span)), key=lambda it: it.at
        )

    return remembered((kind, span), gather, keeps=lambda news: True)


def look_for_contacts(webhook: Webhook, kind: str) -> None:
    """One is news again only after its Houses have parted, or when another joins them."""
    met = _meetings()
    fought_over = visible_topics(Viewer()).filter(state__in=Topic.OPEN).values_list("place")
    still = {*met, *(place for (place,) in fought_over)}
    posts = webhook.deliveries.filter(kind=kind).exclude(key="")
    told = {it.pk: Meeting.named_by(it.edition) for it in posts}
    if over := [pk for pk, (place, _) in told.items() if place not in still]:
        posts.filter(pk__in=over).update(key="")
    for it in (it for it in met.values() if not it.is_hushed):
        if not any(place == it.place and it.houses <= houses for place, houses in told.values()):
            enqueue_drawn(webhook, kind, [it.key], edition=it.name)


def draw_contact(webhook: Webhook, post: Delivery) -> Message | None:
    place, houses = Meeting.named_by(post.edition)
    met = _meetings().get(place)
    if not post.key or not met or met.is_hushed:
        return None
    if not met.houses <= houses:  # a later post names a newcomer
        return None
    return Message(fitted([Line(met.text)], link_to(met.url, "See it")))


def _meetings() -> dict[int, Meeting]:
    return remembered("meetings", lambda: {it.place: it for it in meetings()}, keeps=lambda _: True)


def look_for_a_week(webhook: Webhook, kind: str) -> None:
    """A week runs from Monday to Sunday, and is told once it is over."""
    today = World.load().real_day(timezone.now())
    week = _week_from(today - timedelta(days=today.weekday() + 7))
    keys = [f"{week.since} {part}" for part in range(CHRONICLE_PARTS)]
    is_told = webhook.deliveries.filter(kind=kind, key=keys[0]).exists()
    if week.end > webhook.since(kind) and not is_told:
        enqueue_drawn(webhook, kind, keys)


def draw_week(webhook: Webhook, post: Delivery) -> Message | None:
    monday, number = post.key.split()
    chronicle = chronicle_of(_week_from(date.fromisoformat(monday)))
    if not chronicle.days:
        return None
    url = settings.SITE_URL + reverse("chronicle") + chronicle.span.query
    *sections, link = post_of(chronicle, World.load().name, url)
    foot = [link] if settings.SITE_URL else []
    parts = write_post([*sections, *foot], STYLE)
    if len(parts) > CHRONICLE_PARTS:
        more = write_post([[Line("The rest of the week is on the site.")], *foot], STYLE)
        parts = [*parts[: CHRONICLE_PARTS - 1], *more]
    return Message(parts[int(number)]) if int(number) < len(parts) else None


def _week_from(monday: date) -> Span:
    return Span.asked(World.load(), monday, monday + timedelta(days=6))
