from datetime import datetime
from typing import Any

from django.db import models

from battles.dice.beacon import path_of, round_in_words, time_of
from battles.dice.derived import awaiting_beacon
from battles.models.topics import Topic
from battles.proofs.beacon import ProvenRound
from warroom.accounts.models import Member


class Beacon(models.Model):
    """The round of drand that one secret's dice use. There is a row only if the beacon was on."""

    round = models.PositiveBigIntegerField(null=True)  # until all that sways the dice is fixed
    signature = models.CharField(max_length=96, blank=True)
    skipped_because = models.TextField(blank=True)

    # What waits for it, set as the round is named.
    waiter = models.CharField(max_length=20, blank=True)
    label = models.TextField(blank=True)
    url = models.CharField(max_length=200, blank=True)
    topic = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="+")
    mover = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    is_pending = models.BooleanField(default=False, db_index=True)  # the waiter has yet to go on
    is_late = models.BooleanField(default=False)  # no relay gave it, so staff were told

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return self.url

    @property
    def due_at(self) -> datetime | None:
        return time_of(self.round) if self.round else None

    @property
    def path(self) -> str:
        return path_of(self.round) if self.round else ""

    @property
    def is_awaited(self) -> bool:
        return self.is_pending and not (self.signature or self.skipped_because)

    @property
    def proven(self) -> ProvenRound | None:
        if self.round is None:
            return None
        outcome = {"signature": self.signature, "skipped_because": self.skipped_because}
        return ProvenRound(round=self.round, **{key: it or None for key, it in outcome.items()})

    @property
    def in_words(self) -> str:
        if self.round and self.is_awaited:
            return f"The dice wait for {round_in_words(self.round)}."
        return self.proven.in_words if self.proven else ""


class UsesBeacon(models.Model):
    """Something with a secret of its own."""

    beacon = models.ForeignKey(Beacon, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def proven_round(self) -> ProvenRound | None:
        return self.beacon.proven if self.beacon else None

    @property
    def signature(self) -> str | None:
        """As `DerivedDice` takes it."""
        if self.beacon is None:
            return ""
        return proven.for_the_dice if (proven := self.beacon.proven) else None

    @property
    def awaits_beacon(self) -> bool:
        return self.beacon is not None and self.beacon.is_awaited

    @property
    def beacon_in_proof(self) -> dict[str, Any]:
        return {"beacon": proven.model_dump()} if (proven := self.proven_round) else {}

    def require_beacon_answered(self) -> None:
        if self.signature is None:
            raise awaiting_beacon()
