"""A webhook's queue in the outbox."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from warroom.notices import discord
from warroom.notices.discord import Answer, Message
from warroom.notices.models import Delivery, Webhook
from warroom.notices.outbox import Queue
from warroom.notices.services import notify_staff

Draw = Callable[[Webhook, Delivery], Message | None]


def busy_channels(draw: Draw) -> list["Channel"]:
    unsent = Delivery.objects.filter(state__in=Delivery.UNSENT).values("webhook")
    return [Channel(webhook, draw) for webhook in Webhook.objects.filter(pk__in=unsent)]


class Channel(Queue):
    def __init__(self, webhook: Webhook, draw: Draw) -> None:
        self.webhook, self.posts, self._draw = webhook, webhook.deliveries.all(), draw

    def is_resting(self) -> bool:
        return Webhook.objects.filter(pk=self.webhook.pk, rests_until__gt=timezone.now()).exists()

    def draw(self, post: Delivery) -> Message | None:
        return self._draw(self.webhook, post)

    def send(self, post: Delivery, message: Message | None) -> Answer:
        return discord.send(self.webhook.address, message, post.message_id)

    def heed(self, post: Delivery, answer: Answer) -> None:
        if answer.wait:
            self._rest(timedelta(seconds=answer.wait))
        if answer.fate == "gone":
            Webhook.objects.filter(pk=self.webhook.pk).update(is_gone=True, address="")
        if post.state in Delivery.STUCK:
            news = f"Posts to {self.webhook} have stopped. {answer.problem}"
            notify_staff(news, reverse("outbox"))

    def _rest(self, length: timedelta) -> None:
        """Discord counts the posts to all of a webhook's threads together."""
        bare = self.webhook.address.partition("?")[0]
        same = Q(address=bare) | Q(address__startswith=f"{bare}?")
        Webhook.objects.filter(same).update(rests_until=timezone.now() + length)
