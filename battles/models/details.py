"""What an engagement has many of: commanders, modifiers, orders and turns."""

from functools import cached_property

from django.db import models

from battles.models.engagements import Engagement, TallyVersion
from battles.models.topics import Sided, Topic
from battles.rules.records import TurnRecord
from ledgers.models import Character
from warroom.world.models import Signed


class Detail(Sided):
    """Something that one side has in one engagement."""

    engagement: models.ForeignKey[Engagement, Engagement]

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return self.engagement.get_absolute_url()

    @property
    def topic(self) -> Topic:
        return self.engagement.topic


class Command(Detail):
    """A character named as a commander."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="commands")
    character = models.ForeignKey(Character, models.PROTECT, related_name="commands")
    has_left = models.BooleanField(default=False)
    consented_by = models.CharField(max_length=150, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["engagement", "character"], name="commands_once")
        ]

    def __str__(self) -> str:
        return self.character.name


class Modifier(Detail):
    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="modifiers")
    name = models.CharField(max_length=60)
    amount = models.SmallIntegerField()
    reason = models.CharField(max_length=300)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.name} {self.amount:+}"


class Order(Sided, Signed):
    """A standing order. Old ones are kept, since a replay needs the one in force at each turn."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="orders")
    from_turn = models.PositiveIntegerField()
    retreat_at = models.PositiveBigIntegerField(null=True)  # None lifts the order
    retreat_at_morale = models.PositiveSmallIntegerField(null=True)
    salt = models.CharField(max_length=32)
    commitment = models.CharField(max_length=64)

    class Meta:
        ordering = ["id"]


class Turn(Signed):
    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="turns")
    tally_version = models.ForeignKey(TallyVersion, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    record_data = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["engagement", "number"], name="played_once")]

    @cached_property
    def record(self) -> TurnRecord:
        return TurnRecord.model_validate(self.record_data)
