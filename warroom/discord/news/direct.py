"""Direct messages: one for each thing that waits for a member, edited as the wait changes."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from battles.posts.blocks import Line
from warroom.accounts.models import Member
from warroom.discord import rest
from warroom.discord.buttons import in_rows
from warroom.discord.models import Link
from warroom.discord.news.fitting import fitted
from warroom.discord.waiting import Thing, waiting_for
from warroom.notices.discord import Answer, Message
from warroom.notices.models import Delivery
from warroom.notices.outbox import Queue, keep
from warroom.notices.services import notify
from warroom.web.receipts import digest_of

State = Delivery.State

NONCE_LASTS = timedelta(minutes=2)  # Discord says "a few minutes"
OVER = "This no longer waits for you:"
_MOST_KEPT = 1_500  # of its first line, which it still shows when the wait is over
_CLOSED = (50007, 50278)  # Discord's codes

logger = logging.getLogger(__name__)


def wishes() -> QuerySet[Link]:
    wishing = Link.objects.filter(wants_messages=True, member__is_active=True).order_by("id")
    return wishing if settings.DISCORD_BOT else wishing.none()


def look() -> None:
    for link in wishes().select_related("member"):
        _look_for(link)


def _look_for(link: Link) -> None:
    editions = {key: digest_of(it.body()) for key, it in _messages_for(link.member).items()}
    for post in link.member.deliveries.filter(Q(key__in=editions) | ~Q(edition="")):
        keep(editions.pop(post.key, ""), post)
    Delivery.objects.bulk_create(
        [
            Delivery(member=link.member, kind=Delivery.Kind.DIRECT, key=key, edition=edition)
            for key, edition in editions.items()
        ],
        ignore_conflicts=True,
    )
    if link.was_restored:  # any of them may have been sent since the backup
        unsent = link.member.deliveries.filter(message_id="").exclude(edition="")
        unsent.update(doubted_at=timezone.now() - NONCE_LASTS)
        Link.objects.filter(pk=link.pk).update(was_restored=False)


def _messages_for(member: Member) -> dict[str, Message]:
    together: dict[str, list[Thing]] = {}
    for thing in waiting_for(member):
        together.setdefault(digest_of(thing.subject)[:40], []).append(thing)
    return {key: _message_of(things) for key, things in together.items()}


def _message_of(things: list[Thing]) -> Message:
    # With no WARROOM_URL, there is nowhere for a link to lead.
    buttons = [it for it in things[0].buttons if settings.SITE_URL or "url" not in it]
    return Message(fitted(Line(it.text) for it in things), components=in_rows(buttons))


def busy_inboxes() -> list["Inbox"]:
    unsent = Delivery.objects.filter(state__in=Delivery.UNSENT).values("member")
    busy = wishes().filter(member__in=unsent, was_restored=False)
    return [Inbox(link) for link in busy.select_related("member")]


class Inbox(Queue):
    lease = timedelta(seconds=45)  # so that a dead sender's nonce is still known
    takes_a_nonce = True

    def __init__(self, link: Link) -> None:
        self.link, self.posts = link, link.member.deliveries.all()
        self.row = Link.objects.filter(pk=link.pk, user_id=link.user_id, wants_messages=True)

    def is_resting(self) -> bool:
        return not self.row.exclude(rests_until__gt=timezone.now()).exists()

    def draw(self, post: Delivery) -> Message | None:
        message = _messages_for(self.link.member).get(post.key)
        if post.message_id:
            subject = post.text.removeprefix(OVER).strip().partition("\n")[0][:_MOST_KEPT]
            return message or Message(f"{OVER}\n{subject}", components=[])
        is_too_late = post.doubted_at and timezone.now() >= post.doubted_at + NONCE_LASTS
        return None if is_too_late else message

    def send(self, post: Delivery, message: Message | None) -> Answer:
        assert message is not None
        if not self.link.channel_id:
            opened = rest.as_bot("POST", "/users/@me/channels", {"recipient_id": self.link.user_id})
            if opened.fate != "sent":
                return opened
            self.link.channel_id = opened.id
            self.row.update(channel_id=opened.id)
            self._rest(Link.objects.filter(channel_id=""), opened.wait)
        path = f"/channels/{self.link.channel_id}/messages"
        if post.message_id:
            return rest.as_bot("PATCH", f"{path}/{post.message_id}", message.body())
        row = self.posts.filter(pk=post.pk)
        row.update(doubted_at=post.doubted_at or timezone.now())
        nonce = digest_of([self.link.user_id, post.key])[:25]
        answer = rest.as_bot("POST", path, message.body() | {"nonce": nonce, "enforce_nonce": True})
        if answer.fate == "sent":
            return answer if answer.id else Answer("unknown", "Discord's answer was cut short.")
        if answer.fate != "unknown" and answer.status < 500:
            row.update(doubted_at=post.doubted_at)  # this try, at least, did not arrive
        return answer

    def heed(self, post: Delivery, answer: Answer) -> None:
        # A 429 may be for the whole bot.
        self._rest(Link.objects.all() if answer.fate == "slow_down" else self.row, answer.wait)
        if post.state in Delivery.STUCK:  # staff have no say here, so nothing waits behind it
            self.posts.filter(pk=post.pk).update(state=State.DROPPED, failures=0)
            post.state = State.DROPPED
            logger.warning("A direct message for %s failed. %s", self.link.member, answer.problem)
        if answer.code in _CLOSED and self.row.update(wants_messages=False):
            self.posts.filter(message_id="", doubted_at=None).delete()  # so asking again sends them
            news = (
                "Discord would not take the bot's message for you, so direct messages are off. "
                "Allow them from the bot's server, in Discord's privacy settings, then ask again."
            )
            notify([self.link.member], news, reverse("account"), key="direct messages")

    def _rest(self, links: QuerySet[Link], seconds: float) -> None:
        if seconds:
            links.update(rests_until=timezone.now() + timedelta(seconds=seconds))
