from functools import cached_property

from django.db import models
from django.urls import reverse

from battles.models.engagements import Engagement
from battles.models.topics import Sided, Topic
from battles.proofs.checks import digest_of
from battles.rules.roster import Roster
from battles.rules.sides import SIDES, Side
from battles.rules.tally import Tally
from battles.rules.variants import leaders
from warroom.world.models import Signed


class TallyVersion(Signed):
    """A tally is never edited. A change draws a new version, which nobody has confirmed."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="tallies")
    version = models.PositiveIntegerField()
    # A battle that changes shape has several phases, each fought under the last version drawn.
    first_turn = models.PositiveIntegerField(default=1)
    change = models.TextField(blank=True)  # what began the phase
    end_state_data = models.JSONField(null=True)  # set as the phase's losses are posted
    tally_data = models.JSONField()
    roster_data = models.JSONField()

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["engagement", "version"], name="drawn_once")]

    @cached_property
    def tally(self) -> Tally:
        return Tally.model_validate(self.tally_data)

    @cached_property
    def roster(self) -> Roster:
        return Roster.model_validate(self.roster_data)

    @cached_property
    def names(self) -> dict[Side, str]:
        return leaders(self.tally)

    @cached_property
    def allied_sides(self) -> list[Side]:
        return [side for side in SIDES if len(self.tally.host(side).forces) > 1]


class Confirmation(Sided, Signed):
    sheet = models.ForeignKey(TallyVersion, models.CASCADE, related_name="confirmations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "side"], name="confirmed_once")]


class Dispute(Sided, Signed):
    sheet = models.ForeignKey(TallyVersion, models.CASCADE, related_name="disputes")
    note = models.CharField(max_length=1000)
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.actor_name}'s dispute"

    def get_absolute_url(self) -> str:
        return self.sheet.engagement.get_absolute_url()

    @property
    def topic(self) -> Topic:
        return self.sheet.engagement.topic


class Revision(Signed):
    """A battle as it stood before a correction, and what that correction was."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    turns_data = models.JSONField()  # each turn's `sheet_id` and `record_data`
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
    def digest(self) -> str | None:
        return digest_of(self.proof_data) if self.proof_data else None
