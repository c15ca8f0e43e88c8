from django.db import models

from ledgers.models.forces import Castle
from warroom.world.rulings import Rulings


class Day(models.Model):
    """A game day that has ended."""

    number = models.PositiveIntegerField(primary_key=True)
    due_at = models.DateTimeField()  # when it should have ended, however late it was run


class CastleDay(models.Model):
    """How a castle stood at the end of a day. Being unique is what makes a day count once."""

    castle = models.ForeignKey(Castle, models.CASCADE, related_name="days")
    day = models.ForeignKey(Day, models.PROTECT, related_name="+")
    garrison = models.PositiveBigIntegerField()
    food = models.PositiveBigIntegerField()
    gold = models.PositiveBigIntegerField()
    is_hungry = models.BooleanField()

    class Meta:
        ordering = ["day_id"]
        constraints = [models.UniqueConstraint(fields=["castle", "day"], name="a_day_counts_once")]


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


class Price(models.Model):
    """`lot` of a good, or of ships, cost `gold`."""

    resource = models.CharField(max_length=80, unique=True)
    gold = models.PositiveIntegerField()
    lot = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.gold:,} gold " + ("each" if self.lot == 1 else f"for {self.lot:,}")

    def cost_of(self, amount: int) -> int:
        return -(-amount * self.gold // self.lot)
