from django.db import models

from ledgers.models.castles import Castle


class Day(models.Model):
    """A game day that has ended."""

    number = models.PositiveIntegerField(primary_key=True)
    due_at = models.DateTimeField()  # when it should have ended, however late it was run


class CastleDay(models.Model):
    """How a castle stood at the end of a day. Being unique is what makes a day count once."""

    castle = models.ForeignKey(Castle, models.CASCADE, related_name="days", db_index=False)
    day = models.ForeignKey(Day, models.PROTECT, related_name="+")
    garrison = models.PositiveBigIntegerField()
    food = models.PositiveBigIntegerField()
    gold = models.PositiveBigIntegerField()
    is_hungry = models.BooleanField()

    class Meta:
        ordering = ["day_id"]
        constraints = [models.UniqueConstraint(fields=["castle", "day"], name="a_day_counts_once")]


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
