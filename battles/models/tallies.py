"""What is said of a tally, and what a correction leaves of one."""

from django.db import models
from django.urls import reverse

from battles.models.details import Turn
from battles.models.engagements import Engagement, TallyVersion
from battles.models.topics import Sided, Topic
from battles.proofs.checks import digest_of
from warroom.world.models import Signed


class Confirmation(Sided, Signed):
    tally_version = models.ForeignKey(TallyVersion, models.CASCADE, related_name="confirmations")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tally_version", "side"], name="confirmed_once")
        ]


class Dispute(Sided, Signed):
    tally_version = models.ForeignKey(TallyVersion, models.CASCADE, related_name="disputes")
    note = models.CharField(max_length=1000)
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.actor_name}'s dispute"

    def get_absolute_url(self) -> str:
        return self.tally_version.engagement.get_absolute_url()

    @property
    def topic(self) -> Topic:
        return self.tally_version.engagement.topic


class Revision(Signed):
    """A battle as it stood before a correction, and what that correction was."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    turns_data = models.JSONField()  # each turn's `record_data`, and its tally as `sheet_id`
    fates_data = models.JSONField()
    outcome = models.TextField(blank=True)
    proof_data = models.JSONField(null=True)
    changes = models.TextField()
    reason = models.CharField(max_length=300)

    class Meta:
        ordering = ["number"]

    def get_absolute_url(self) -> str:
        return reverse("revision", args=[self.pk])

    @property
    def turns(self) -> list[Turn]:
        return [
            Turn(record_data=it["record_data"], tally_version_id=it["sheet_id"])
            for it in self.turns_data
        ]

    @property
    def digest(self) -> str | None:
        return digest_of(self.proof_data) if self.proof_data else None
