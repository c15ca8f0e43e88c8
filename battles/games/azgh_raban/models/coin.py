from django.db import models
from django.utils import timezone

from battles.games.azgh_raban.models.patrons import Patron
from battles.games.azgh_raban.models.tables import Seat, Table
from warroom.core.words import counted


class Bet(models.Model):
    """The maker backs one player, and the taker the other, for the same stake."""

    class State(models.TextChoices):
        OPEN = "open", "Waiting for a taker"
        TAKEN = "taken", "Taken"
        PAID = "paid", "Paid"
        RETURNED = "returned", "Returned"

    HELD = (State.OPEN, State.TAKEN)

    table = models.ForeignKey(Table, models.CASCADE, related_name="bets")
    backs = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    stake = models.PositiveIntegerField()
    maker = models.ForeignKey(Patron, models.PROTECT, related_name="+")
    taker = models.ForeignKey(Patron, models.PROTECT, null=True, related_name="+")
    winner = models.ForeignKey(Patron, models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.maker}'s {counted(self.stake, 'coin')} on {self.backs}"

    def get_absolute_url(self) -> str:
        return f"{self.table.get_absolute_url()}#bets"


class CoinEntry(models.Model):
    """Every change of a purse."""

    class Cause(models.TextChoices):
        FIRST = "first", "A first purse"
        REFILL = "refill", "Refilled by staff"
        STAKE = "stake", "Staked"
        WON = "won", "Won"
        RETURNED = "returned", "Returned"

    patron = models.ForeignKey(Patron, models.PROTECT, related_name="coin_entries")
    change = models.IntegerField()
    cause = models.CharField(max_length=10, choices=Cause)
    bet = models.ForeignKey(Bet, models.PROTECT, null=True, related_name="entries")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bet", "patron"], condition=side, name=name)
            for name, side in (
                ("staked_once", models.Q(change__lt=0)),
                ("paid_once", models.Q(change__gt=0)),
            )
        ]
