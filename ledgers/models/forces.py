from typing import Self

from django.db import models
from django.urls import reverse

from ledgers.models.named import Named
from ledgers.models.realm import House, Place
from warroom.accounts.models import Member


class Claim(models.Model):
    """A movement's or a battle's hold on forces and characters. Deleting it frees them.

    A force has one column for this, which is why the same men can never be in two at once.
    """

    SECRET = "secret orders"  # its label while the movement or topic that has it is hidden

    label = models.CharField(max_length=200)
    url = models.CharField(max_length=200)
    topic_id = models.BigIntegerField(null=True)  # None for a movement's
    # While dice are being rolled for them, not even staff may change their numbers.
    is_fighting = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return self.url

    @property
    def is_secret(self) -> bool:
        return self.label == self.SECRET


class ForceQuerySet(models.QuerySet["Force"]):
    def active(self) -> Self:
        return self.filter(is_disbanded=False).exclude(kind=Force.Kind.POOL)

    def detailed(self) -> Self:
        """With all that a page says of a force, in a fixed number of queries."""
        return self.select_related("house", "place", "claim", "aboard", "lent_to").prefetch_related(
            "stocks__of_house", "dragons", "characters__house", "passengers__stocks"
        )


class Force(models.Model):
    """Anything that holds men, ships or goods. A castle's stores are held by its garrison.

    A force never changes House, so every journal entry stays with the House that it was made for.
    """

    class Kind(models.TextChoices):
        ARMY = "army"
        FLEET = "fleet"
        GARRISON = "garrison"
        POOL = "pool"  # holds the House's levy, and is nowhere

    house = models.ForeignKey(House, models.PROTECT, related_name="forces")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=100)
    # None while it is on its way.
    place = models.ForeignKey(Place, models.PROTECT, null=True, related_name="forces")
    came_from = models.ForeignKey(Place, models.PROTECT, null=True, related_name="+")
    claim = models.ForeignKey(Claim, models.SET_NULL, null=True, related_name="forces")
    # An army aboard a fleet has that fleet's place.
    aboard = models.ForeignKey("self", models.PROTECT, null=True, related_name="passengers")
    passage_for = models.ManyToManyField(House, related_name="+")  # who else may board a fleet
    landing_waits = models.BooleanField(default=False)  # for a sea battle
    lent_to = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="borrowed_forces")
    is_disbanded = models.BooleanField(default=False)

    objects = ForceQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("force", args=[self.pk])

    def commanded_by(self) -> list[Member]:
        return [*filter(None, [self.lent_to]), *self.house.holders.all()]

    @property
    def amounts(self) -> dict[str, int]:
        """What it holds of its own, by resource: everything but captives."""
        return {it.resource: it.amount for it in self.stocks.all() if it.amount and not it.of_house}

    @property
    def captives(self) -> dict[House, int]:
        return {it.of_house: it.amount for it in self.stocks.all() if it.amount and it.of_house}

    @property
    def men(self) -> int:
        return self.amounts.get("men", 0)

    @property
    def ships(self) -> int:
        return self.amounts.get("ships", 0)

    @property
    def is_fleet(self) -> bool:
        return self.kind == self.Kind.FLEET

    @property
    def is_garrison(self) -> bool:
        return self.kind == self.Kind.GARRISON

    @property
    def men_aboard(self) -> int:
        return sum(army.men for army in self.passengers.all())

    @property
    def is_besieged(self) -> bool:
        blockade = self.castle.siege if self.is_garrison and hasattr(self, "castle") else None
        return blockade is not None and blockade.cuts_supply

    @property
    def is_fighting(self) -> bool:
        return self.claim is not None and self.claim.is_fighting


class Dragon(Named):
    class Size(models.TextChoices):
        LARGE = "large"
        TEENAGE = "teenage"
        INFANT = "infant"

    class State(models.TextChoices):
        FIT = "fit"
        WOUNDED = "wounded"
        DEAD = "dead"

    house = models.ForeignKey(House, models.PROTECT, related_name="dragons")
    size = models.CharField(max_length=10, choices=Size)
    state = models.CharField(max_length=10, choices=State, default=State.FIT)
    # None once it is dead.
    force = models.ForeignKey(Force, models.PROTECT, null=True, related_name="dragons")
    # Shot down: it counts as wounded until staff say whether it lived.
    awaits_fate = models.BooleanField(default=False)

    class Meta(Named.Meta):
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return f"{self.house.get_absolute_url()}#dragons"
