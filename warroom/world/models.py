from datetime import timedelta

from django.db import models
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.world.rulings import Rulings


class World(models.Model):
    """The one row that describes this installation's game world. Every writer locks it first."""

    name = models.CharField(max_length=60, default="Warroom")
    house_rules = models.JSONField(default=dict)  # only those that differ from the defaults
    time_zone = models.CharField(max_length=64, default="UTC")
    day_length = models.DurationField(default=timedelta(days=1))

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_world")]

    @classmethod
    def load(cls) -> "World":
        return cls.objects.get(pk=1)

    @property
    def rulings(self) -> Rulings:
        return Rulings.model_validate(self.house_rules)


class Signed(models.Model):
    """Something that a member did. The name is copied, so that it outlives the account."""

    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


def signed_by(actor: Member | None) -> dict[str, object]:
    """The fields of a `Signed` row. No actor means the site itself."""
    return {"actor": actor, "actor_name": actor.username if actor else ""}


class StaffLogEntry(Signed):
    summary = models.TextField()
    reason = models.TextField(blank=True)
    url = models.CharField(max_length=200, blank=True)
    # Whether the actor held a House in the battle that the action touched.
    interested = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]


class Receipt(models.Model):
    """The answer that a write got, so that sending it again repeats the answer, not the write."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    answer = models.JSONField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_receipt")]
