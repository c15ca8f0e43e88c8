from django.db import models
from django.urls import reverse

from ledgers.models.forces import Force
from ledgers.models.named import Named, between
from ledgers.models.realm import House, Place
from warroom.core.rulings import Rulings


class Castle(Named):
    place = models.OneToOneField(Place, models.PROTECT, related_name="castle")
    siege_level = models.PositiveSmallIntegerField()
    garrison = models.OneToOneField(Force, models.PROTECT, related_name="castle")
    yields = models.JSONField(default=dict)  # a day's worth, by good
    last_day = models.PositiveIntegerField(default=0)  # behind the world's only after a fault
    fault = models.CharField(max_length=100, blank=True)

    class Meta(Named.Meta):
        constraints = [between("siege_level", 1, 6)]

    def get_absolute_url(self) -> str:
        return reverse("castle", args=[self.pk])

    @property
    def house(self) -> House:
        return self.garrison.house

    @property
    def siege(self) -> "Blockade | None":
        return getattr(self, "blockade", None)


class Blockade(models.Model):
    """An army at a castle's gates, as far as the ledgers need to know of it."""

    castle = models.OneToOneField(Castle, models.CASCADE, related_name="blockade")
    settings = models.JSONField()  # frozen when the army came
    cuts_supply = models.BooleanField()  # not at Siege Level 6
    days = models.PositiveIntegerField(default=0)
    is_paused = models.BooleanField(default=False)
    awaits_settlement = models.BooleanField(default=False)  # a fight is decided: days wait too
    hungry_from = models.JSONField(null=True)  # see `hunger.Larder`
    # While the garrison is in a battle, hunger's dead are owed, and taken at the settlement.
    garrison_is_fighting = models.BooleanField(default=False)
    owed_dead = models.PositiveBigIntegerField(default=0)

    @property
    def rulings(self) -> Rulings:
        return Rulings.model_validate(self.settings)
