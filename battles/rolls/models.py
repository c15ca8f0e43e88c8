from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from battles.models import Remark, Topic, UsesBeacon
from battles.proofs.roll import FORMAT
from battles.rules.rolls.rolling import Rolled
from battles.rules.rolls.tables import Row
from ledgers.models.named import Named
from warroom.accounts.models import Member
from warroom.world.models import Signed

# Each hidden topic's rolls take their ids from a block of their own, so public ids have no gaps.
IDS_IN_A_BLOCK = 10**9


class Outcomes(models.Model):
    """A table's rows. They never change, so the rolls that were made on them share one copy."""

    digest = models.CharField(max_length=64, unique=True)
    rows_data = models.JSONField()

    def __str__(self) -> str:
        return f"the rows {self.digest}"

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(map(Row.model_validate, self.rows_data))


class OutcomeTable(Named):
    dice = models.CharField(max_length=100)
    are_dice_implied = models.BooleanField()  # by the rows, since staff named none
    text = models.TextField()  # the rows as staff typed them, to edit
    outcomes = models.ForeignKey(Outcomes, models.PROTECT, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("outcome-table", args=[self.pk])


class Series(models.Model):
    """A member's numbered rolls: the public ones, or those in one topic while it was hidden."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    topic = models.ForeignKey(Topic, models.PROTECT, null=True, related_name="+")
    count = models.PositiveIntegerField(default=0)
    next_secret = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "topic"], name="one_series_in_a_topic"),
            models.UniqueConstraint(
                fields=["member"], condition=models.Q(topic=None), name="one_public_series"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.member}'s rolls" + (f" in {self.topic}" if self.topic else "")

    def get_absolute_url(self) -> str:
        query = {"topic": self.topic_id} if self.topic_id else None
        return reverse("member-rolls", args=[self.member_id], query=query)


class Roll(Signed, UsesBeacon):
    series = models.ForeignKey(Series, models.PROTECT, related_name="rolls")
    number = models.PositiveIntegerField()
    # Which it is of those that were made at once. They share a secret, and their ids run on.
    line = models.PositiveSmallIntegerField()
    lines = models.PositiveSmallIntegerField()
    post = models.ForeignKey(Remark, models.PROTECT, null=True, related_name="+")
    topic = models.ForeignKey(Topic, models.PROTECT, null=True, related_name="+")  # the post's

    commitment = models.CharField(max_length=64)
    secret = models.CharField(max_length=64)  # shown only through `revealed_secret`
    phrase = models.TextField(null=True)  # noqa: DJ001  (empty is a phrase; this has no words kept)
    phrase_digest = models.CharField(max_length=64)
    next_commitment = models.CharField(max_length=64)

    character_name = models.CharField(max_length=60, blank=True)
    skill_name = models.CharField(max_length=60, blank=True)
    table = models.ForeignKey(OutcomeTable, models.SET_NULL, null=True, related_name="+")
    table_name = models.CharField(max_length=60, blank=True)
    outcomes = models.ForeignKey(Outcomes, models.PROTECT, null=True, related_name="+")

    rolled_data = models.JSONField()  # with no dice and no total, while it waits for the beacon
    digest = models.CharField(max_length=64)

    struck_by = models.CharField(max_length=150, blank=True)
    strike_reason = models.TextField(blank=True)
    digest_before_striking = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="one_roll_each")]
        indexes = [models.Index(fields=["actor", "at"], name="recent_rolls")]

    def __str__(self) -> str:
        return f"{self.actor_name}'s {'private ' * self.is_numbered_apart}roll {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("free-roll", args=[self.pk])

    @property
    def is_numbered_apart(self) -> bool:
        return self.pk >= IDS_IN_A_BLOCK

    @property
    def is_rolled(self) -> bool:
        return self.rolled_data["total"] is not None

    @property
    def revealed_secret(self) -> str | None:
        return self.secret if self.is_rolled else None

    @property
    def rolled(self) -> Rolled:
        return Rolled.model_validate(self.rolled_data)

    @property
    def made_together(self) -> list[int]:
        """The ids of all the lines, with its own."""
        first = self.pk - self.line + 1
        return list(range(first, first + self.lines))

    @property
    def has_words(self) -> bool:
        return bool(self.rolled_data["label"] or self.phrase)

    @property
    def proof_data(self) -> dict[str, Any] | None:
        if not self.is_rolled:
            return None
        rolled = dict(self.rolled_data)
        character = {
            "name": self.character_name,
            "skill": self.skill_name,
            "adds": rolled.pop("skill"),
        }
        table = self.outcomes and {"name": self.table_name, "rows": self.outcomes.rows_data}
        return {
            "format": FORMAT,
            "member": self.actor_name,
            "hidden_topic": self.topic_id if self.is_numbered_apart else None,
            "number": self.number,
            "line": self.line,
            "lines": self.lines,
            "commitment": self.commitment,
            "secret": self.secret,
            "phrase": self.phrase,
            "phrase_digest": self.phrase_digest,
            "next_commitment": self.next_commitment,
            "character": character if self.character_name else None,
            "table": table,
            "digest_before_striking": self.digest_before_striking or None,
            **rolled,
            **self.beacon_in_proof,
        }
