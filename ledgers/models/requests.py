"""What holders ask of staff, or of each other, about men and captives."""

from django.db import models
from django.urls import reverse

from ledgers.bundles import Bundle
from ledgers.models.castles import Castle
from ledgers.models.forces import Force
from ledgers.models.realm import House
from warroom.world.models import Signed


class Petition(Signed):
    """A muster, a disbanding or an execution, which staff must approve."""

    class Kind(models.TextChoices):
        MUSTER = "muster"
        DISBAND = "disband"
        EXECUTE = "execute"

    class State(models.TextChoices):
        PENDING = "pending"
        APPROVED = "approved"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    kind = models.CharField(max_length=10, choices=Kind)
    house = models.ForeignKey(House, models.PROTECT, related_name="petitions")
    force = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    men = models.PositiveBigIntegerField(default=0)
    captives_data = models.JSONField(default=dict)
    summary = models.TextField()  # follows "asks to"
    state = models.CharField(max_length=10, choices=State, default=State.PENDING, db_index=True)
    decided_by = models.CharField(max_length=150, blank=True)
    reason = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"the request to {self.summary}"

    def get_absolute_url(self) -> str:
        return reverse("petition", args=[self.pk])

    @property
    def captives(self) -> Bundle:
        return Bundle.model_validate(self.captives_data)


class Deal(Signed):
    """A ransom or an exchange between two Houses, outside any topic."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"

    proposer = models.ForeignKey(House, models.PROTECT, related_name="deals_proposed")
    partner = models.ForeignKey(House, models.PROTECT, related_name="deals_offered")
    gives_data = models.JSONField()
    asks_data = models.JSONField()
    summary = models.TextField()
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)  # the text, rendered once
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.proposer}'s deal with {self.partner}"

    def get_absolute_url(self) -> str:
        return reverse("deal", args=[self.pk])

    @property
    def promises(self) -> list[tuple[House, Bundle, House]]:
        """Who hands over what, to whom."""
        return [
            (self.proposer, Bundle.model_validate(self.gives_data), self.partner),
            (self.partner, Bundle.model_validate(self.asks_data), self.proposer),
        ]

    @property
    def castles(self) -> models.QuerySet[Castle]:
        return Castle.objects.filter(pk__in=[pk for _, it, _ in self.promises for pk in it.castles])
