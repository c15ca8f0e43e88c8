"""What players settle in advance, so that a battle need not wait for them."""

from django.db import models

from battles.models.details import Detail
from battles.models.engagements import Engagement
from ledgers.models import Character, House
from warroom.accounts.models import Member


class Instructions(Detail):
    """When the site rolls for a side, and when it stops to ask. They never change a die."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="instructions")
    pause = models.DurationField(null=True)  # between turns; None while the captain has the dice
    # The turn that the captain has pressed Roll for, while the enemy's pause runs.
    ready_for_turn = models.PositiveIntegerField(null=True)

    # These are the side's secrets.
    ask_at = models.PositiveBigIntegerField(null=True)  # troops standing
    ask_at_chance = models.PositiveSmallIntegerField(null=True)  # of winning, in percent
    ask_if_dragon_falls = models.BooleanField(default=False)
    asked_because = models.TextField(blank=True)  # while it has one, no die is rolled

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["engagement", "side"], name="instructed_once")
        ]

    @property
    def rolls_for_me(self) -> bool:
        return self.pause is not None


class AllyOrder(models.Model):
    """A House's secret order to withdraw its own men, and leave the rest of its side fighting."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="ally_orders")
    house = models.ForeignKey(House, models.CASCADE, related_name="+")
    withdraw_at = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["engagement", "house"], name="ordered_once")]


class CoinAnswer(models.Model):
    """A player's word on the God's Coin for every battle. It does not bind a later player."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    player = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")  # or staff
    consents = models.BooleanField()
