from django.db import models
from django.utils import timezone

from warroom.accounts.models import Member


class Notice(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["member", "is_read"])]
