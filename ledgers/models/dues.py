"""What Houses pay each day."""

from django.db import models

from ledgers.models.realm import House
from ledgers.models.requests import Deal

MAX_PAYMENT_DAYS = 3_650


class Upkeep(models.Model):
    """What armies and fleets cost a day, in one good."""

    resource = models.CharField(max_length=80, unique=True)
    per_1000_men = models.PositiveIntegerField()
    per_ship = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    def cost_of(self, men: int, ships: int) -> int:
        return -(-men * self.per_1000_men // 1_000) + ships * self.per_ship


class StandingPayment(models.Model):
    """Part of a deal: so much of a good a day, for so many days."""

    class State(models.TextChoices):
        OFFERED = "offered"
        DROPPED = "dropped", "Never agreed"
        RUNNING = "running"
        FINISHED = "finished"
        ENDED = "ended", "Ended early"

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="payments")
    payer = models.ForeignKey(House, models.PROTECT, related_name="+")
    payee = models.ForeignKey(House, models.PROTECT, related_name="+")
    resource = models.CharField(max_length=80)
    amount = models.PositiveBigIntegerField()
    days = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.OFFERED, db_index=True)
    agreed_at = models.DateTimeField(null=True)
    days_run = models.PositiveIntegerField(default=0)
    paid = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.payer}'s standing payment to {self.payee}"

    def get_absolute_url(self) -> str:
        return self.deal.get_absolute_url()

    @property
    def days_left(self) -> int:
        is_over = self.state not in (self.State.OFFERED, self.State.RUNNING)
        return 0 if is_over else self.days - self.days_run


class Shortage(models.Model):
    """A good that a House has been told it is running out of. It is deleted once that recovers."""

    house = models.ForeignKey(House, models.CASCADE, related_name="shortages")
    resource = models.CharField(max_length=80)
    unpaid = models.PositiveBigIntegerField(default=0)  # on the last day; 0 if it is only warned

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["house", "resource"], name="one_shortage")]
