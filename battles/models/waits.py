from django.db import models
from django.utils import timezone

from battles.models.topics import Topic
from warroom.accounts.models import Member


class Wait(models.Model):
    """How long a topic has waited for one step. It is deleted once the step is taken."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="waits")
    who = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")  # None for staff
    what = models.TextField()
    since = models.DateTimeField(default=timezone.now)
    counted_to = models.DateTimeField(default=timezone.now)
    waited = models.DurationField()  # without pauses and outages
    is_reminded = models.BooleanField(default=False)
    is_late = models.BooleanField(default=False)

    @property
    def notice_key(self) -> str:
        """Of the notice that tells staff that it is late."""
        return f"wait {self.pk}"
