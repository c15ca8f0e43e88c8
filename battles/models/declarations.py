from django.db import models
from django.urls import reverse

from battles.kinds.table import TOPIC_KINDS, TopicKind
from battles.models.topics import Sided, Topic
from ledgers.models import Force, Place
from warroom.core.words import mid_sentence
from warroom.world.models import Signed


class Declaration(Signed):
    """A holder's wish to fight, which waits for staff to open the topic. It holds nobody.

    Its two forces stand for their Houses. Who would fight is read from the ledgers each time.
    """

    class State(models.TextChoices):
        PENDING = "pending", "Waiting for staff"
        OPENED = "opened"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    kind = models.CharField(max_length=20)  # of the topic that it asks for
    place = models.ForeignKey(Place, models.PROTECT, related_name="+")
    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    target = models.ForeignKey(Force, models.PROTECT, related_name="+")  # a siege's garrison
    state = models.CharField(max_length=10, choices=State, default=State.PENDING, db_index=True)
    topic = models.ForeignKey(Topic, models.PROTECT, null=True, related_name="+")
    decided_by = models.CharField(max_length=150, blank=True)
    reason = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        deed = "siege of" if self.is_siege else "attack on"
        whom = f"{self.target.house}'s fleet" if self.nature.is_at_sea else self.target.house
        return f"{self.force.house}'s {deed} {whom} at {mid_sentence(self.place.name)}"

    def get_absolute_url(self) -> str:
        return reverse("declaration", args=[self.pk])

    @property
    def nature(self) -> TopicKind:
        return TOPIC_KINDS[self.kind]

    @property
    def is_siege(self) -> bool:
        return self.kind == Topic.Kind.SIEGE


class Pledge(Signed, Sided):
    """A third House's wish to join one side of a declaration."""

    declaration = models.ForeignKey(Declaration, models.CASCADE, related_name="pledges")
    force = models.ForeignKey(Force, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]
