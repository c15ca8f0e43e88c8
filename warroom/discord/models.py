from django.db import models
from django.utils import timezone

from warroom.accounts.models import Member


class Link(models.Model):
    """A member's Discord account."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="discord_link")
    user_id = models.CharField(max_length=20, unique=True)  # Discord's
    name = models.CharField(max_length=32, blank=True)  # there, when it was linked
    wants_messages = models.BooleanField(default=False)  # direct ones, when something waits
    at = models.DateTimeField(default=timezone.now)
    channel_id = models.CharField(max_length=20, blank=True)  # of those messages
    rests_until = models.DateTimeField(null=True)  # Discord's rate limit is spent till then
    was_restored = models.BooleanField(default=False)  # from a backup, and not yet looked at


class Lookout(models.Model):
    """The last look for news. There is one row at most."""

    mark = models.CharField(max_length=64)  # stands for the world as it was then
    free_at = models.DateTimeField()  # until when one worker has the next look
