from django.db import models
from django.utils import timezone

from warroom.accounts.models import Member


class Link(models.Model):
    """A member's Discord account."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="discord_link")
    user_id = models.CharField(max_length=20, unique=True)  # Discord's
    wants_messages = models.BooleanField(default=False)  # direct ones, when something waits
    at = models.DateTimeField(default=timezone.now)
